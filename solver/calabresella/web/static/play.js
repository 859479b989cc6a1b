// The third step: the play, with the value of every legal card.

import { useReply } from "api";
import { prose } from "cards";
import { button, dock, figure, layout, panel, soft } from "controls";
import { describeMove } from "scene";
import { tableAt, usePace } from "solution";
import { cardsOf } from "state";
import { cardTable, legend, valueTags } from "table";
import { capital, joined, msg } from "text";
import { trickList } from "tricks";
import { announce, html, useEffect, useState } from "ui";

/** Returns how many cards of the line are on the table. */
const shownOf = ({ address, moves }) => Math.min(Number(address.at || moves.length), moves.length);

const cardsUpTo = (moves, number) => moves.slice(0, number).map((move) => move.card);

export function Play({ state, send, set, jump, bar, lines }) {
  const [{ board, moves, legal }, shown] = [state, shownOf(state)];
  const { reply, latest } = useReply("position", { ...state.game, play: cardsUpTo(moves, shown).join(" ") });
  const [isRunning, setRunning] = useState(false);
  const isOver = !legal[shown].length;

  /** Plays a card, unless a quicker tap has already moved the game on to where it is not legal. */
  const play = (card, push = true) =>
    send(
      (now) => {
        const cards = [...cardsOf(now.game.play).slice(0, shownOf(now)), card];
        return now.legal[shownOf(now)].includes(card) && { keys: { play: cards.join(" "), at: null } };
      },
      { push },
    );
  const step = (by) => jump((now) => Math.max(0, Math.min(shownOf(now) + by, now.moves.length)));
  const best = reply?.moves[shown]?.card;
  usePace(isRunning && best, best, () => play(best, false));
  useEffect(() => {
    if (isOver) setRunning(false);
  }, [isOver]);
  useEffect(() => {
    if (reply) announce(joined([shown && describeMove(moves[shown - 1], board.game), reply.result]));
  }, [reply]);

  const table = cardTable({
    ...tableAt(board, moves, shown),
    you: state.address.seat,
    tags: valueTags(reply?.values ?? {}),
    pickable: legal[shown],
    onPick: play,
  });
  const toggle = () => setRunning(!isRunning);
  const buttons = [
    button(msg("Start"), () => jump(() => 0), { disabled: !shown }),
    button(msg("Back"), () => step(-1), { disabled: !shown, "data-repeat": true }),
    button(msg("Next"), () => step(1), { disabled: shown === moves.length, "data-repeat": true }),
    button(msg("Best card"), () => play(best), { disabled: !best }),
    button(isRunning ? msg("Stop") : msg("Best line"), toggle, { class: "primary", disabled: isOver }),
  ];
  const listed = shown === moves.length && reply ? reply.moves : moves;
  const playOn = (number) => set({ play: cardsUpTo(listed, number).join(" "), at: null });
  const onJump = (number) => (number > moves.length ? playOn(number) : jump(() => number));
  const tricks = panel(
    msg("Tricks"),
    trickList({ board, moves: listed, played: moves.length, shown, onJump }),
    listed.length > moves.length && soft(msg("Best play from here is in italics.")),
  );
  return layout({
    lead: bar,
    table,
    dock: dock(buttons, html`<p>${reply?.result ?? msg("Solving…")}</p>`, "narrow-only"),
    stage: legend(board.game),
    aside: [latest && html`<div class=${[!reply && "stale"]}>${summary(latest, isOver)}</div>`, lines, tricks],
  });
}

const summary = ({ points, points_range, result, assumed, rules, exchange }, isOver) =>
  panel(
    isOver ? msg("The result") : msg("With best play"),
    figure([...new Set(points_range ?? [points])].join("–"), result),
    assumed.map((note) => soft(prose(note))),
    soft(prose(joined([`${capital(rules)}.`, exchange]))),
  );
