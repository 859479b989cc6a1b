// The trainer. Python chooses the puzzles, judges the answers and stores the progress.

import { link, linkTo, readAddress } from "address";
import { ask, settings, showOpeningError } from "api";
import { clearError, grid, layout, menu, panel, showError } from "controls";
import { el, redraw, setAddress, startAt } from "dom";
import { packMenu } from "menus";
import { PuzzleView } from "puzzle";
import { joined, msg, plural } from "text";
import { flush, tryAt } from "tries";

const KINDS = { open: msg("open cards"), safety: msg("safety") };

const skipped = new Set();
let [view, stats, wish, asking] = [null, null, readAddress(), null];

const draw = () => redraw(view ? view.draw(progress()) : nothingLeft());

/** Shows the puzzle that the address names, or else the next one, and notes it in the address. */
async function show(address, remember, { byMenu = false } = {}) {
  const own = (asking = {});
  const { id, kind, theme, level } = address;
  await flush();
  const reply = await ask("puzzle", {
    id,
    kind: kind || null,
    theme: theme || null,
    level: level || null,
    skip: [...skipped],
  });
  if (own !== asking) return;
  const { sheet } = reply;
  [wish, stats] = [address, reply.stats];
  setAddress(link({ ...address, id: sheet?.id }), remember);
  clearError();
  if (!sheet || sheet.id !== view?.sheet.id) {
    view?.close();
    view?.source.leave();
    view = sheet && new PuzzleView(msg("The puzzle"), sheet, sourceOf(sheet), draw);
  }
  draw();
  // The focus stays in a menu, so that the arrow keys can go on from one theme to the next.
  if (!byMenu || !document.activeElement.matches(":focus-visible") || matchMedia("(pointer: coarse)").matches)
    startAt(".task");
}

const showNext = (changes, options) =>
  show({ ...readAddress(), ...changes, id: undefined }, "pushState", options).catch((error) => {
    wish = readAddress();
    draw();
    showError(error);
  });

function sourceOf({ id }) {
  const source = tryAt(id, (latest) => {
    stats = latest;
    draw();
  });
  source.next = () => {
    if (!source.finished) skipped.add(id);
    showNext();
  };
  return source;
}

function nothingLeft() {
  const time = stats.next_review && new Date(stats.next_review).toLocaleString(document.documentElement.lang);
  const remarks = [
    msg("You have tried or skipped every puzzle of this selection, and none is due again yet."),
    time && msg("The next review is due at {time}.", { time }),
  ];
  const word = el(
    "section",
    { class: "task panel", tabindex: -1 },
    el("h2", {}, msg("Nothing left for now")),
    el("p", {}, joined(remarks)),
  );
  return layout({ stage: word, aside: progress() });
}

function tallies(name, results, names = {}) {
  const rows = Object.entries(results).map(([key, one]) => [
    names[key] ?? key,
    msg("{solved} of {tried}", one),
  ]);
  return grid([name, msg("Solved")], rows);
}

/** Draws the menus of theme and level. Each offers only what has a puzzle, given the other's choice. */
function selection() {
  const { kind, theme, level } = wish;
  const kinds = Object.keys(settings.shelves).map((one) => [one, KINDS[one]]);
  const shelf = settings.shelves[kind] ?? Object.values(settings.shelves)[0] ?? { themes: {}, levels: [] };
  const themes = Object.keys(shelf.themes).filter(
    (one) => !level || shelf.themes[one].includes(Number(level)),
  );
  const select = (changes) => showNext((wish = { ...wish, ...changes }), { byMenu: true });
  const choose = (label, key, options) =>
    menu(label, [["", msg("any")], ...options], wish[key], (value) => select({ [key]: value }));
  return el(
    "div",
    { class: "fields" },
    choose(
      msg("Theme"),
      "theme",
      themes.map((tag) => [tag, settings.theme_names[tag]]),
    ),
    choose(msg("Level"), "level", shelf.themes[theme] ?? shelf.levels),
    packMenu(),
    kinds.length > 1 &&
      menu(msg("Kind"), kinds, kind, (chosen) => select({ kind: chosen, theme: null, level: null })),
  );
}

function progress() {
  const { level, total, themes, levels, due } = stats;
  const summary = total.tried
    ? msg("You are at level {level}, with {solved} of {tried} solved at the first try.", { level, ...total })
    : msg("You begin at level {level}. Only the first try at a puzzle counts.", { level });
  const waiting = due && plural("{count} puzzle to review.", "{count} puzzles to review.", due);
  const results = el(
    "details",
    {},
    el("summary", {}, msg("By level and theme")),
    tallies(msg("Level"), levels),
    tallies(msg("Theme"), themes, settings.theme_names),
  );
  return panel(
    msg("Your progress"),
    el("p", {}, joined([summary, waiting])),
    !total.tried &&
      el("p", {}, el("a", { href: linkTo("learn", {}) }, msg("New to the game? Take the course first."))),
    selection(),
    total.tried > 0 && results,
  );
}

/** If the address names no valid puzzle, the next puzzle opens, with the error above it. */
function showAddress() {
  const address = readAddress();
  return show(address, "replaceState").catch(async (error) => {
    if (error.name !== "NoAnswer") await show({ pack: address.pack }, "replaceState").catch(() => {});
    showError(error);
  });
}

addEventListener("popstate", showAddress);
addEventListener("pagehide", () => view?.source.leave());
showAddress().then(showOpeningError);
