// The play as a list of tricks, in which a card is a link to its moment.

import { cardName, chip } from "cards";
import { button } from "controls";
import { el } from "dom";
import { capital, joined, msg, seatName } from "text";

/**
 * board, moves  the table at first, and every card from there on
 * shown         how many of the moves the table shows
 * played        how many were really played; the rest is best play
 * verdicts      for each move, whether it `is_mistake` and its `cost`
 * onJump        called with a number of moves
 */
export function trickList(options) {
  const { board, moves } = options;
  const plays = [...board.start.trick, ...moves.map((move, at) => ({ ...move, number: at + 1 }))];
  const rows = [];
  for (let at = 0; at < plays.length; at += 3) {
    rows.push(trickRow(rows.length + 1, plays.slice(at, at + 3), options));
  }
  const heading = (text, colspan) => el("th", { scope: "col", colspan }, text);
  return el(
    "table",
    { class: "tricks" },
    el(
      "thead",
      {},
      el("tr", {}, heading(msg("Lead"), 2), heading(msg("Cards"), 3), heading(msg("Won by"), 2)),
    ),
    el("tbody", {}, rows),
  );
}

function trickRow(number, plays, options) {
  const { winner, points } = plays.at(-1);
  const player = (seat) => el("td", { class: "player" }, seat && capital(seatName(seat, options.board.game)));
  return el(
    "tr",
    { class: ["round", plays.at(-1).number > options.played && "ahead"] },
    el("th", { scope: "row" }, number),
    player(plays[0].seat),
    [0, 1, 2].map((at) => el("td", { class: "play" }, plays[at] && link(plays[at], options))),
    player(winner),
    el("td", { class: "number" }, points > 0 && `+${points}`),
  );
}

function link({ seat, card, number }, { board, shown, played, verdicts = [], onJump }) {
  if (!number || !onJump) return chip(card);
  const { is_mistake, cost } = verdicts[number - 1] ?? {};
  const mistake = cost
    ? msg("a mistake that cost {cost}", { cost })
    : msg("a mistake that decided the cappotto");
  const remark = is_mistake ? mistake : number > played && msg("best play");
  const label = [chip(card), is_mistake && el("span", { class: "cost" }, cost ? `−${cost}` : "✗")];
  return button(label, () => onJump(number), {
    class: [is_mistake && "mistake", number > played && "ahead"],
    "data-key": `move ${number}`,
    "aria-current": number === shown && "step",
    "aria-label": joined([`${seatName(seat, board.game)}: ${cardName(card)}`, remark], ", "),
  });
}
