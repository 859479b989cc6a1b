// The trainer. Python chooses the puzzles, judges the answers and stores the progress.

import { ask, useReply } from "api";
import { closingPage, fields, foldout, grid, link, menu, panel, row } from "controls";
import { Puzzle } from "puzzle";
import { go, linkTo } from "router";
import { rulesName, settings } from "settings";
import { joined, msg, plural } from "text";
import { html, useLayoutEffect, useState } from "ui";

export default function Trainer({ address }) {
  const { id, kind, theme, level } = address;
  const selection = { kind, theme, level };
  const [skip, setSkip] = useState([]);
  const [recorded, setRecorded] = useState({});
  const { reply, latest, error } = useReply("puzzle", { ...selection, ...(id ? { id } : { skip }) });
  // The address names the puzzle, so that Back and a reload bring the same one.
  useLayoutEffect(() => {
    if (reply?.sheet && !id) go((now) => ({ ...now, id: reply.sheet.id, rules: rulesName(now) }), { replace: true });
    if (reply) setRecorded({});
  }, [reply]);
  if (error) return closingPage(msg("Puzzles"), row(link(msg("Next puzzle"), linkTo("train"), { class: "primary" })));
  if (!latest) return null;

  const { sheet, menus } = latest;
  const stats = recorded.stats ?? latest.stats;
  const aside = progress(stats, menus, selection);
  if (!sheet) return nothingLeft(stats, aside);
  const source = sourceOf({ id: sheet.id, ...selection }, setRecorded);
  source.next = () => {
    setSkip([...skip.filter((other) => other !== sheet.id), sheet.id].slice(recorded.stats ? -1 : 0));
    go((now) => ({ ...now, id: null }));
  };
  return html`<${Puzzle} key=${sheet.id} title=${msg("The puzzle")} sheet=${sheet} source=${source} aside=${aside} />`;
}

/** Returns the `source` of a puzzle whose result Python records. `onEnd` is given the reply that says so. */
export function sourceOf(puzzle, onEnd) {
  async function send(route, question) {
    const reply = await ask(route, { ...puzzle, ...question });
    if (reply.stats) await onEnd(reply);
    return reply;
  }
  return { answer: (answers) => send("answer", { answers }), hint: () => send("hint"), reveal: () => send("give-up") };
}

function nothingLeft(stats, aside) {
  const time = stats.next_review && new Date(stats.next_review).toLocaleString(settings.lang);
  const remarks = [
    msg("You have tried or skipped every puzzle of this selection, and none is due again yet."),
    time && msg("The next review is due at {time}.", { time }),
  ];
  return closingPage(msg("Nothing left for now"), html`<p>${joined(remarks)}</p>`, aside);
}

function tallies(name, results, names = {}) {
  const rows = Object.entries(results).map(([key, one]) => [names[key] ?? key, msg("{solved} of {tried}", one)]);
  return grid([name, msg("Solved")], rows);
}

function progress({ level, total, themes, levels, due }, menus, selection) {
  const summary = total.tried
    ? msg("You are at level {level}, with {solved} of {tried} solved at the first try.", { level, ...total })
    : msg("You begin at level {level}. Only the first try at a puzzle counts.", { level });
  const waiting = due && plural("{count} puzzle to review.", "{count} puzzles to review.", due);
  const results = [tallies(msg("Level"), levels), tallies(msg("Theme"), themes, menus.names)];
  const choose = (label, key, options) =>
    menu(label, [["", msg("any")], ...options], selection[key], (value) => go({ ...selection, [key]: value }));
  return panel(
    msg("Your progress"),
    html`<p>${joined([summary, waiting])}</p>`,
    !total.tried && html`<p><a href=${linkTo("learn")}>${msg("New to the game? Take the course first.")}</a></p>`,
    fields(
      menu(msg("Kind"), Object.entries(menus.kinds), selection.kind, (kind) => go({ kind })),
      choose(msg("Theme"), "theme", menus.themes.map((tag) => [tag, menus.names[tag]])),
      choose(msg("Level"), "level", menus.levels),
    ),
    total.tried > 0 && foldout(msg("By level and theme"), false, results),
  );
}
