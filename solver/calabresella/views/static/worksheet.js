// The puzzles on paper: the diagrams first, and the solutions on pages of their own.

import { chips, prose } from "cards";
import { el } from "dom";
import { themeList } from "puzzle";
import { cardTable } from "table";

export const worksheet = (sheets) =>
  el(
    "div",
    { class: "worksheet" },
    sheets.map(problem),
    el("section", { class: "solutions" }, el("h2", {}, "Solutions"), sheets.map(solution)),
  );

function problem({ board, bottom, decision, level, rules, task, note }, at) {
  const choices = decision.choices.map((label) => el("li", {}, prose(label)));
  return el(
    "article",
    { class: "problem" },
    el(
      "div",
      { class: "column" },
      el("h2", {}, `Puzzle ${at + 1}`),
      el("p", { class: "soft" }, `Level ${level} · ${rules}`),
      el("p", {}, prose(task), " ", decision.standing),
      note && el("p", { class: "note" }, note),
      choices.length > 0 && el("ol", {}, choices),
      el("p", { class: "blank" }, "Answer"),
    ),
    cardTable({ game: board.game, scene: board.start, stock: board.stock, bottom }),
  );
}

function solution({ solution, explanation, themes }, at) {
  const line = solution.moves.map((move) => [chips([move.card]), move.winner && move.to_play ? " · " : " "]);
  return el(
    "article",
    { class: "solution" },
    el("h3", {}, `${at + 1}. `, prose(solution.message)),
    el("p", {}, prose(explanation)),
    el("p", {}, "The line: ", line),
    themeList(themes),
  );
}
