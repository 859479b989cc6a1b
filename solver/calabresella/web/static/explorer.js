// The explorer's three steps, and moving between them.

import { atStep, link, readAddress, stepOf } from "address";
import { button, clearError, el, redraw, showError } from "dom";
import { loadEditor } from "editor";
import { loadExchange } from "exchange";
import { loadPlay } from "play";
import { leaveSearch } from "search";

const STEPS = { deal: loadEditor, exchange: loadExchange, play: loadPlay };
const main = document.querySelector("main");
let visit = new AbortController();

/**
 * Shows an address, and says whether it could. A step's loader asks the server and gives its
 * `content`. Its `signal` is aborted when the page moves on.
 */
async function go(address, { remember = true, running = false } = {}) {
  const step = stepOf(address);
  const { signal } = leave(step);
  main.setAttribute("aria-busy", "true");
  try {
    if (!Object.hasOwn(STEPS, step)) throw new Error(`the steps are ${Object.keys(STEPS)}.`);
    const view = await STEPS[step](address, { go, signal, running });
    signal.throwIfAborted();
    if (remember && link(address) !== link(readAddress())) history.pushState(null, "", link(address));
    clearError();
    redraw(main, stepBar(address, view.open), view.content);
    return true;
  } catch (error) {
    showError(error);
    return false;
  } finally {
    if (!signal.aborted) main.removeAttribute("aria-busy");
  }
}

function leave(nextStep) {
  if (nextStep !== "exchange") leaveSearch();
  visit.abort();
  visit = new AbortController();
  return visit;
}

/** `open` has the address of each other step that can be reached from here. */
function stepBar(address, open) {
  const steps = Object.keys(STEPS).map((step, at) => {
    const current = step === stepOf(address);
    return button(`${at + 1}. ${step}`, () => current || go(open[step]), {
      "aria-current": current && "step",
      disabled: !current && !open[step],
    });
  });
  return el("nav", { class: "steps", "aria-label": "Steps" }, steps);
}

/** A bad address leads to the first step, where it can be mended. */
async function showAddress() {
  const address = readAddress();
  const shown = go(address, { remember: false });
  const { signal } = visit;
  if ((await shown) || signal.aborted) return;
  const complaint = document.getElementById("alert").textContent;
  await go(atStep("deal", address), { remember: false });
  document.getElementById("alert").textContent = complaint;
}

addEventListener("popstate", showAddress);
showAddress();
