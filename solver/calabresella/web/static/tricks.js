// The play as a list of tricks, in which a card is a link to its moment.

import { cardName, chip } from "cards";
import { button } from "controls";
import { capital, joined, msg, seatName, unitName } from "text";
import { html } from "ui";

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
  const heading = (text, span) => html`<th scope="col" colspan=${span}>${text}</th>`;
  return html`<table class="tricks">
    <thead><tr>${heading(msg("Led by"), 2)}${heading(msg("Cards"), 3)}${heading(msg("Won by"))}${heading(unitName(board.game))}</tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

function trickRow(number, plays, options) {
  const { winner, points } = plays.at(-1);
  const player = (seat) => html`<td class="player">${seat && capital(seatName(seat, options.board.game))}</td>`;
  return html`<tr class=${["round", plays.at(-1).number > options.played && "ahead"]}>
    <th scope="row">${number}</th>
    ${player(plays[0].seat)}
    ${[0, 1, 2].map((at) => html`<td class="play">${plays[at] && link(plays[at], options)}</td>`)}
    ${player(winner)}
    <td class="number">${points > 0 && `+${points}`}</td>
  </tr>`;
}

function link({ seat, card, number }, { board, shown, played, verdicts = [], onJump }) {
  if (!number || !onJump) return chip(card);
  const { is_mistake, cost } = verdicts[number - 1] ?? {};
  const mistake = cost
    ? msg("a mistake that cost {cost}", { cost })
    : msg("a mistake that decided the cappotto");
  const remark = is_mistake ? mistake : number > played && msg("best play");
  const label = [chip(card), is_mistake && html`<span class="cost">${cost ? `−${cost}` : "✗"}</span>`];
  return button(label, () => onJump(number), {
    class: [is_mistake && "mistake", number > played && "ahead"],
    "aria-current": number === shown ? "step" : null,
    "aria-label": joined([`${seatName(seat, board.game)}: ${cardName(card)}`, remark], ", "),
  });
}
