// Step 3: the play, with the value of every legal card.

import { atStep, gameOf } from "address";
import { ask } from "api";
import { prose } from "cards";
import { announce, button, capital, controls, el, layout, panel, pause } from "dom";
import { describeMove, PACE, sceneAfter } from "scene";
import { cardTable, legend, valueTags } from "table";
import { trickList } from "tricks";

/** `running` is true while the best line plays itself. */
export async function loadPlay(address, { go, signal, running }) {
  const analysis = await ask("position", gameOf(address), signal);
  const { board, moves, played, values } = analysis;
  const cards = moves.map((move) => move.card);
  const goTo = (play, options) => go({ ...address, play: play.join(" ") }, options);
  const jump = (number, options) => goTo(cards.slice(0, number), options);
  const isOver = played === moves.length;
  if (running && !isOver) pause(PACE).then(() => signal.aborted || jump(played + 1, { running }));
  announce(`${played ? describeMove(moves[played - 1], board.game) : ""} ${analysis.result}`);

  const table = cardTable({
    game: board.game,
    scene: sceneAfter(board.start, moves.slice(0, played)),
    tags: valueTags(values),
    pickable: Object.keys(values),
    onPick: (card) => goTo([...cards.slice(0, played), card]),
  });
  const line = { class: "primary", "data-key": "line", disabled: isOver };
  const buttons = controls(
    button("Restart", () => jump(0), { disabled: !played }),
    button("Undo", () => jump(played - 1), { disabled: !played, "data-next": isOver }),
    button("Best card", () => jump(played + 1), { disabled: isOver }),
    running && !isOver
      ? button("Stop", () => jump(played), line)
      : button("Play the best line", () => jump(played + 1, { running: true }), line),
  );
  const tricks = trickList({ start: board.start, moves, played, shown: played, onJump: jump });
  const ahead = !isOver && el("p", { class: "soft" }, "Best play from here is in italics.");
  return {
    content: layout([table, buttons, legend(board.game)], [summary(analysis, isOver), panel("Tricks", tricks, ahead)]),
    open: { deal: atStep("deal", address), exchange: !analysis.is_ending && atStep("exchange", address) },
  };
}

const summary = ({ points, result, rules, exchange }, isOver) =>
  panel(
    isOver ? "The result" : "With best play",
    el("div", { class: "figure" }, el("b", {}, points), el("p", {}, result)),
    el("p", { class: "soft" }, `${capital(rules)}. `, exchange && prose(exchange)),
  );
