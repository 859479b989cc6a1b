// A long search, with its progress bar and its button to cancel.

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

/** Keeps a route's latest search, so that asking the same question again does not start it afresh. */
export function latestSearch(route) {
  let [search, asked] = [null, null];
  return {
    for(question, key, onChange) {
      if (key !== asked) {
        search?.cancel();
        [search, asked] = [new Search(route, question, onChange), key];
      }
      return Object.assign(search, { onChange });
    },
    held: (key, onChange) => (key === asked ? Object.assign(search, { onChange }) : null),
    /** Cancels the search when the user leaves its step. A search that had finished is kept. */
    leave() {
      if (!search) return;
      search.onChange = () => {};
      search.cancel();
      if (!search.reply) asked = null;
    },
  };
}
