// A reviewed game to step through. Each step shows the table before a decision.

import { paragraph, passage, prose, spoken } from "cards";
import { chart } from "chart";
import { button, dock, figure, layout, panel, soft } from "controls";
import { tableAt, useSolution } from "solution";
import { cardTable, exchangeTags, legend, legendEntry, valueTags } from "table";
import { capital, joined, msg, msg_in, seatName } from "text";
import { trickList } from "tricks";
import { announce, h, html, reveal, useEffect, useEvent, useState } from "ui";

function stepsOf({ exchange, steps, played }) {
  const tick = (at) => at % 3 === 0 && { name: at / 3 + 1, span: 3 };
  const cards = steps.map((step, at) => ({ ...step, is_ahead: at >= played, tick: tick(at) }));
  const first = { name: msg_in("the exchange, in one letter", "E"), span: 1 };
  return exchange ? [{ ...exchange.step, tick: first }, ...cards] : cards;
}

const isMarked = (step) => step.is_mistake || step.verdict === "lucky";

/**
 * cards          how many cards have been played on the table, or null for the first step
 * onJump(cards)  moves to another step
 * onTry(cards)   if given, is called with the play up to a card that the user tries instead of the game's
 * lead, first, more  what the page adds above the table, below the result, and below the mistakes
 */
export function Review({ report, cards, onJump, onTry, lead, first, more }) {
  const { board, moves, exchange, played, seat } = report;
  const [steps, exchanges] = [stepsOf(report), exchange ? 1 : 0];
  const at = cards === null ? 0 : Math.min(cards + exchanges, steps.length);
  const step = steps[at] ?? { name: msg("The end"), remark: report.result };
  const [explained, setExplained] = useState(null);
  const solution = useSolution(explained === at ? step.solution : null, { you: seat });
  useEffect(() => announce(spoken(joined([step.name, step.remark], ". "))), [at]);

  const isStep = (number) => number >= 0 && number <= steps.length;
  function jump(number) {
    if (!isStep(number)) return;
    setExplained(null);
    onJump(number < exchanges ? null : number - exchanges);
  }
  /** Goes to a step and scrolls to the table, for a control that may be far from it. */
  function show(number) {
    jump(number);
    reveal(".dock", ".table");
  }
  useEvent("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.defaultPrevented || event.altKey || event.metaKey || event.target.matches("select, input");
    if (by && !isTaken) jump(at + by);
  });

  function table() {
    const common = { game: board.game, you: seat };
    if (at < exchanges) {
      const { start, stock } = exchange.board;
      return cardTable({ ...common, scene: start, stock, tags: exchangeTags(exchange.made) });
    }
    const [before, card] = [moves.slice(0, at - exchanges), moves[at - exchanges]?.card];
    const tags = valueTags(step.values ?? {}, card);
    const onPick = (tried) => (tried === card ? jump(at + 1) : onTry([...before.map((move) => move.card), tried]));
    // The values stand where the marks' words would, so those wait until the lines are shown.
    const marks = step.solution?.lines[0]?.marks?.map((mark) => ({ ...mark, label: null }));
    const pickable = onTry && Object.keys(tags);
    // The last tricks need a smaller table on a phone, which leaves more room for the comment.
    const [drawn, isShort] = [tableAt(board, before, before.length), step.values && moves.length - before.length <= 15];
    return cardTable({ ...common, ...drawn, isShort, tags, marks, pickable, onPick });
  }
  const to = (label, number, more) =>
    button(label, () => jump(number), { "data-repeat": true, disabled: number === at || !isStep(number), ...more });
  const buttons = [
    to(msg("Start"), 0),
    to(msg("Back"), at - 1),
    to(msg("Next"), at + 1, { class: "primary" }),
    to(
      msg("Next mistake"),
      steps.findIndex((one, number) => number > at && isMarked(one)),
    ),
    to(msg("End"), steps.length),
  ];
  const isOpen = explained === at;
  const name = html`<h2>${step.is_mistake && html`<b class="wrong">✗ </b>`}${prose(step.name)}</h2>`;
  const why = step.solution?.lines.length > 0 && button(msg("Show why"), () => setExplained(at));
  const words = step.solution?.text && passage(step.solution.text);
  const docked = isOpen
    ? dock([button(msg("Back to the game"), () => setExplained(null))], [solution.controls, words])
    : dock(buttons, [html`<header>${name}${why}</header>`, words, paragraph(step.remark)], step.is_mistake && "failed");
  const known = step.hidden_remark && panel(msg("Could I have known?"), paragraph(step.hidden_remark));
  const place = { shown: at - exchanges + 1, onJump: (number) => show(number - 1 + exchanges) };
  const tricks = trickList({ board, moves, played, verdicts: report.steps, ...place });
  return layout({
    kind: "review",
    lead,
    table: isOpen ? solution.table : table(),
    dock: docked,
    stage: [isOpen && solution.more, known, legend(board.game, legendEntry("tag chosen", 17, msg("the card played")))],
    aside: [
      summary(report),
      first,
      (played > 0 || exchange) && mistakes(report, steps, at, show, !onTry),
      panel(msg("The value"), chart(steps, at, board.game.target, show), soft(caption(report))),
      more,
      panel(msg("Tricks"), tricks, played < moves.length && soft(msg("Best play is in italics."))),
    ],
  });
}

function summary({ played, moves, points, result, rules, remarks }) {
  const unfinished = played ? msg("With best play to the end") : msg("With best play");
  const notes = soft(prose(joined([`${capital(rules)}.`, ...remarks])));
  return panel(played === moves.length ? msg("The result") : unfinished, figure(points, result), notes);
}

function mistakes({ costs, board, conclusions }, steps, at, show, isSavedFile) {
  if (!steps.some(isMarked)) return panel(msg("Mistakes"), h("p", {}, msg("None was found.")));
  const verdicts = { error: msg("an error"), unlucky: msg("bad luck"), lucky: msg("lucky") };
  const entries = steps.map((step, number) => {
    if (!isMarked(step)) return null;
    const marks = joined([step.is_decisive && msg("lost the game"), verdicts[step.verdict]], ", ");
    const cost = step.cost ? `−${step.cost}` : step.is_mistake && msg("cappotto");
    const label = html`<span>${prose(step.name)} <em>${marks}</em></span><b class="wrong">${cost}</b>`;
    const printed = paragraph(joined([step.remark, step.solution?.text, step.hidden_remark]));
    return h(
      "li",
      {},
      button(label, () => show(number), { "aria-current": number === at && "step" }),
      printed,
    );
  });
  const each = Object.entries(costs).map(([seat, cost]) => `${seatName(seat, board.game)} (${cost})`);
  const total = soft(msg("Cost to their own side: {costs}.", { costs: joined(each, ", ") }));
  const concluded = isSavedFile && conclusions && soft(joined(conclusions));
  return panel(msg("Mistakes"), h("ul", { class: "mistakes links" }, entries), total, concluded);
}

const caption = ({ board: { game }, exchange }) =>
  joined([
    game.unit === "third"
      ? msg("The soloist's final thirds with best play, trick by trick.")
      : msg("The soloist's final points with best play, trick by trick."),
    exchange && msg("E is the exchange."),
    msg("A dot is a mistake."),
    game.target !== null && msg("He needs {target}.", { target: game.target }),
  ]);
