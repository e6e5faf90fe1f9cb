// Saved work in IndexedDB, for keeping/store.py. Labels lie apart from contents, so a list reads no content.

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error ?? new Error("the browser refused"));
  });

async function inStores(name, create, mode, action) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => create(opening.result);
  const database = await result(opening);
  try {
    const names = [...database.objectStoreNames];
    const transaction = database.transaction(names, mode);
    const stores = Object.fromEntries(names.map((each) => [each, transaction.objectStore(each)]));
    return (await Promise.all([action(stores), result(transaction)]))[0];
  } finally {
    database.close();
  }
}

const work = (mode, action) =>
  inStores("qworkshop-work", (fresh) => ["labels", "contents"].map((name) => fresh.createObjectStore(name)), mode, action);

// Format 1, which is only ever read and emptied.
const createOld = (fresh) => fresh.createObjectStore("autosaves", { keyPath: ["name", "tab"] }).createIndex("age", ["name", "time"]);
const old = (mode, action) => inStores("qworkshop", createOld, mode, ({ autosaves }) => action(autosaves));

export const storage = {
  labels: () =>
    work("readonly", async ({ labels }) => {
      const [keys, texts] = await Promise.all([result(labels.getAllKeys()), result(labels.getAll())]);
      return keys.map((key, index) => [String(key), String(texts[index])]);
    }),
  read: (key) => work("readonly", async ({ contents }) => bytesOf(await result(contents.get(key)))),
  write: (key, label, bytes) => work("readwrite", ({ labels, contents }) => void (labels.put(label, key), contents.put(bytes, key))),
  remove: (key) => work("readwrite", ({ labels, contents }) => void (labels.delete(key), contents.delete(key))),
  oldTabs: (name) =>
    old("readonly", async (store) => {
      const keys = await result(store.index("age").getAllKeys(IDBKeyRange.bound([name, 0], [name, Infinity])));
      return keys.map(([, tab]) => tab);
    }),
  readOld: (name, tab) =>
    old("readonly", async (store) => {
      const { bytes, time } = await result(store.get([name, tab]));
      return [bytesOf(bytes) ?? new Uint8Array(), time / 1000];
    }),
  removeOld: (name, tab) => old("readwrite", (store) => void store.delete([name, tab])),
};

const bytesOf = (stored) => (stored === undefined ? stored : stored instanceof Uint8Array ? stored : new Uint8Array());
