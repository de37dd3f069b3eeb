// Runs bytecode.py in Pyodide, since only the browser's Python can write its bytecode.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { argv, exit, stderr } from "node:process";
import { pathToFileURL } from "node:url";

const [script, pyodideFolder, downloads, work] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
const env = {
  PYTHONHASHSEED: "0", // the same source gives the same bytes, which need not be fetched again
  PYTHONOPTIMIZE: "2", // no docstrings
  PYTHONNODEBUGRANGES: "1", // lines, but no columns
};
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/downloads", downloads);
pyodide.mountNodeFS("/work", work);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  stderr.write(String(error)); // left uncaught, it would come with a megabyte of Pyodide's source
  exit(1);
}
