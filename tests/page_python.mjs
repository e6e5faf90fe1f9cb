// Runs a script with Pyodide: node page_python.mjs PYODIDE_DIR JSON. See page_python.py.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(join(process.argv[2], "pyodide.mjs")));
const { folders, code } = JSON.parse(process.argv[3]);
const python = await loadPyodide();
for (const [inside, outside] of Object.entries(folders)) python.mountNodeFS(inside, outside);
try {
  python.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
