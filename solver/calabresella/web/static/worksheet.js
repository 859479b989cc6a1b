// The puzzles on paper: the diagrams first, and the solutions on pages of their own.

import { chips, ofSuit, PACK, paragraph, passage, prose, together } from "cards";
import { el } from "dom";
import { subtitle, themeList } from "puzzle";
import { cardTable } from "table";
import { joined, msg } from "text";

export const worksheet = (sheets) =>
  el(
    "div",
    { class: "worksheet" },
    el(
      "p",
      { class: "order" },
      msg("The order of the cards in each suit, from high to low:"),
      " ",
      chips(ofSuit(PACK, "S")),
    ),
    sheets.map(problem),
    el("section", { class: "solutions" }, el("h2", {}, msg("Solutions")), sheets.map(solution)),
  );

function problem(sheet, at) {
  const { board, bottom, decision, task, note } = sheet;
  const choices = decision.choices.map((label) => el("li", {}, prose(label)));
  return el(
    "article",
    { class: "problem" },
    el(
      "div",
      { class: "column" },
      el("h2", {}, msg("Puzzle {number}", { number: at + 1 })),
      el("p", { class: "soft" }, subtitle(sheet)),
      el("p", {}, prose(task), " ", prose(decision.standing)),
      paragraph(joined([...(decision.inferences ?? []), decision.either])),
      note && el("p", { class: "note" }, note),
      choices.length > 0 && el("ol", {}, choices),
      el("p", { class: "blank" }, msg("Answer")),
    ),
    cardTable({ game: board.game, scene: board.start, stock: board.stock, bottom }),
  );
}

/** Draws a line of play for print, in such a way that it breaks only between tricks. */
function lineOfPlay(moves) {
  const tricks = [[]];
  for (const { card, winner, to_play } of moves) {
    tricks.at(-1).push(card);
    if (winner && to_play) tricks.push([]);
  }
  return tricks.map((cards, at) => [at > 0 && "\u00a0· ", together(cards)]);
}

function solution({ solution, explanation, caution, ...sheet }, at) {
  return el(
    "article",
    { class: "solution" },
    el("h3", {}, `${at + 1}. `, prose(solution.message)),
    passage(explanation),
    el("p", {}, msg("The line:"), " ", lineOfPlay(solution.moves)),
    paragraph(caution),
    themeList(sheet),
  );
}
