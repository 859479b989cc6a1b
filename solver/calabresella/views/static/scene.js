// Moving cards from the hands to the table. Python has said who plays, who wins and who scores.

import { cardName } from "cards";
import { capital, count } from "dom";

/** Milliseconds between cards that play themselves. */
export const PACE = 650;

function advance(scene, move) {
  const { seat, card } = move;
  return {
    hands: { ...scene.hands, [seat]: scene.hands[seat].filter((held) => held !== card) },
    // A finished trick stays in view until the next lead.
    trick: [...(scene.winner ? [] : scene.trick), { seat, card }],
    winner: move.winner,
    to_play: move.to_play,
    score: move.score,
  };
}

export const sceneAfter = (start, moves) => moves.reduce(advance, start);

export function describeMove({ seat, card, winner, points }) {
  const trick = winner ? ` ${capital(winner)} wins the trick and ${count(points, "point")}.` : "";
  return `${capital(seat)} plays the ${cardName(card)}.${trick}`;
}
