// Autosaves in IndexedDB. Each tab writes only its own record, so tabs can't overwrite each other.

const KEPT_PER_NAME = 30;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error ?? new Error("the browser refused"));
  });

async function inStore(mode, action) {
  const opening = indexedDB.open("qworkshop", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("autosaves", { keyPath: ["name", "tab"] }).createIndex("age", ["name", "time"]);
  };
  const database = await result(opening);
  try {
    const transaction = database.transaction("autosaves", mode);
    const [answer] = await Promise.all([action(transaction.objectStore("autosaves")), result(transaction)]);
    return answer;
  } finally {
    database.close();
  }
}

export function autosaves(tab) {
  const named = (name) => IDBKeyRange.bound([name, 0], [name, Infinity]);
  return {
    save: (name, bytes) =>
      inStore("readwrite", async (store) => {
        store.put({ name, tab, time: Date.now(), bytes });
        const oldestFirst = await result(store.index("age").getAllKeys(named(name)));
        for (const key of oldestFirst.slice(0, -KEPT_PER_NAME)) store.delete(key);
      }),
    saved: (name) =>
      inStore("readonly", async (store) => {
        const records = await result(store.index("age").getAll(named(name)));
        return records.map((record) => [record.bytes, record.time / 1000, record.tab === tab]);
      }),
  };
}
