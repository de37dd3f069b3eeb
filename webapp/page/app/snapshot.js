// Takes and restores a snapshot of Python's memory. Pyodide's own snapshot is a header and then a
// copy of the memory, for which a phone has little room. So Pyodide is left to deal with just the
// header, and the memory is moved a piece at a time.

/** @typedef {{HEAP8: Int8Array<ArrayBuffer>, growMemory(size: number): void}} Emscripten */

const PIECE_BYTES = 2 ** 22;

/**
 * This is not a local variable, or Chromium may collect it in the middle of a read that never ends.
 * @type {ReturnType<typeof readerOf>}
 */
let reader;

/** @param {import("pyodide").PyodideAPI} pyodide @param {Emscripten} emscripten */
export async function takeSnapshot(pyodide, emscripten) {
  const memory = emscripten.HEAP8;
  emscripten.HEAP8 = new Int8Array();
  const pieces = [new Blob([pyodide.makeMemorySnapshot().slice()])];
  emscripten.HEAP8 = memory;
  for (let start = 0; start < memory.length; start += PIECE_BYTES) {
    const piece = new Blob([memory.subarray(start, start + PIECE_BYTES)]);
    await piece.slice(0, 1).arrayBuffer(); // by now the browser has taken it out of this process
    pieces.push(piece);
  }
  return new Blob(pieces);
}

/** Returns the header of a snapshot, whose second number is its own size. @param {Blob} snapshot */
export async function headerOf(snapshot) {
  const [, size] = new Uint32Array(await snapshot.slice(0, 8).arrayBuffer());
  return snapshot.slice(0, size).arrayBuffer();
}

/** @param {Emscripten} emscripten @param {Blob} memory */
export async function restoreMemory(emscripten, memory) {
  emscripten.growMemory(memory.size);
  reader = readerOf(memory);
  let [start, buffer] = [0, new ArrayBuffer(PIECE_BYTES)];
  while (start < memory.size) {
    const { value: piece } = await reader.read(new Uint8Array(buffer));
    if (!piece) throw new Error("The snapshot is not whole.");
    emscripten.HEAP8.set(piece, start);
    start += piece.length;
    buffer = piece.buffer;
  }
}

/**
 * Returns a reader that fills the buffer it is given, and so leaves no garbage. Where a browser has
 * none, its plain reader is called in the same way.
 * @param {Blob} blob
 * @returns {{read(into: Uint8Array<ArrayBuffer>): Promise<{value?: Uint8Array<ArrayBuffer>}>}}
 */
function readerOf(blob) {
  try {
    return blob.stream().getReader({ mode: "byob" });
  } catch {
    return blob.stream().getReader();
  }
}
