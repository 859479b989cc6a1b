// The play as a list of tricks, in which a card is a link to its moment.

import { cardName, chip } from "cards";
import { capital, el } from "dom";

/**
 * start, moves  the first scene, and every card from there on
 * shown         how many of the moves the table shows
 * played        how many were really played; the rest is best play
 * costs         for each move, what it cost its side
 * onJump        called with a number of moves
 */
export function trickList(options) {
  const { start, moves } = options;
  const plays = [...start.trick, ...moves.map((move, at) => ({ ...move, number: at + 1 }))];
  const rows = [];
  for (let at = 0; at < plays.length; at += 3) {
    rows.push(trickRow(rows.length + 1, plays.slice(at, at + 3), options));
  }
  const heading = (text, colspan) => el("th", { scope: "col", colspan }, text);
  return el(
    "table",
    { class: "tricks" },
    el("thead", {}, el("tr", {}, heading("Lead", 2), heading("Cards", 3), heading("Won by", 2))),
    el("tbody", {}, rows),
  );
}

function trickRow(number, plays, options) {
  const { winner, points } = plays.at(-1);
  const ahead = plays.at(-1).number > options.played;
  return el(
    "tr",
    { class: ahead && "ahead" },
    el("th", { scope: "row" }, number),
    el("td", {}, capital(plays[0].seat)),
    [0, 1, 2].map((at) => el("td", { class: "play" }, plays[at] && link(plays[at], options))),
    el("td", {}, winner && capital(winner)),
    el("td", { class: "number" }, points > 0 && `+${points}`),
  );
}

function link({ seat, card, number }, { shown, played, costs = [], onJump }) {
  if (!number || !onJump) return chip(card);
  const cost = costs[number - 1];
  const remark = cost ? `, a mistake that cost ${cost}` : number > played ? ", best play" : "";
  return el(
    "button",
    {
      type: "button",
      class: [cost && "mistake", number > played && "ahead"],
      "data-key": `move ${number}`,
      "aria-current": number === shown && "step",
      "aria-label": `${seat}: ${cardName(card)}${remark}`,
      onclick: () => onJump(number),
    },
    chip(card),
    cost > 0 && el("sup", {}, `−${cost}`),
  );
}
