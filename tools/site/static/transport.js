// How questions reach the service on the static site: through workers, in place of a server.

import { protect } from "backup";
import { Engine, hosting } from "engine";
import { addFooter } from "footer";
import { showState } from "state";

const quick = new Engine({ stores: true, onState: noteState });
/** Long searches have a worker of their own, so that clicks never wait and a search can be ended. */
let searcher = null;
let [searches, unfinished] = [Promise.resolve(), 0];

function noteState(state) {
  showState(state);
  if (state.files) protect(send, state.files);
  // Only now, so that it takes the files from the browser's cache and does not download them again.
  if (state.ready) navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

async function search(route, question, options) {
  options.signal?.throwIfAborted();
  options.onProgress?.({});
  if (!searcher || searcher.hasFailed) searcher = new Engine({ stores: false, onState: () => {} });
  try {
    return await searcher.ask(route, question, options);
  } finally {
    if (options.signal?.aborted) searcher = searcher.end();
  }
}

/** One that waits for its turn says so, and can be cancelled meanwhile. */
function searchInTurn(route, question, options) {
  const { signal, onProgress } = options;
  if (unfinished++) queueMicrotask(() => onProgress?.({ waiting: true }));
  const turn = searches.then(() => search(route, question, options)).finally(() => unfinished--);
  searches = turn.catch(() => {});
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    turn.then(resolve, reject);
  });
}

export function send(route, question, options = {}) {
  if (!hosting.searches.includes(route)) return quick.ask(route, question, options);
  return searchInTurn(route, question, options);
}

addFooter(send);
