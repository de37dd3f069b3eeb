// Reads the packs that webapp/packs.py writes, once they are decompressed.

/** @typedef {import("pyodide").PyodideAPI["FS"]} FileSystem */

const DIGITS_OF_THE_INDEX_SIZE = 8;

/** Returns where each file begins and ends in a pack. @param {Blob} pack */
async function indexOf(pack) {
  let end = DIGITS_OF_THE_INDEX_SIZE + Number(await pack.slice(0, DIGITS_OF_THE_INDEX_SIZE).text());
  /** @type {[string, number][]} */
  const sizes = JSON.parse(await pack.slice(DIGITS_OF_THE_INDEX_SIZE, end).text());
  return sizes.map(([path, size]) => ({ path, start: end, end: (end += size) }));
}

/** Returns each file of a pack by its path, without reading it into memory. @param {Blob} pack */
export async function filesIn(pack) {
  const index = await indexOf(pack);
  return new Map(index.map(({ path, start, end }) => [path, pack.slice(start, end)]));
}

/** Reads a pack, and returns the bytes of each file by its path. @param {Blob} pack */
export async function read(pack) {
  const [index, bytes] = await Promise.all([indexOf(pack), pack.arrayBuffer()]);
  return new Map(
    index.map(({ path, start, end }) => [path, new Uint8Array(bytes, start, end - start)]),
  );
}

/** @param {FileSystem} fileSystem @param {Iterable<[string, Uint8Array]>} files */
export function install(fileSystem, files) {
  const folders = new Set();
  for (const [path, bytes] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fileSystem.mkdirTree(folder);
    folders.add(folder);
    fileSystem.writeFile(path, bytes, { canOwn: true });
  }
}
