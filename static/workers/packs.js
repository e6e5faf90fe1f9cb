// Puts files where Python finds them. The sandbox and the build load this too, so it imports nothing.

const SITE_PACKAGES = "/packages";

/** Options for `loadPyodide`, to start from these packs. One holds the standard library, so its zip may be empty. */
export const startingWith = (packs) => ({
  env: { PYTHONPATH: SITE_PACKAGES },
  async fsInit(fs) {
    for (const pack of packs) unpack(fs, await pack);
  },
});

/** Reads the format that site/packs.py writes. The files stay views of the one buffer. */
export function unpack(fs, buffer) {
  const bytes = new Uint8Array(buffer);
  let offset = bytes.indexOf(10) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)))) {
    const path = `${SITE_PACKAGES}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    fs.writeFile(path, bytes.subarray(offset, (offset += size)), { canOwn: true });
  }
}

/** Unpacks a .zst file. Browsers can't inflate those, so Python does: in pieces, as its memory never shrinks. */
export function unpackZstd(python, buffer) {
  const zstd = python.pyimport("compression.zstd");
  const [packed, nothing] = [buffer, 0].map((content) => python.toPy(new Uint8Array(content)));
  const whole = new Uint8Array(zstd.get_frame_info(packed).decompressed_size);
  const reader = zstd.ZstdDecompressor();
  for (let offset = 0; !reader.eof; ) {
    const piece = reader.decompress(offset ? nothing : packed, 2 ** 18);
    if (!piece.length && !reader.eof) throw new Error("A download broke off. Check the connection.");
    whole.set(piece.toJs(), offset);
    offset += piece.length;
    piece.destroy();
  }
  for (const proxy of [reader, packed]) proxy.destroy();
  unpack(python.FS, whole.buffer);
}

/** Pyodide avoids a crash in iOS, and knows an iPad only by its touch points, which a worker isn't told. */
export function admitTouchPoints(touchPoints) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
}
