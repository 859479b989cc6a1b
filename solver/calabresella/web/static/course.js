// The course: lessons to play, and then a chapter for each theme. Python stores the learner's place.

import { link, linkTo, readAddress } from "address";
import { ask, showOpeningError } from "api";
import { prose } from "cards";
import { button, clearError, layout, panel, showError } from "controls";
import { el, redraw, setAddress, startAt } from "dom";
import { packMenu } from "menus";
import { PuzzleView } from "puzzle";
import { msg } from "text";
import { flush, tryAt } from "tries";

let [view, chapters, asking] = [null, [], null];

async function show(step, remember) {
  const own = (asking = {});
  await flush();
  const lesson = await ask("lesson", { step });
  if (own !== asking) return;
  setAddress(link({ pack: readAddress().pack, step: lesson.step }), remember);
  clearError();
  view?.close();
  view?.source.leave?.();
  chapters = lesson.chapters;
  const chapter = chapters.find(({ place }) => place);
  view =
    chapter &&
    new PuzzleView(
      msg("{title} ({place} of {steps})", chapter),
      { ...lesson.sheet, lesson: lesson.text },
      sourceOf(lesson),
      draw,
    );
  draw();
  startAt(".task");
}

const open = (step) => show(step, "pushState").catch(showError);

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
    await show(next, "pushState");
  }
  return Object.assign(sources[kind](), { next: () => goOn().catch(showError), nextLabel: msg("Go on") });
}

function contents() {
  const entries = chapters.map(({ name, title, steps, done, place }) => {
    const mark = el("b", {}, done === steps ? "✓" : `${done}/${steps}`);
    return el(
      "li",
      {},
      button([el("span", {}, prose(title)), mark], () => open(name), {
        "data-key": name,
        "aria-current": place && "step",
      }),
    );
  });
  return panel(msg("The chapters"), el("ul", { class: "chapters" }, entries), packMenu());
}

function closingWord() {
  const onward = el("a", { href: linkTo("train", {}) }, msg("Go on to the puzzles"));
  const word = el(
    "section",
    { class: "task panel", tabindex: -1 },
    el("h2", {}, msg("You have finished the course")),
    el("p", {}, onward),
  );
  return layout({ stage: word, aside: contents() });
}

function draw() {
  redraw(view ? view.draw(contents()) : closingWord());
}

const showAddress = () =>
  show(readAddress().step, "replaceState").catch(async (error) => {
    await show(null, "replaceState").catch(() => {});
    showError(error);
  });

addEventListener("popstate", showAddress);
addEventListener("pagehide", () => view?.source.leave?.());
showAddress().then(showOpeningError);
