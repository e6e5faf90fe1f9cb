// Runs a script with the page's own interpreter: node run.mjs PYODIDE_DIR PACKS.js SCRIPT.py GIVEN MADE [FILES…]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node's own report would begin with a megabyte of Pyodide's source.
process.on("uncaughtException", (error) => {
  console.error(`Error: ${String(error.message).trim().split("\n").pop()}`);
  process.exit(1);
});
const [folder, reader, script, given, made, ...files] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// Node would not take the page's .js file for a module.
const { startingWith } = await import(`data:text/javascript,${encodeURIComponent(readFileSync(reader, "utf8"))}`);
const { env, fsInit } = startingWith(files.map((path) => readFileSync(path)));
// Without column numbers, tracebacks keep their lines and the download is a sixth smaller.
const python = await loadPyodide({ fsInit, env: { ...env, PYTHONNODEBUGRANGES: "1" } });
globalThis.XMLHttpRequest = class {}; // Panel imports it.
python.FS.writeFile("given", readFileSync(given));
python.runPython(readFileSync(script, "utf8"));
await python.runPythonAsync("await main()");
writeFileSync(made, python.FS.readFile("made"));
process.exit(); // The script may have left timers behind.
