// What the player is told of the engine: how far it has loaded, and what his browser refuses.

import { el } from "dom";
import { capital, msg } from "text";

const bar = el("progress", { max: 1, value: 0 });
const loading = el("label", { class: "loading" }, msg("Loading the solver…"), bar);
document.body.append(el("aside", { "aria-label": msg("Solver") }, loading));

/** It stays, where an error goes with the next thing that works. */
const warn = (kind, text) => document.querySelector("main").before(el("p", { class: kind, role: "alert" }, text));

export function showState({ loaded, ready, files, failure }) {
  // Starting Python takes a moment too, so the bar is not full when the last byte has come.
  if (loaded) bar.value = 0.9 * loaded;
  if (ready || failure) loading.parentNode?.remove();
  if (failure) warn("unusable", capital(failure.message));
  const unkept = document.querySelector(".unkept");
  if (files?.kept) unkept?.remove();
  else if (files && !unkept) {
    const warning = msg(
      "This browser is not storing your progress and matches, so they last only as long as this page. Save a backup before you leave.",
    );
    warn("unkept", warning);
  }
}
