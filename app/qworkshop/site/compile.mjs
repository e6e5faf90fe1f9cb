// Compiles Python with the page's own interpreter: node compile.mjs PYODIDE_DIR SOURCES.json OUT.zip OPTIMIZE
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, sources, out, optimize] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// Without column numbers, tracebacks keep their lines and the download is a sixth smaller.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("sources.json", readFileSync(sources));
python.runPython(`
import importlib.util, json, marshal, zipfile

with open("sources.json") as sources, zipfile.ZipFile("bytecode.zip", "w") as archive:
    for name, source in json.load(sources).items():
        try:
            code = compile(source, name, "exec", optimize=${Number(optimize)}, dont_inherit=True)
        except SyntaxError:
            continue  # Shipped as source, so that importing it reports the line.
        archive.writestr(name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
writeFileSync(out, python.FS.readFile("bytecode.zip"));
