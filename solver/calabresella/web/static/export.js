// The exported page: an introduction, worked examples, and puzzles whose replies are all in the file.
// Homework has no replies, so the page only notes what the pupil chooses.

import { passage, prose, symbols } from "cards";
import { button, closingPage, panel, row, soft } from "controls";
import { Puzzle } from "puzzle";
import { pageData } from "settings";
import { msg } from "text";
import { html, mount, useEvent, useState } from "ui";
import { worksheet } from "worksheet";

const MARKS = { solved: "✓", hinted: "?", missed: "✗" };
const [START, END] = ["start", "end"];
const [set] = pageData("set");
const items = pageData("puzzle").map((item, at, { length }) => {
  const { examples = 0 } = set;
  const [number, all] = [at + 1 - examples, length - examples];
  if (number > 0) return { ...item, label: number, title: msg("Puzzle {number} of {all}", { number, all }) };
  return { ...item, is_example: true, label: msg("E{number}", { number: at + 1 }), title: msg("Example {number}", { number: at + 1 }) };
});
const puzzles = items.filter(({ is_example }) => !is_example);
const hinted = new Set();

async function unpack(branches) {
  const bytes = Uint8Array.from(atob(branches), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** Returns the source of a puzzle's replies. `note` is told how a try ends, or what the pupil chose. */
function sourceOf(item, results, note) {
  const { sheet, solution, branches } = item;
  if (item.is_example || set.is_key) return { reveal: async () => ({ solution }) };
  async function choose([number]) {
    const { cards, choices } = sheet.decision;
    const answer = choices[number] ?? symbols(cards[number]);
    note(answer);
    return { reply: { verdict: "noted", message: msg("Your answer: {answer}", { answer }) } };
  }
  if (!solution) return { answer: choose };
  function end(outcome) {
    if (!results.has(item)) note(outcome);
    return { solution, remark: results.has(item) && msg("Only your first try at this puzzle counts.") };
  }
  async function answer(answers) {
    const nodes = await unpack(branches);
    const node = answers.slice(0, -1).reduce((at, one) => nodes[at.leads_to[one]], nodes[0]);
    const reply = { ...node.replies[answers.at(-1)], decision: nodes[node.leads_to[answers.at(-1)]]?.decision };
    if (reply.verdict === "open") return { reply };
    return { reply, ...end(reply.verdict === "failed" ? "missed" : hinted.has(item) ? "hinted" : "solved") };
  }
  return { answer, hint: () => hinted.add(item), reveal: async () => end("missed") };
}

function open(at) {
  location.hash = items[at] ? at + 1 : END;
}

function contents(current, results) {
  const names = { solved: msg("solved"), hinted: msg("solved with a hint"), missed: msg("missed") };
  const entries = items.map((item, at) => {
    const mark = results.has(item) && html`<sup aria-label=${names[results.get(item)]}>${MARKS[results.get(item)] ?? "•"}</sup>`;
    const kinds = { class: MARKS[results.get(item)] ? results.get(item) : null, "aria-current": item === current && "page" };
    return button([item.label, mark], () => open(at), kinds);
  });
  const introduction = set.introduction && button(msg("Introduction"), () => location.assign(`#${START}`));
  const list = html`<nav class="contents" aria-label=${msg("Puzzles")}>${entries}</nav>`;
  return panel(msg("All puzzles"), list, row(introduction, button(msg("Print"), print)));
}

function closingWord(results) {
  if (set.is_homework) {
    const answers = puzzles.map((item) => html`<p><b>${item.title}:</b> ${prose(results.get(item) ?? "…")}</p>`);
    return [soft(msg("Write these answers down for your teacher: the page does not keep them.")), answers];
  }
  const solved = puzzles.filter((item) => results.get(item) === "solved").length;
  const left = puzzles.find((item) => results.get(item) !== "solved");
  const tally = msg("{solved} of {all} solved at the first try, without a hint.", { solved, all: puzzles.length });
  const back = left && button(msg("Back to puzzle {number}", { number: left.label }), () => open(items.indexOf(left)), { class: "primary" });
  return puzzles.length > 0 && !set.is_key && [html`<p class="goal">${tally}</p>`, row(back)];
}

function Exported() {
  const [hash, setHash] = useState(location.hash.slice(1));
  const [results, setResults] = useState(new Map());
  useEvent("hashchange", () => setHash(location.hash.slice(1)));
  const item = items[hash - 1] ?? (hash !== END && !set.introduction && items[0]);
  const [at, aside] = [items.indexOf(item), contents(item, results)];
  if (hash === END) return closingPage(msg("The end of the set"), closingWord(results), aside);
  const begin = row(button(msg("Begin"), () => open(0), { class: "primary" }));
  if (!item) return closingPage(msg("Introduction"), [passage(set.introduction), begin], aside);
  const source = sourceOf(item, results, (result) => setResults(new Map(results).set(item, result)));
  Object.assign(source, { next: () => open(at + 1), nextLabel: item === items.at(-1) ? msg("Finish") : null });
  return html`<${Puzzle} key=${at} title=${item.title} sheet=${item.sheet} source=${source} aside=${aside} />`;
}

mount([html`<div class="screen-only"><${Exported} /></div>`, worksheet(set, items)]);
