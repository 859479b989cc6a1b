// The page's side of a worker that runs the engine.

import { pageData } from "settings";
import { msg } from "text";

export const [hosting] = pageData("hosting");

/**
 * Whether a file of the engine is "whole", "missing", or "mended" by downloading it again. The
 * browser keeps what it got, even if the host had only half of the file at the time.
 */
async function check([file, integrity]) {
  const isWhole = (cache) => fetch(file, { integrity, cache }).then(({ ok }) => ok, () => false);
  if (await isWhole("force-cache")) return "whole";
  return (await isWhole("reload")) ? "mended" : "missing";
}

export class Engine {
  #worker;
  #failure;
  #asked = new Map();
  #count = 0;
  #starts = 0;
  #hasEnded = false;

  /** `onState` hears of `isNew`, `loaded` (from 0 to 1), `ready`, the player's `files` and `failure`. */
  constructor({ stores, onState }) {
    Object.assign(this, { stores, onState });
    this.#start();
  }

  get hasFailed() {
    return Boolean(this.#failure);
  }

  ask(route, question, { settings = {}, signal, onProgress = () => {} }) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      signal?.throwIfAborted();
      const id = ++this.#count;
      const message = { id, route, body: JSON.stringify(question), settings: JSON.stringify(settings) };
      this.#asked.set(id, { message, resolve, reject, onProgress });
      signal?.addEventListener("abort", () => {
        if (this.#asked.delete(id)) this.#worker?.postMessage({ withdraw: id });
        reject(signal.reason);
      });
      this.#worker?.postMessage(message);
    });
  }

  /** The only way to stop a search, since a static host cannot grant shared memory. */
  end() {
    this.#hasEnded = true;
    this.#worker?.terminate();
  }

  #start() {
    this.#starts++;
    try {
      new WebAssembly.Memory({ initial: 1 });
      this.#worker = new Worker(`${hosting.folder}/worker.js`, { type: "module" });
    } catch {
      return this.#fail({ isDownload: false });
    }
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#recover();
    this.#worker.postMessage({ start: { bytes: hosting.bytes, books: hosting.books, stores: this.stores } });
    for (const { message } of this.#asked.values()) this.#worker.postMessage(message);
  }

  /** The browser is blamed for a failure only if every file has arrived whole. */
  async #recover() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    const found = await Promise.all(Object.entries(hosting.files).map(check));
    if (this.#hasEnded) return;
    // A connection that dropped for a moment leaves no trace, so whole files also get a second start.
    if (this.#starts === 1 && !found.includes("missing")) this.#start();
    else this.#fail({ isDownload: found.some((file) => file !== "whole") });
  }

  #hear({ id, progress, reply, crash, lacksBook, ...state }) {
    if (state.failed) return this.#recover();
    if (!id) return this.onState(state);
    const asker = this.#asked.get(id);
    if (progress) return asker?.onProgress(JSON.parse(progress));
    this.#asked.delete(id);
    if (lacksBook) {
      const words = msg("these puzzles could not be downloaded. Check the connection, and try again.");
      return asker?.reject(Object.assign(new Error(words), { name: "NoBook" }));
    }
    if (crash) console.error(crash);
    const answer = crash ? { error: msg("the solver failed. Load the page again.") } : JSON.parse(reply);
    if (answer.error) asker?.reject(new Error(answer.error));
    else asker?.resolve(answer);
  }

  #fail({ isDownload }) {
    const words = isDownload
      ? msg("the solver could not be downloaded. Check the connection, and load the page again.")
      : msg("this browser cannot run the solver. It needs WebAssembly, in a recent Chrome, Firefox or Safari.");
    // As with a server that is silent, the page keeps what it had to tell for its next visit.
    this.#failure = Object.assign(new Error(words), { name: "NoAnswer" });
    for (const { reject } of this.#asked.values()) reject(this.#failure);
    this.#asked.clear();
    this.onState({ failure: this.#failure });
  }
}
