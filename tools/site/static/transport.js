// How questions reach the service on the static site: through workers, in place of a server.

import { Engine, hosting } from "engine";
import { SiteFooter } from "footer";
import { remembered, settings } from "settings";
import { h, useEvent, useLayoutEffect, useState } from "ui";

/** How far Python has `loaded`, whether it is `ready` or met a `failure`, and the player's `files`. */
let state = {};
const newcomer = {};
/** Whether the browser holds no progress or match. The worker says so before it starts Python. */
const isNew = new Promise((resolve) => Object.assign(newcomer, { resolve }));
const lessons = fetch(`${hosting.folder}/lessons.json`)
  .then((response) => response.json())
  .catch(() => ({}));

const quick = new Engine({ stores: true, onState: noteState });
/** Long searches have a worker of their own, so that clicks never wait and a search can be ended. */
let searcher = null;
let [searches, unfinished] = [Promise.resolve(), 0];

function noteState(news) {
  state = { ...state, ...news };
  dispatchEvent(new Event("engine"));
  if ("isNew" in news || news.failure) newcomer.resolve(news.isNew);
  // Only now, so that it takes the files from the browser's cache and does not download them again.
  if (news.ready) navigator.serviceWorker?.register("service-worker.js").catch(() => {});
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

/** The step that a newcomer was last given. Python would now open the course there, and not at its start. */
let lastStep = "";

/** While Python loads, a newcomer gets the first lessons from replies that the build has stored. */
async function lesson(question, options) {
  const fromPython = quick.ask("lesson", question, options);
  fromPython.catch(() => {});
  const { rules, pack, lang } = options.settings;
  const step = question.step ?? lastStep;
  const stored = (await isNew) && (await lessons)[`${rules} ${pack} ${lang}`]?.[step];
  if (!stored || state.ready) return fromPython;
  lastStep = step;
  return stored;
}

/** What the player has done while Python was loading. It is stored, so that leaving then does not lose it. */
const unsent = remembered("unsent", []);

function record(note) {
  const { route, ...question } = note;
  const forget = () => unsent.set(unsent.get().filter((other) => JSON.stringify(other) !== JSON.stringify(note)));
  const reply = quick.ask(route, question, { settings });
  reply.then(forget, ({ name }) => name === "Error" && forget());
  return reply;
}

/** Returns a question's reply, as the server's `send` does. */
export function send(route, question, options = {}) {
  if (hosting.searches.includes(route)) return searchInTurn(route, question, options);
  if (route === "lesson" && !state.ready) return lesson(question, options);
  if (route !== "lesson-done" || state.ready) return quick.ask(route, question, options);
  unsent.set([...unsent.get(), { route, ...question }]);
  return record({ route, ...question });
}

export function Footer() {
  const [shown, setShown] = useState(state);
  useEvent("engine", () => setShown(state));
  // This runs as the application opens, before any page can ask a question.
  useLayoutEffect(() => unsent.get().forEach(record), []);
  return h(SiteFooter, { ...shown, send });
}
