// Starts Python in the worker: slowly the first time, and from a snapshot of its memory after that.

/** @import {FileSystem} from "./packs.js" */

import loadHighs from "../vendor/highs.js";
import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";
import { filesIn, install, read } from "./packs.js";
import { headerOf, restoreMemory, takeSnapshot } from "./snapshot.js";

/** @typedef {{engine: Blob, code: Blob[], snapshot?: Blob, later_libraries: string[]}} Parts */

export const ENTRY_MODULE = "teamsorter_xl.web.in_browser";

/**
 * Returns Pyodide with all of Team Sorter imported, and a new snapshot if none was given. That is
 * taken before any order is seen, so it holds none of a user's names.
 * @param {Parts} parts
 */
export async function startPython({ engine, code, snapshot, later_libraries }) {
  const [files, header] = await Promise.all([filesIn(engine), snapshot && headerOf(snapshot)]);
  // Pyodide and HiGHS fetch their own files. They are handed them, and can fetch nothing else.
  self.fetch = async (address) => responseOf(files.get(String(address).replace(/.*\//, "")));
  reportFailuresToInstantiate();
  const extensions = [...files].filter(([path]) => path.endsWith(".so"));
  const compiled = new Map(
    extensions.map(([path, file]) => [path, WebAssembly.compileStreaming(responseOf(file))]),
  );
  const reading = Promise.all(code.map(read));
  const highs = loadHighs();

  /** @type {any} */
  let emscripten;
  const pyodide = await loadPyodide({
    indexURL: new URL("./", import.meta.url).href,
    env: { PYTHONPATH: "/libraries", PYTHONOPTIMIZE: "2" }, // as webapp/packs.py built them
    async fsInit(fileSystem) {
      for (const each of await reading) install(fileSystem, each);
      for (const [path, module] of compiled) await link(fileSystem, path, await module);
    },
    async createPyodideModule(settings) {
      emscripten = await createPyodideModule(settings);
      if (snapshot) await restoreMemory(emscripten, snapshot.slice(header?.byteLength));
      return emscripten;
    },
    _loadSnapshot: header,
    _makeSnapshot: !snapshot,
  });

  let taken;
  if (!snapshot) {
    const names = JSON.stringify(later_libraries);
    pyodide.runPython(`from ${ENTRY_MODULE} import get_ready; get_ready(${names})`);
    taken = await takeSnapshot(pyodide, emscripten).catch(() => undefined); // it only saves time
  }
  pyodide.registerJsModule("highs_js", { highs: await highs });
  return { pyodide, taken };
}

/** If the browser is too old or has too little memory, Pyodide itself would wait for ever. */
function reportFailuresToInstantiate() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const instantiating = instantiateStreaming(...given);
    instantiating.catch(reportError);
    return instantiating;
  };
}

/** @param {Blob | undefined} file */
const responseOf = (file) =>
  file ? new Response(file, { headers: { "Content-Type": "application/wasm" } }) : Response.error();

/**
 * Links a compiled part of numpy or pydantic. A snapshot does not record where these lie, so they
 * are linked before Python runs, and in a fixed order, which always puts them in the same places.
 * @param {FileSystem} fileSystem
 * @param {string} path
 * @param {WebAssembly.Module} module
 */
function link(fileSystem, path, module) {
  install(fileSystem, [[path, new Uint8Array()]]); // Python needs only to find a file there
  const [canRead, canWrite, dontCreateFile] = [true, false, true];
  const { preloadFile } = /** @type {any} */ (fileSystem);
  return preloadFile(path, null, module, canRead, canWrite, dontCreateFile);
}
