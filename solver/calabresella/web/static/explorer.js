// The explorer's steps, and moving between them.

import { gameOf, link, only, readAddress, stepOf } from "address";
import { ask, settings, showOpeningError } from "api";
import { button, clearError, showError } from "controls";
import { el, redraw, reveal, setAddress } from "dom";
import { loadEditor } from "editor";
import { loadExchange } from "exchange";
import { loadPlay } from "play";
import { loadReview } from "review_step";
import { dropSearches } from "search";
import { msg } from "text";

const STEPS = {
  deal: { label: msg("1. Deal"), load: loadEditor },
  exchange: { label: msg("2. Exchange"), load: loadExchange },
  play: { label: msg("3. Play"), load: loadPlay },
  review: { label: msg("4. Review"), load: loadReview },
};
const main = document.querySelector("main");
let visit = new AbortController();
let shown = null;

const refresh = () => shown && redraw(stepBar(), shown.view.draw());

function busy(isBusy) {
  if (isBusy) Object.assign(main, { ariaBusy: "true" }).dataset.busy = msg("Solving…");
  else main.ariaBusy = null;
}

/**
 * Shows an address, and gives the error if it cannot. A step's loader gives a view, which has
 * `draw()`, and `open()` for the addresses of the other steps that can be reached from it. Its
 * `signal` is aborted when the page moves on.
 */
async function go(address, { remember = "pushState", ...options } = {}) {
  const step = stepOf(address);
  if (step !== shown?.step) dropSearches();
  visit.abort();
  const { signal } = (visit = new AbortController());
  busy(true);
  try {
    if (!Object.hasOwn(STEPS, step))
      throw new Error(msg("the steps are {steps}.", { steps: Object.keys(STEPS).join(", ") }));
    const view = await STEPS[step].load(address, { go, refresh, signal, ...options });
    signal.throwIfAborted();
    if (link(address) !== link(readAddress())) setAddress(link(address), remember);
    const isNewStep = shown && shown.step !== step;
    const isFirst = !shown && step !== "deal";
    shown = { step, view };
    clearError();
    refresh();
    if (isNewStep) scrollTo(0, 0);
    if (isNewStep || isFirst || options.reveals) reveal(...(view.focus ?? [".dock", ".table"]));
    return null;
  } catch (error) {
    showError(error);
    return signal.aborted ? null : error;
  } finally {
    if (!signal.aborted) busy(false);
  }
}

function stepBar() {
  const open = shown.view.open();
  const steps = Object.entries(STEPS).map(([step, { label }]) => {
    const current = step === shown.step;
    return button(label, () => current || go({ ...open[step], step }), {
      "aria-current": current && "step",
      disabled: !current && !open[step],
    });
  });
  return el("nav", { class: "steps", "aria-label": msg("Steps") }, steps);
}

/** Opens the page's address. A faulty one keeps its valid part, and opens the step that can correct it. */
async function showAddress() {
  let [address, parse_error] = [readAddress(), null];
  const game = gameOf(address);
  if (!shown && Object.keys(game).length) {
    await go({ ...address, step: "deal" }, { remember: "replaceState" });
    setAddress(link(address));
    const { signal } = visit;
    busy(true);
    const normalised = await ask("address", game).catch(() => ({ address: game }));
    if (signal.aborted) return;
    address = { ...only(address, ["step", "pack", "at", "line", "seat"]), ...normalised.address };
    [parse_error, shown] = [normalised.parse_error, null];
  }
  const error = await go(address, { remember: "replaceState" });
  if (error) await go({ ...address, step: "deal" }, { remember: "replaceState" });
  if (parse_error || error) showError(parse_error ? { message: parse_error } : error);
}

addEventListener("keydown", (event) => shown?.view.onKey?.(event));
addEventListener("popstate", showAddress);
// The server also sends the explorer for an unknown address, with an error that must be shown.
if (settings.error) setAddress(settings.paths.explore + location.search);
showAddress().then(showOpeningError);
