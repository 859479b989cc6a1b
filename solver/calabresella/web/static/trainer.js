// The trainer: the server chooses the puzzles, judges the answers and keeps the progress.

import { link, readAddress } from "address";
import { ask, settings, tell } from "api";
import { clearError, count, el, headings, layout, menu, panel, redraw, showError } from "dom";
import { PuzzleView } from "puzzle";

const main = document.querySelector("main");
const progress = el("div", { class: "column screen-only" });
const skipped = new Set();
let inHand = null;

/** Shows the puzzle that the address names, or else the next one, and notes it in the address. */
async function show(address, remember) {
  await inHand?.leave();
  const { id, theme, level } = address;
  const wish = { id, theme: theme || null, level: Number(level) || null, skip: [...skipped] };
  const { sheet, stats } = await ask("puzzle", wish);
  history[remember](null, "", link({ ...address, id: sheet?.id }));
  clearError();
  const hadFocus = main.contains(document.activeElement);
  drawProgress(stats);
  inHand = sheet && sourceOf(sheet);
  redraw(main, sheet ? new PuzzleView("The puzzle", sheet, inHand, progress).element : nothingLeft(stats));
  if (hadFocus) main.querySelector("[data-next], select").focus();
}

/** Says whether it could. */
const showNext = (changes) =>
  show({ ...readAddress(), ...changes, id: undefined }, "pushState").then(() => true, showError);

function sourceOf({ id }) {
  let [finished, hinted] = [false, false];
  const noted = (answer) => {
    finished ||= Boolean(answer.stats);
    if (answer.stats) drawProgress(answer.stats);
    return answer;
  };
  return {
    answer: (answers) => ask("answer", { id, answers, hinted }).then(noted),
    hint: () => (hinted = true),
    // A hint counts even so, or he could read the card, come back and solve it unaided.
    leave: () => hinted && !finished && tell("leave-hinted", { id }),
    giveUp: () => ask("give-up", { id }).then(noted),
    next() {
      if (!finished) skipped.add(id);
      showNext();
    },
  };
}

function nothingLeft({ next_review }) {
  const review = next_review && `The next review is due at ${new Date(next_review).toLocaleString()}.`;
  const remarks = [
    "You have tried or skipped every puzzle of this selection, and none is due again yet.",
    review,
  ];
  return layout(panel("Nothing left for now", remarks.map((text) => text && el("p", {}, text))), progress);
}

function tallies(name, results) {
  const rows = Object.entries(results).map(([key, { solved, tried }]) =>
    el("tr", {}, el("th", { scope: "row" }, key), el("td", {}, `${solved} of ${tried}`)),
  );
  return el("table", {}, headings(name, "Solved"), el("tbody", {}, rows));
}

function drawProgress(stats) {
  const { level, total, themes, levels, due } = stats;
  const address = readAddress();
  // A selection that is refused must not stay on the menu, so the menus are drawn again.
  const select = (changes) => showNext(changes).then((shown) => shown || drawProgress(stats));
  const choose = (label, key, options) =>
    menu(label, [["", "any"], ...options], address[key], (value) => select({ [key]: value }));
  const results = el(
    "details",
    {},
    el("summary", {}, "By level and theme"),
    tallies("Level", levels),
    tallies("Theme", themes),
  );
  const waiting = due ? ` ${count(due, "puzzle")} to review.` : "";
  const summary = total.tried
    ? `You are at level ${level}, with ${total.solved} of ${total.tried} solved at the first try.`
    : `You begin at level ${level}. Only the first try at a puzzle counts.`;
  const selection = [choose("Theme", "theme", settings.themes), choose("Level", "level", settings.levels)];
  redraw(
    progress,
    panel(
      "Your progress",
      el("p", {}, summary, waiting),
      total.tried > 0 && results,
      el("div", { class: "fields" }, selection),
    ),
  );
}

/** A bad address still leaves a puzzle to solve. */
function showAddress() {
  const address = readAddress();
  show(address, "replaceState").catch(async (error) => {
    await show({ pack: address.pack }, "replaceState").catch(() => {});
    showError(error);
  });
}

addEventListener("popstate", showAddress);
addEventListener("pagehide", () => inHand?.leave());
showAddress();
