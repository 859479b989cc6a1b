// The trainer. Python chooses the puzzles, judges the answers and stores the progress.

import { link, linkTo, only, readAddress } from "address";
import { settings } from "api";
import { clearError, closingPage, fields, foldout, grid, menu, panel, showError } from "controls";
import { el, redraw, setAddress, startAt } from "dom";
import { packMenu } from "menus";
import { PuzzleView } from "puzzle";
import { joined, msg, plural } from "text";
import { askLatest, followAddress, tryAt } from "tries";

const KINDS = { open: msg("open cards"), safety: msg("safety") };

const skipped = new Set();
let [view, stats, wish] = [null, null, readAddress()];

const draw = () => redraw(view ? view.draw(progress()) : nothingLeft());

/** Shows the puzzle that the address names, or else the next one, and notes it in the address. */
async function show(address, remember, { byMenu = false } = {}) {
  const wanted = only(address, ["id", "kind", "theme", "level"]);
  const reply = await askLatest("puzzle", { ...wanted, skip: [...skipped] });
  if (!reply) return;
  const { sheet } = reply;
  [wish, stats] = [address, reply.stats];
  setAddress(link({ ...address, id: sheet?.id }), remember);
  clearError();
  if (!sheet || sheet.id !== view?.sheet.id) {
    view?.close();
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
  return closingPage(msg("Nothing left for now"), el("p", {}, joined(remarks)), progress());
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
  return fields(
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
  const results = [tallies(msg("Level"), levels), tallies(msg("Theme"), themes, settings.theme_names)];
  return panel(
    msg("Your progress"),
    el("p", {}, joined([summary, waiting])),
    !total.tried &&
      el("p", {}, el("a", { href: linkTo("learn", {}) }, msg("New to the game? Take the course first."))),
    selection(),
    total.tried > 0 && foldout(msg("By level and theme"), false, results),
  );
}

addEventListener("pagehide", () => view?.source.leave());
followAddress(show);
