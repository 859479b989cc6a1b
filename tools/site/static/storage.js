// The player's files. Python's disk is only memory, so IndexedDB holds them between questions.

import { openDB } from "./idb.js";

const NAME = `calabresella ${new URL("..", import.meta.url).pathname}`;
const STORE = "files";

/** Each transaction has a new connection, because iOS closes those of a page in the background. */
async function transact(mode, work) {
  const upgrade = (database) => database.createObjectStore(STORE, { keyPath: "path" });
  const database = await openDB(NAME, undefined, { upgrade });
  try {
    const { store, done } = database.transaction(STORE, mode);
    const [result] = await Promise.all([work(store), done]);
    return result;
  } finally {
    database.close();
  }
}

/** A connection can also be closed while it is in use, so a failure gets a second try. */
const inStore = (mode, work) => transact(mode, work).catch(() => transact(mode, work));

/** SQLite leaves an empty file where it has only read, which counts as no file. */
const isSame = ({ bytes: one = [] } = {}, { bytes: other = [] } = {}) =>
  one.length === other.length && one.every((byte, place) => byte === other[place]);

/** Tells whether the browser holds none of the player's files. */
export const isEmpty = () => inStore("readonly", (store) => store.count()).then((count) => !count, () => true);

export class Storage {
  /** The files, by path, as this page last read them from the database or wrote them to it. */
  #stored = new Map();

  /**
   * After each turn `report` hears whether the files are `kept` in the database, and the time at
   * which the latest was `changed`, or 0 if there is none.
   */
  constructor(disk, folder, report) {
    Object.assign(this, { disk, folder, report });
    disk.mkdirTree(folder);
  }

  /** Runs `work` on the latest files and keeps what it changed, while other tabs wait. */
  during(work) {
    const succeeds = (step) => step.then(() => true).catch(() => false);
    const turn = async () => {
      // A change that could not be stored earlier is still in memory, and loading would erase it.
      const isLoaded = await succeeds(this.#save().then(() => this.#load()));
      const result = work();
      const kept = (await succeeds(this.#save())) && isLoaded;
      const files = [...this.#onDisk().values()].filter(({ bytes }) => bytes.length);
      this.report({ kept, changed: Math.max(0, ...files.map(({ time }) => time)) });
      return result;
    };
    // A browser that refuses storage refuses locks too, and plain HTTP has none.
    const locks = succeeds(Promise.resolve().then(() => navigator.locks.query()));
    return locks.then((hasLocks) => (hasLocks ? navigator.locks.request(NAME, turn) : turn()));
  }

  async #load() {
    const files = await inStore("readonly", (store) => store.getAll());
    for (const path of this.#onDisk().keys()) this.disk.unlink(path);
    for (const { path, bytes, time } of files) {
      this.disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.disk.writeFile(path, bytes);
      // The match in hand is the one that was saved last.
      this.disk.utime(path, time, time);
    }
    this.#stored = this.#onDisk();
  }

  async #save() {
    const [before, after] = [this.#stored, this.#onDisk()];
    const paths = new Set([...before.keys(), ...after.keys()]);
    const changed = [...paths].filter((path) => !isSame(before.get(path), after.get(path)));
    if (!changed.length) return;
    await inStore("readwrite", async (store) => {
      // While the database was out of reach, it may have held or gained what this page never saw.
      for (const path of changed)
        if (!isSame(await store.get(path), before.get(path))) throw new Error(`${path} has changed`);
      await Promise.all(changed.map((path) => (after.has(path) ? store.put(after.get(path)) : store.delete(path))));
    });
    this.#stored = after;
  }

  #onDisk(folder = this.folder, files = new Map()) {
    for (const name of this.disk.readdir(folder).filter((name) => !name.startsWith("."))) {
      const path = `${folder}/${name}`;
      const { mode, mtime } = this.disk.stat(path);
      if (this.disk.isDir(mode)) this.#onDisk(path, files);
      else files.set(path, { path, bytes: this.disk.readFile(path), time: Number(mtime) });
    }
    return files;
  }
}
