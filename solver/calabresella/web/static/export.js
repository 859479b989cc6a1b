// The exported page: a set of puzzles whose replies are all in the file.

import { button, closingPage, panel, row, soft } from "controls";
import { el, redraw, startAt } from "dom";
import { PuzzleView } from "puzzle";
import { msg, pageData } from "text";
import { worksheet } from "worksheet";

const MARKS = { solved: "✓", hinted: "?", missed: "✗" };
const END = "end";

const puzzles = pageData("puzzle");
const firstTries = new Map();
const hinted = new Set();
let view = null;

async function unpack(branches) {
  const bytes = Uint8Array.from(atob(branches), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function sourceOf(number) {
  let unpacked;
  function note(outcome) {
    source.remark = firstTries.has(number) && msg("This try did not count: only the first does.");
    if (!firstTries.has(number)) firstTries.set(number, outcome);
  }
  async function answer(answers) {
    const nodes = await (unpacked ??= unpack(puzzles[number].branches));
    const node = answers.slice(0, -1).reduce((at, one) => nodes[at.leads_to[one]], nodes[0]);
    const reply = node.replies[answers.at(-1)];
    if (reply.verdict === "failed") note("missed");
    if (reply.verdict === "solved") note(hinted.has(number) ? "hinted" : "solved");
    return { reply, decision: nodes[node.leads_to[answers.at(-1)]]?.decision };
  }
  const source = {
    answer,
    next: () => open(number + 1),
    nextLabel: number + 1 === puzzles.length ? msg("Finish") : null,
    hint: () => hinted.add(number),
    giveUp: () => note("missed"),
  };
  return source;
}

function open(number) {
  location.hash = puzzles[number] ? number + 1 : END;
}

function current() {
  const number = Number(location.hash.slice(1)) - 1;
  return location.hash === `#${END}` ? null : puzzles[number] ? number : 0;
}

function tally() {
  const solved = [...firstTries.values()].filter((outcome) => outcome === "solved").length;
  return msg("{solved} of {all} solved at the first try, without a hint.", { solved, all: puzzles.length });
}

function contents() {
  const entries = puzzles.map((_, at) => {
    const [outcome, number] = [firstTries.get(at), at + 1];
    const labels = {
      solved: msg("Puzzle {number}, solved", { number }),
      hinted: msg("Puzzle {number}, solved with a hint", { number }),
      missed: msg("Puzzle {number}, missed", { number }),
    };
    return button([number, outcome && el("sup", {}, MARKS[outcome])], () => open(at), {
      class: outcome,
      "data-key": `puzzle ${at}`,
      "aria-label": labels[outcome] ?? msg("Puzzle {number}, not tried", { number }),
      "aria-current": at === current() && "page",
    });
  });
  const list = el("nav", { class: "contents", "aria-label": msg("Puzzles") }, entries);
  return panel(
    msg("All puzzles"),
    list,
    view && soft(tally()),
    row(button(msg("Print as a worksheet"), print)),
  );
}

function closingWord() {
  const left = puzzles.findIndex((_, number) => firstTries.get(number) !== "solved");
  const word =
    left < 0 ? msg("That is all of them. Well played!") : msg("The others are worth another look.");
  const again =
    left >= 0 &&
    row(button(msg("Back to puzzle {number}", { number: left + 1 }), () => open(left), { class: "primary" }));
  const words = [el("p", { class: "goal" }, tally()), el("p", {}, word), again];
  return closingPage(msg("The end of the set"), words, contents());
}

const draw = () => redraw(view ? view.draw(contents()) : closingWord());

function show() {
  const number = current();
  const title = msg("Puzzle {number} of {all}", { number: number + 1, all: puzzles.length });
  view?.close();
  view = number === null ? null : new PuzzleView(title, puzzles[number].sheet, sourceOf(number), draw);
  draw();
  const entry = document.querySelector(".contents [aria-current]");
  if (entry)
    entry.parentElement.scrollTop =
      entry.offsetTop - (entry.parentElement.clientHeight - entry.offsetHeight) / 2;
  startAt(".task");
}

document.querySelector("main").classList.add("screen-only");
document.querySelector("main").after(worksheet(puzzles.map((puzzle) => puzzle.sheet)));
addEventListener("hashchange", show);
show();
