// A reviewed game to step through. Each step shows the table before a decision.

import { paragraph, passage, prose, spoken } from "cards";
import { chart } from "chart";
import { button, dock, figure, layout, panel, soft } from "controls";
import { announce, el, reveal, revealAboveDock } from "dom";
import { sceneAfter } from "scene";
import { cardTable, exchangeTags, legend, legendEntry, valueTags } from "table";
import { capital, joined, msg, msg_in, seatName } from "text";
import { trickList } from "tricks";

const VERDICTS = { error: msg("an error"), unlucky: msg("bad luck"), lucky: msg("lucky") };

export class ReviewView {
  /**
   * onJump(step)  must note the step and draw the page again
   * onTry(cards)  if given, is called with the play up to a card that the user tries instead of the game's
   */
  constructor(report, onJump, onTry) {
    Object.assign(this, { report, onJump, onTry, firstCard: report.exchange ? 1 : 0 });
    const tick = { name: msg_in("the exchange, in one letter", "E"), middle: 0.5 };
    this.steps = [
      ...(report.exchange ? [{ ...report.exchange.step, tick }] : []),
      ...report.steps.map((step, at) => ({
        ...step,
        is_ahead: at >= report.played,
        tick: at % 3 === 0 && { name: at / 3 + 1, middle: 1.5 },
      })),
    ];
    this.marked = this.steps.flatMap((step, at) => (step.is_mistake || step.verdict === "lucky" ? [at] : []));
  }

  jump(at) {
    if (at < 0 || at > this.steps.length) return;
    this.onJump(at);
    const { name, remark } = this.step(at);
    announce(spoken(joined([name, remark], ". ")));
  }

  /** Goes to a step and scrolls to the table, for a control that may be far from it. */
  show(at) {
    this.jump(at);
    reveal(".dock", ".table");
  }

  onKey(event, at) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken =
      event.defaultPrevented || event.altKey || event.metaKey || event.target.matches("select, input");
    if (step && !isTaken) this.jump(at + step);
  }

  step(at) {
    return this.steps[at] ?? { name: msg("The end"), remark: this.report.result };
  }

  draw(at, ...more) {
    const { game } = this.report.board;
    const key = legend(game, legendEntry("tag chosen", 17, msg("the card played")));
    return layout({
      stage: [this.table(at), this.dock(at), this.reason(at), key, this.course(at)],
      aside: [this.summary(), this.mistakes(at), more, this.tricks(at)],
    });
  }

  table(at) {
    const { board, exchange, moves } = this.report;
    if (at < this.firstCard) {
      const { start, stock } = exchange.board;
      return cardTable({ game: board.game, scene: start, stock, tags: exchangeTags(exchange.made) });
    }
    const [before, played] = [moves.slice(0, at - this.firstCard), moves[at - this.firstCard]?.card];
    const tags = valueTags(this.steps[at]?.values ?? {}, played);
    const onPick = (card) =>
      card === played ? this.jump(at + 1) : this.onTry([...before.map((move) => move.card), card]);
    const pickable = this.onTry ? Object.keys(tags) : [];
    return cardTable({ game: board.game, scene: sceneAfter(board.start, before), tags, pickable, onPick });
  }

  dock(at) {
    const [step, end] = [this.step(at), this.steps.length];
    const mistake = this.marked.find((number) => number > at);
    // These buttons must stay under the pointer, so they scroll less than `show` does.
    const stepTo = (number) => {
      this.jump(number);
      revealAboveDock();
    };
    const to = (label, number, more) => {
      const disabled = number === at || !(number >= 0 && number <= end);
      return button(label, () => stepTo(number), { "data-repeat": true, disabled, ...more });
    };
    const buttons = [
      to(msg("Start"), 0),
      to(msg("Back"), at - 1),
      to(msg("Next"), at + 1, { class: "primary" }),
      to(msg("Next mistake"), mistake),
      to(msg("End"), end),
    ];
    const name = el("h2", {}, step.is_mistake && el("b", { class: "wrong" }, "✗ "), prose(step.name));
    return dock(buttons, [name, paragraph(step.remark)], step.is_mistake && "failed");
  }

  reason(at) {
    const { reason, hidden_remark } = this.step(at);
    const parts = [
      reason && panel(msg("Why"), passage(reason)),
      hidden_remark && panel(msg("Could I have known?"), paragraph(hidden_remark)),
    ];
    return (reason || hidden_remark) && el("div", { class: "reasons column screen-only" }, parts);
  }

  summary() {
    const { played, moves, points, result, rules, remarks } = this.report;
    const unfinished = played ? msg("With best play to the end") : msg("With best play");
    const notes = soft(prose(joined([`${capital(rules)}.`, ...remarks])));
    return panel(played === moves.length ? msg("The result") : unfinished, figure(points, result), notes);
  }

  mistakes(at) {
    const { played, exchange, costs, board } = this.report;
    if (!played && !exchange) return null;
    if (!this.marked.length) return panel(msg("Mistakes"), el("p", {}, msg("None was found.")));
    const entries = this.marked.map((number) => {
      const step = this.steps[number];
      const marks = joined([step.is_decisive && msg("lost the game"), VERDICTS[step.verdict]], ", ");
      const name = el("span", {}, prose(step.name), marks && [" ", el("em", {}, marks)]);
      const cost = step.cost ? `−${step.cost}` : step.is_mistake && msg("cappotto");
      const current = { "data-key": `mistake ${number}`, "aria-current": number === at && "step" };
      const link = button([name, el("b", { class: "wrong" }, cost)], () => this.show(number), current);
      return el("li", {}, link, paragraph(joined([step.remark, step.reason, step.hidden_remark])));
    });
    const each = Object.entries(costs).map(([seat, cost]) => `${seatName(seat, board.game)} ${cost}`);
    const total = soft(msg("Cost to their own side: {costs}.", { costs: joined(each, ", ") }));
    const concluded = !this.onTry && this.report.conclusions && soft(joined(this.report.conclusions));
    return panel(msg("Mistakes"), el("ul", { class: "mistakes links" }, entries), total, concluded);
  }

  course(at) {
    const { target, unit } = this.report.board.game;
    const caption = joined([
      unit === "third"
        ? msg("The soloist's final thirds with best play, trick by trick.")
        : msg("The soloist's final points with best play, trick by trick."),
      this.firstCard && msg("E is the exchange."),
      this.steps.some((step) => step.is_mistake) && msg("A dot is a mistake."),
      target !== null && msg("He needs {target}.", { target }),
    ]);
    return panel(
      msg("The value"),
      chart(this.steps, at, target, (number) => this.show(number)),
      soft(caption),
    );
  }

  tricks(at) {
    const { board, moves, played, steps } = this.report;
    const onJump = (number) => this.show(number - 1 + this.firstCard);
    const list = trickList({ board, moves, played, shown: at - this.firstCard + 1, verdicts: steps, onJump });
    return panel(msg("Tricks"), list, played < moves.length && soft(msg("Best play is in italics.")));
  }
}
