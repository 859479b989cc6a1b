// A solution on the card table: its lines of play, which the reader steps through, and its marks.

import { paragraph, passage, prose, spoken } from "cards";
import { button, foldout, panel } from "controls";
import { describeMove, PACE, sceneAfter } from "scene";
import { cardTable } from "table";
import { joined, msg } from "text";
import { trickList } from "tricks";
import { announce, html, useEffect, useState } from "ui";

const SHORT_HAND = 4;

/** Returns the options with which `cardTable` draws a board after the first `shown` of its moves. */
export function tableAt({ game, start, stock }, moves, shown) {
  const isShort = Object.values(start.hands).every((hand) => hand.length <= SHORT_HAND);
  const scene = sceneAfter(start, moves.slice(0, shown));
  // Before the play there is no score, and the table needs no room for a trick.
  return { game, stock, isShort, scene: start.score || isShort ? scene : { ...scene, trick: null } };
}

/** Calls `step` after a card's pause, for as long as `isPlaying`. `moment` changes with each card. */
export function usePace(isPlaying, moment, step) {
  useEffect(() => {
    const timer = isPlaying && setTimeout(step, PACE);
    return () => clearTimeout(timer);
  }, [isPlaying, moment]);
}

/**
 * Returns the `table`, the `controls` and the `more` of a solution, or nothing if that is null.
 * `options` go to the table. With `playsAtOnce` the first line plays by itself.
 */
export function useSolution(solution, { playsAtOnce = false, ...options }) {
  const [stored, setPlace] = useState({});
  const atFirst = { solution, line: solution?.lines[0], shown: solution?.lines[0].first ?? 0, isPlaying: playsAtOnce };
  const place = stored.solution === solution ? stored : atFirst;
  const { line, shown } = place;
  const isPlaying = place.isPlaying && shown < line?.moves.length;
  function goTo(number, goesOn = false) {
    const note = line.notes?.[number];
    const move = number === shown + 1 && describeMove(line.moves[shown], line.board.game);
    announce(joined([move, note && spoken(note)]));
    // The play waits at a note, so that it can be read.
    setPlace({ ...place, shown: number, isPlaying: goesOn && !note });
  }
  usePace(isPlaying, `${stored.solution === solution} ${line?.label} ${shown}`, () => goTo(shown + 1, true));
  if (!solution) return {};

  /** Plays another line from the card at which it leaves this one. */
  function follow(other) {
    const fork = other.moves.findIndex(({ card }, at) => card !== line.moves[at]?.card);
    setPlace({ solution, line: other, shown: other.first ?? Math.max(fork, 0), isPlaying: true });
  }
  const tabs = solution.lines.map((one) => button(prose(one.label), () => follow(one), { "aria-pressed": String(one === line) }));
  const isAtEnd = shown === line.moves.length;
  const step = (sign, label, number, disabled) =>
    button(sign, () => goTo(number), { disabled, "aria-label": label, "data-repeat": true });
  const play = () => setPlace({ ...place, shown: isAtEnd ? 0 : shown, isPlaying: !isPlaying });
  const steps = [
    step("‹", msg("Previous card"), shown - 1, shown === 0),
    button(isPlaying ? msg("Pause") : isAtEnd ? msg("Replay") : msg("Play it out"), play, { class: "plays" }),
    step("›", msg("Next card"), shown + 1, isAtEnd),
  ];
  const marks = solution.lines.some((one) => one.marks) ? (line.marks ?? []) : undefined;
  const tricks = line.moves.length > 0 && trickList({ ...line, shown, played: line.moves.length, onJump: goTo });
  return {
    table: cardTable({ ...options, ...tableAt(line.board, line.moves, shown), marks }),
    controls: (tabs.length > 1 || tricks) && [
      paragraph(line.notes?.[shown], "step-note"),
      html`<div class="stepper">
        ${tricks && html`<div class="steps">${steps}</div>`}
        ${tabs.length > 1 && html`<div class="lines">${tabs}</div>`}
      </div>`,
    ],
    more: [
      solution.remarks?.map((text) => paragraph(text, "soft")),
      solution.more?.length > 0 && foldout(msg("More"), false, passage(solution.more.join("\n"))),
      tricks && panel(msg("Tricks"), tricks),
    ],
  };
}
