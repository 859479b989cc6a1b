// A long search, with its progress bar and its button to cancel.

import { keyOf } from "address";
import { ask } from "api";
import { button, showError, soft } from "controls";
import { announce, el } from "dom";
import { capital, msg } from "text";

export class Search {
  /** Starts a search. `progress` holds its latest report and `reply` its result; a change calls `onChange`. */
  constructor(route, question, onChange) {
    Object.assign(this, { route, question, onChange, progress: {}, reply: null });
    this.finished = this.run();
  }

  async run() {
    const stop = (this.stop = new AbortController());
    const onProgress = (progress) => {
      this.progress = { ...this.progress, waiting: false, ...progress };
      this.onChange();
    };
    const onError = (error) => {
      this.fault = stop.signal.aborted ? null : capital(error.message);
      showError(error);
    };
    [this.running, this.fault] = [true, null];
    this.reply = await ask(this.route, this.question, { signal: stop.signal, onProgress }).catch(onError);
    this.running = false;
    this.onChange();
  }

  cancel() {
    this.stop.abort();
  }

  /** Draws the progress bar or, if the search ended unfinished, the sentence `stopped`. */
  status(stopped = this.fault ?? msg("The search was stopped.")) {
    if (this.reply) return null;
    const line = (...parts) => el("div", { class: "searching" }, parts);
    const key = { "data-key": "search" };
    const cancel = () => {
      this.cancel();
      announce(stopped);
    };
    const again = () => {
      this.finished = this.run();
      this.onChange();
    };
    if (!this.running) return line(soft(stopped), button(msg("Search again"), again, key));
    const { waiting, done } = this.progress;
    const bar = el("progress", { max: 1, value: done || null, "aria-label": msg("Search") });
    return line(
      waiting ? soft(msg("Waiting for another search to finish.")) : bar,
      button(msg("Cancel"), cancel, key),
    );
  }
}

/** The latest search of each route is kept, so that asking the same question does not start it afresh. */
const latest = new Map();

/** Returns the search that has been started for this question, if any. From now on it calls `onChange`. */
export function keptSearch(route, question, onChange) {
  const search = latest.get(route);
  return keyOf(search?.question) === keyOf(question) ? Object.assign(search, { onChange }) : null;
}

/** Returns the search for this question, and starts it in place of the route's last one if need be. */
export function searchFor(route, question, onChange) {
  if (!keptSearch(route, question, onChange)) {
    latest.get(route)?.cancel();
    latest.set(route, new Search(route, question, onChange));
  }
  return latest.get(route);
}

/** Cancels and forgets every search that has no reply yet. */
export function dropSearches() {
  for (const [route, search] of latest) {
    search.onChange = () => {};
    search.cancel();
    if (!search.reply) latest.delete(route);
  }
}
