// Moving cards from the hands to the table. Python has said who plays, who wins and who scores.

import { BACK, cardName, sorted } from "cards";
import { amount, joined, msg, seatName } from "text";

/** The milliseconds between two cards that the page plays by itself. */
export const PACE = 650;

function advance(scene, move) {
  const { seat, card } = move;
  const hand = scene.hands[seat];
  const place = hand.indexOf(hand.includes(card) ? card : BACK);
  return {
    hands: { ...scene.hands, [seat]: hand.filter((_, at) => at !== place) },
    // A finished trick stays in view until the next lead.
    trick: [...(scene.winner ? [] : scene.trick), { seat, card }],
    winner: move.winner,
    to_play: move.to_play,
    score: move.score,
  };
}

function handsAtFirst({ hands, trick }, moves) {
  const playedBy = (seat) =>
    sorted([...trick, ...moves].filter((play) => play.seat === seat).map((play) => play.card));
  return Object.fromEntries(Object.keys(hands).map((seat) => [seat, playedBy(seat)]));
}

/** Returns the table after these moves. After the last trick it shows the full hands again. */
export function sceneAfter(start, moves) {
  const scene = moves.reduce(advance, start);
  const isOver = moves.length > 0 && !scene.to_play;
  return isOver ? { ...scene, hands: handsAtFirst(start, moves), isOver } : scene;
}

export const describeMove = ({ seat, card, winner, points = 0 }, game) =>
  joined([
    msg("{player:cap} plays the {card}.", { player: seatName(seat, game), card: cardName(card) }),
    winner && describeWin(seatName(winner, game), points, game),
  ]);

// The first lessons give the cards no points, since points are taught later.
const describeWin = (player, points, game) =>
  Object.keys(game.points).length
    ? msg("{player:cap} wins the trick and {amount}.", { player, amount: amount(points, game) })
    : msg("{player:cap} wins the trick.", { player });
