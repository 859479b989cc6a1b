// Playing one puzzle. The trainer, the course and the exported page differ in where replies come from.

import { paragraph, passage, prose, spoken } from "cards";
import { button, dock, layout, panel, showError, soft, taskPanel } from "controls";
import { announce, el, pause, reveal, revealAboveDock } from "dom";
import { describeMove, PACE, sceneAfter } from "scene";
import { cardTable } from "table";
import { capital, joined, msg } from "text";
import { trickList } from "tricks";

const SHORT_HAND = 4;
const VERDICTS = {
  open: msg("✓ Right so far: play on"),
  solved: msg("✓ Solved"),
  failed: msg("✗ Not this time"),
  shown: msg("Solution"),
};

export const themeList = ({ themes, theme_names }) =>
  Object.entries(themes).map(([tag, idea]) =>
    soft(el("span", { class: "theme" }, theme_names[tag]), " ", prose(capital(idea)), "."),
  );

export const subtitle = ({ level, rules, id }) =>
  joined([level && msg("Level {level}", { level }), capital(rules), id], " · ");

export class PuzzleView {
  /**
   * source.answer(answers)  gives the `reply` to the last answer, and the next `decision`
   * source.hint()           is told when the learner takes a hint
   * source.giveUp()         is told when he asks for the solution
   * source.leave()          if given, is told when the puzzle is closed
   * source.next()           moves on, under `nextLabel` once the puzzle is over
   * source.remark           is said after the verdict
   * source.mustSolve, source.isExample  put "Try again" or "Show the solution" forward
   * refresh()               must draw the page again
   */
  constructor(title, sheet, source, refresh) {
    Object.assign(this, { title, sheet, source, refresh });
    Object.assign(this, this.atFirst);
  }

  get atFirst() {
    const { board, decision } = this.sheet;
    return { board, decision, answers: [], moves: [], shown: 0, hints: 0, reply: null, run: {} };
  }

  close() {
    this.run = null;
    this.source.leave?.();
  }

  /** Changes the puzzle's state, and stops any cards that the page was still playing by itself. */
  set(changes) {
    Object.assign(this, changes, { run: {} });
    this.refresh();
  }

  restart() {
    this.set(this.atFirst);
    reveal(".table", this.decision.choices.length ? ".task" : ".table");
  }

  async answer(number) {
    const [asked, answers] = [this.decision, [...this.answers, number]];
    this.set({ decision: null });
    const { run } = this;
    try {
      const { reply, decision } = await this.source.answer(answers);
      if (run !== this.run) return;
      await this.playOut(reply, answers, decision);
    } catch (error) {
      if (run === this.run) this.set({ decision: asked });
      showError(error);
    }
  }

  async showSolution() {
    this.source.giveUp();
    Object.assign(this, this.atFirst);
    await this.playOut({ ...this.sheet.solution, verdict: "shown" }, [], null);
  }

  /** Shows a reply, and plays its cards one by one. `decision` is the learner's next, if he has one. */
  async playOut(reply, answers, decision) {
    const moves = [...this.moves, ...reply.moves];
    const told = reply.moves.map((move) => describeMove(move, this.board.game));
    announce(joined([spoken(reply.message), ...told]));
    const shown = Math.min(this.shown + 1, moves.length);
    this.set({ reply, answers, decision, moves, shown, board: reply.board ?? this.board, hints: 0 });
    reveal(".dock", ".table");
    while (this.shown < this.moves.length) {
      const { run } = this;
      await pause(PACE);
      if (run !== this.run) return;
      this.set({ shown: this.shown + 1 });
    }
  }

  hint() {
    announce(spoken(this.decision.hints[this.hints]));
    this.source.hint();
    this.set({ hints: this.hints + 1 });
    revealAboveDock();
  }

  get isOver() {
    return Boolean(this.reply) && this.reply.verdict !== "open";
  }

  /** The decision that the learner must make now. There is none while cards are still being played. */
  get turn() {
    return this.shown === this.moves.length ? this.decision : null;
  }

  draw(...aside) {
    return layout({
      kind: "puzzle",
      lead: this.task(),
      stage: [this.table(), this.dock(), this.isOver && this.sheet.explanation && this.explanation()],
      aside: [this.notes(), aside],
    });
  }

  table() {
    const { board, turn } = this;
    const scene = sceneAfter(board.start, this.moves.slice(0, this.shown));
    return cardTable({
      game: board.game,
      scene: { ...scene, hands: turn?.hands ?? scene.hands },
      stock: board.stock,
      bottom: this.sheet.bottom,
      isShort: Object.values(board.start.hands).every((hand) => hand.length <= SHORT_HAND),
      pickable: turn?.cards,
      onPick: (card) => this.answer(turn.cards.indexOf(card)),
    });
  }

  dock() {
    const { turn, source, isOver, reply, hints } = this;
    const isStuck = isOver && source.mustSolve && reply.verdict === "failed";
    const isDone = isOver && !isStuck;
    const next = isDone ? (source.nextLabel ?? msg("Next puzzle")) : msg("Skip");
    const buttons = [
      !source.mustSolve &&
        button(msg("Hint"), () => this.hint(), { disabled: !turn || hints === turn.hints.length }),
      isOver || source.mustSolve
        ? button(msg("Try again"), () => this.restart(), {
            disabled: !isOver,
            class: isStuck && "primary",
            "data-next": isStuck,
          })
        : button(msg("Show the solution"), () => this.showSolution(), {
            class: source.isExample && "primary",
          }),
      button(next, source.next, { class: isDone && "primary", "data-next": isDone }),
    ].filter(Boolean);
    if (turn && hints) return dock(buttons, this.hintAt(hints - 1), "hinted");
    const verdict = reply && [
      el("h2", {}, VERDICTS[reply.verdict]),
      paragraph(reply.message),
      isOver && paragraph(source.remark, "soft"),
    ];
    const unplaced = paragraph(turn?.either);
    return dock(buttons, (verdict || unplaced) && [verdict, unplaced], reply?.verdict);
  }

  hintAt(at) {
    return el(
      "p",
      { class: "hint" },
      el("b", {}, msg("Hint {number}.", { number: at + 1 })),
      " ",
      prose(this.turn.hints[at]),
    );
  }

  /** Draws the task. An exchange's choices stay after the verdict, because it names them by number. */
  task() {
    const { sheet, turn } = this;
    const choices = sheet.decision.choices.map((label, at) =>
      button([el("b", {}, at + 1), el("span", {}, prose(label))], () => this.answer(at), {
        class: "choice",
        "data-key": `choice ${at}`,
        "aria-current": at === this.answers[0] && "true",
        disabled: !turn,
      }),
    );
    return taskPanel(
      el("div", { class: "title" }, el("h2", {}, this.title), soft(subtitle(sheet))),
      paragraph(sheet.lesson, "lesson"),
      paragraph(sheet.task, "goal"),
      sheet.note && el("p", { class: "note" }, sheet.note),
      choices,
    );
  }

  notes() {
    const { turn, board, moves, shown, isOver } = this;
    const earlierHints = turn?.hints.slice(0, Math.max(this.hints - 1, 0)).map((_, at) => this.hintAt(at));
    const facts = turn?.standing && [paragraph(turn.standing), paragraph(joined(turn.inferences ?? []))];
    const onJump = (number) => {
      this.set({ shown: number });
      reveal(".table");
    };
    const tricks = trickList({
      board,
      moves: isOver ? moves : moves.slice(0, shown),
      played: moves.length,
      shown,
      onJump: isOver && onJump,
    });
    return [
      (facts || earlierHints?.length > 0) && el("section", { class: "standing panel" }, facts, earlierHints),
      shown > 0 && panel(msg("Tricks"), tricks),
    ];
  }

  /** Explains why the learner's card failed or, without such a reason, gives the puzzle's explanation. */
  explanation() {
    const { caution, terms = [] } = this.sheet;
    const { reason, explanation = this.sheet.explanation } = this.reply;
    const title = reason
      ? msg("Why it fails")
      : this.answers.length > 1
        ? msg("The idea, from the first card")
        : msg("The idea");
    const meanings = (reason ? [] : terms).map((text) => paragraph(text, "soft"));
    return panel(
      title,
      passage(reason ?? explanation),
      paragraph(caution, "caution"),
      themeList(this.sheet),
      meanings,
    );
  }
}
