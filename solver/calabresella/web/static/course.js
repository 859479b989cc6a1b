// The course: lessons to play, and then a chapter for each theme. Python stores the learner's place.

import { link, linkTo, readAddress } from "address";
import { ask } from "api";
import { prose } from "cards";
import { button, clearError, closingPage, panel, showError } from "controls";
import { el, redraw, setAddress, startAt } from "dom";
import { packMenu } from "menus";
import { PuzzleView } from "puzzle";
import { msg } from "text";
import { askLatest, followAddress, tryAt } from "tries";

let [view, chapters] = [null, []];

async function show({ step }, remember) {
  const lesson = await askLatest("lesson", { step });
  if (!lesson) return;
  setAddress(link({ pack: readAddress().pack, step: lesson.step }), remember);
  clearError();
  view?.close();
  chapters = lesson.chapters;
  const chapter = chapters.find(({ place }) => place);
  const sheet = { ...lesson.sheet, lesson: lesson.text };
  const title = chapter && msg("{title} ({place} of {steps})", chapter);
  view = chapter && new PuzzleView(title, sheet, sourceOf(lesson), draw);
  draw();
  startAt(".task");
}

const open = (step) => show({ step }, "pushState").catch(showError);

/** Returns the source of a lesson's replies. In an example, seeing the solution has no penalty. */
function sourceOf({ kind, step, next, sheet }) {
  const sources = {
    practice: () => tryAt(sheet.id, draw),
    example: () => ({
      answer: (answers) => ask("example", { id: sheet.id, answers }),
      hint() {},
      giveUp() {},
      isExample: true,
    }),
    exercise: () => ({ answer: ([answer]) => ask("lesson-answer", { step, answer }), mustSolve: true }),
  };
  async function goOn() {
    if (view.isOver && kind !== "exercise") await ask("lesson-done", { step });
    await show({ step: next }, "pushState");
  }
  return Object.assign(sources[kind](), { next: () => goOn().catch(showError), nextLabel: msg("Go on") });
}

function contents() {
  const entries = chapters.map(({ name, title, steps, done, place }) => {
    const mark = el("b", {}, done === steps ? "✓" : `${done}/${steps}`);
    const current = { "data-key": name, "aria-current": place && "step" };
    const entry = button([el("span", {}, prose(title)), mark], () => open(name), current);
    return el("li", {}, entry);
  });
  return panel(msg("The chapters"), el("ul", { class: "chapters links" }, entries), packMenu());
}

function closingWord() {
  const onward = el("a", { href: linkTo("train", {}) }, msg("Go on to the puzzles"));
  return closingPage(msg("You have finished the course"), el("p", {}, onward), contents());
}

const draw = () => redraw(view ? view.draw(contents()) : closingWord());

addEventListener("pagehide", () => view?.source.leave?.());
followAddress(show);
