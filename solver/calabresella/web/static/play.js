// Step 3: the play, with the value of every legal card. The user's own line stays while he tries others.

import { cardsOf, gameOf, NO_LINE, ownLine } from "address";
import { ask } from "api";
import { prose } from "cards";
import { button, dock, figure, layout, panel, row, soft } from "controls";
import { announce, el, pause } from "dom";
import { describeMove, PACE, sceneAfter } from "scene";
import { cardTable, legend, valueTags } from "table";
import { capital, joined, msg } from "text";
import { trickList } from "tricks";

const startsWith = (cards, first) => first.every((card, at) => card === cards[at]);

function shownOf(address) {
  const [{ length }, at] = [cardsOf(address.play), Number(address.at ?? NaN)];
  return Number.isInteger(at) && at >= 0 && at < length ? at : length;
}

/** Returns the address with `cards` on the table. The line that was played before is still remembered. */
export function showing(address, cards, { isOwn = true } = {}) {
  const play = cardsOf(address.play);
  const own = address.line === NO_LINE ? [] : cardsOf(address.line || address.play);
  const along = (whole, line) => ({
    ...address,
    play: whole.join(" "),
    at: cards.length < whole.length ? String(cards.length) : null,
    line,
  });
  if (startsWith(play, cards)) return along(play, address.line);
  if (startsWith(own, cards)) return along(own, null);
  return along(cards, isOwn && startsWith(cards, own) ? null : own.join(" ") || NO_LINE);
}

/** Opens the play step. `running` is true while the page plays the best line by itself. */
export async function loadPlay(address, { go, signal, running }) {
  const [play, shown] = [cardsOf(address.play), shownOf(address)];
  const [analysis, ahead] = await Promise.all([
    ask("position", gameOf({ ...address, play: play.slice(0, shown).join(" ") }), { signal }),
    shown < play.length && ask("moves", gameOf(address), { signal }),
  ]);
  const { board, values } = analysis;
  const moves = ahead ? ahead.moves : analysis.moves;
  const isOver = shown === analysis.moves.length;
  const upTo = (number, along = moves) => along.slice(0, number).map((move) => move.card);

  let wanted = shown;
  // A jump adds no entry to the browser's history. Only a card that the user chose does.
  function jump(number) {
    wanted = Math.min(Math.max(number, 0), moves.length);
    go(showing(address, upTo(wanted), { isOwn: false }), { remember: "replaceState", reveals: true });
  }
  const playBest = (options) =>
    go(showing(address, upTo(shown + 1, analysis.moves), { isOwn: false }), options);
  if (running && !isOver)
    pause(PACE).then(() => signal.aborted || playBest({ remember: "replaceState", running }));
  announce(joined([shown && describeMove(moves[shown - 1], board.game), analysis.result]));

  const table = () =>
    cardTable({
      game: board.game,
      scene: sceneAfter(board.start, moves.slice(0, shown)),
      tags: valueTags(values),
      pickable: Object.keys(values),
      onPick: (card) => go(showing(address, [...upTo(shown), card])),
    });
  const buttons = () => [
    button(msg("Start"), () => jump(0), { disabled: !shown }),
    button(msg("Back"), () => jump(wanted - 1), { disabled: !shown, "data-repeat": true }),
    button(msg("Next"), () => jump(wanted + 1), { disabled: shown >= play.length, "data-repeat": true }),
    button(msg("Best card"), () => playBest({ reveals: true }), { disabled: isOver }),
    running && !isOver
      ? button(msg("Stop"), () => jump(shown), { class: "primary" })
      : button(msg("Best line"), () => playBest({ running: true, reveals: true }), {
          class: "primary",
          disabled: isOver,
        }),
  ];
  const tricks = () => [
    trickList({ board, moves, played: play.length, shown, onJump: jump }),
    moves.length > play.length && soft(msg("Best play from here is in italics.")),
  ];
  return {
    draw: () =>
      layout({
        stage: [table(), dock(buttons(), el("p", {}, analysis.result), "narrow-only"), legend(board.game)],
        aside: [summary(analysis, isOver), variation(address, go), panel(msg("Tricks"), tricks())],
      }),
    open: () => ({
      deal: address,
      exchange: !analysis.is_ending && analysis.exchange_known && address,
      review: ownLine(address),
    }),
  };
}

function variation(address, go) {
  const { play, line } = address;
  if (!line || line === NO_LINE) return null;
  const leave = (changes) => go({ ...address, ...changes, line: null }, { reveals: true });
  const [tried, own] = [cardsOf(play), cardsOf(line)];
  const fork = own.findIndex((card, at) => card !== tried[at]);
  return panel(
    msg("A variation"),
    soft(msg("Your own line is kept while you try this one.")),
    row(
      button(msg("Back to my line"), () => leave({ play: line, at: fork < 0 ? null : String(fork) })),
      button(msg("Make this my line"), () => leave({})),
    ),
  );
}

const summary = ({ points, points_range, result, assumed, rules, exchange }, isOver) =>
  panel(
    isOver ? msg("The result") : msg("With best play"),
    figure([...new Set(points_range ?? [points])].join("–"), result),
    ...assumed.map((note) => soft(prose(note))),
    soft(prose(joined([`${capital(rules)}.`, exchange]))),
  );
