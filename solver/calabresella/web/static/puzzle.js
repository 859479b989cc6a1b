// Playing one puzzle. The trainer, the course and the exported page differ in where replies come from.

import { paragraph, passage, prose, spoken } from "cards";
import { button, dock, layout, panel, showError, soft, taskPanel } from "controls";
import { describeMove } from "scene";
import { tableAt, usePace, useSolution } from "solution";
import { cardTable } from "table";
import { capital, joined, msg } from "text";
import { trickList } from "tricks";
import { announce, html, reveal, startAt, useLayoutEffect, useMemo, useState } from "ui";

export const subtitle = ({ level, rules, id }) =>
  joined([level && msg("Level {level}", { level }), rules && capital(rules), id], " · ");

/**
 * The whole state of a try. `moves` are the cards played so far, of which the table shows `shown`.
 * `decision` is what he may choose next, `reply` is the last one, and `hints` counts those taken.
 */
const newTry = ({ decision, moves = [] }) => ({ decision, moves, shown: moves.length, answers: [], hints: 0 });

/** Returns what to play on the table once a try has ended: a refutation, or the puzzle's solution. */
function solutionOf({ reply, solution, isRevealed }) {
  if (isRevealed || !solution) return solution ?? null;
  const { verdict, reason, lines = [] } = reply;
  if (verdict === "failed" && lines.length) return { text: reason ?? "", lines };
  const cards = ({ moves }) => moves.map(({ card }) => card).join();
  const others = solution.lines.filter((line) => !lines.some((own) => cards(own) === cards(line)));
  return { ...solution, lines: [...lines, ...others] };
}

/**
 * source.answer(answers)  gives the `reply` to the last answer. At the end it may add the `solution` and a `remark`.
 * source.hint()           is told before a hint is shown. Without it there are no hints.
 * source.reveal()         gives the `solution`, and perhaps a `remark`. Without it he must go on trying.
 * source.next()           moves on, under `source.nextLabel`, if given, once the puzzle is over
 */
export function Puzzle({ title, sheet, source, aside }) {
  const [state, setState] = useState(() => newTry(sheet));
  const { decision, moves, shown, answers, hints, reply, remark, isRevealed, isAsking } = state;
  const update = (changes) => setState((now) => ({ ...now, ...changes }));
  const isOver = Boolean(isRevealed || (reply && reply.verdict !== "open"));
  const turn = !isOver && !isAsking && shown === moves.length && source.answer ? decision : null;
  const seats = { you: sheet.you, bottom: sheet.you[0] };
  const solution = useMemo(() => solutionOf(state), [reply, isRevealed]);
  const played = useSolution(solution, { ...seats, playsAtOnce: !isRevealed });
  usePace(shown < moves.length, shown, () => update({ shown: shown + 1 }));
  useLayoutEffect(() => startAt(".task"), []);
  useLayoutEffect(() => reveal(".dock", ".task"), [solution]);

  /** Applies the changes that a request brings. Nothing else can be asked while it is on its way. */
  async function request(changes) {
    update({ isAsking: true });
    update({ ...(await changes().catch(showError)), isAsking: false });
  }
  const answer = (number) =>
    request(async () => {
      const given = [...answers, number];
      const said = await source.answer(given);
      const { message, decision: next, moves: more = [] } = said.reply;
      announce(joined([spoken(message), ...more.map((move) => describeMove(move, sheet.board.game))]));
      const table = { moves: [...moves, ...more], shown: shown + Math.min(more.length, 1) };
      return { ...said, ...table, decision: next ?? decision, answers: given, hints: 0 };
    });
  const hint = () =>
    request(async () => {
      await source.hint();
      announce(spoken(decision.hints[hints]));
      return { hints: hints + 1 };
    });
  const showSolution = () => request(async () => ({ ...(state.solution ? {} : await source.reveal()), isRevealed: true }));

  const ending = isOver && !isRevealed && reply.verdict;
  const drawn = tableAt(sheet.board, moves, shown);
  const hands = (shown === moves.length && decision.hands) || drawn.scene.hands;
  const table = () =>
    cardTable({
      ...drawn,
      ...seats,
      scene: { ...drawn.scene, hands, to_play: isOver ? null : drawn.scene.to_play },
      pickable: turn?.cards,
      onPick: (card) => answer(turn.cards.indexOf(card)),
    });
  const primary = (isPrimary) => ({ class: isPrimary && "primary", "data-next": isPrimary, disabled: isAsking });
  const isDone = isOver && ending !== "failed";
  const goesOn = isDone || (isOver && source.reveal);
  const buttons = [
    source.hint && !isOver && button(msg("Hint"), hint, { disabled: !turn || hints === turn.hints.length }),
    source.answer && isOver && button(msg("Try again"), () => setState(newTry(sheet)), primary(!isDone)),
    source.reveal && !isDone && button(msg("Solution"), showSolution, primary(!source.answer)),
    button(goesOn ? (source.nextLabel ?? msg("Go on")) : msg("Skip"), source.next, primary(isDone)),
  ];

  // A lesson, or what he has seen, fills the place above the table, so its task stands below, beside the choices.
  const task = paragraph(sheet.task, "goal");
  const question = sheet.lesson ? passage(sheet.lesson) : task;
  const explained = solution ? passage(solution.text) : ending === "failed" && question;
  const told = isOver
    ? [ending && paragraph(reply.message, ["verdict", ending]), explained]
    : [question, sheet.note && html`<p class="note">${sheet.note}</p>`];
  const choices = decision.choices.map((label, at) =>
    button(prose(label), () => answer(at), { class: "choice", disabled: !turn, "aria-current": at === answers[0] }),
  );
  const toTap = decision.cards.length > 0 && !reply && msg("Tap a card to play it.");
  const tip = source.answer ? toTap : msg("Think first, then see the solution.");
  const asked = [
    sheet.lesson && task,
    !isOver && paragraph(reply?.message),
    paragraph(decision.note ?? (!hints && tip), "tip"),
    paragraph(decision.hints?.[hints - 1], "step-note"),
    choices.length > 0 && html`<div class="choices">${choices}</div>`,
  ];
  const tricks = shown > 0 && sheet.level && trickList({ board: sheet.board, moves: moves.slice(0, shown) });
  const facts = [decision.facts?.map((text) => paragraph(text)), tricks && panel(msg("Tricks"), tricks)];
  // An exchange's choices stay in sight, because the solution names them by their numbers.
  const offered = sheet.board.game.soloist && decision.choices.map((label) => paragraph(label));
  return layout({
    kind: ["puzzle", isOver && "ended"],
    lead: taskPanel(html`<div class="title"><h2>${title}</h2>${soft(subtitle(sheet))}</div>`, told),
    table: played.table ?? table(),
    dock: dock(buttons, solution ? played.controls : asked),
    stage: [paragraph(remark, "soft"), solution ? [offered, played.more] : facts],
    aside,
  });
}
