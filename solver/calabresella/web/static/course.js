// The course: lessons to play, and then a chapter for each idea. Python stores the learner's place.

import { ask, useReply } from "api";
import { prose } from "cards";
import { closingPage, foldout, link, row, showError } from "controls";
import { Puzzle } from "puzzle";
import { go, linkTo } from "router";
import { msg } from "text";
import { sourceOf } from "trainer";
import { html, useLayoutEffect, useState } from "ui";

export default function Course({ address }) {
  const { reply, latest, error } = useReply("lesson", { step: address.step });
  const [justDone, setJustDone] = useState([]);
  // The address names the step, so that Back and a reload bring the same one.
  useLayoutEffect(() => {
    if (reply?.step) go({ step: reply.step }, { replace: true });
  }, [reply]);
  if (error) return closingPage(msg("Course"), row(link(msg("Go on"), linkTo("learn"), { class: "primary" })));
  if (!latest) return null;

  const { step, sheet, title, next, replies, solution } = latest;
  const aside = contents(latest, new Set([...latest.done, ...justDone]));
  if (!sheet) return next ? afterTheLessons(next, aside) : afterTheCourse(aside);
  function finish() {
    setJustDone((steps) => [...steps, step]);
    ask("lesson-done", { step }, { keepalive: true }).catch(showError);
  }
  async function answer([number]) {
    if (replies[number].verdict === "solved") finish();
    return { reply: replies[number] };
  }
  async function reveal() {
    finish();
    return { solution };
  }
  const judge = replies ? { answer } : solution ? { reveal } : sourceOf({ id: sheet.id }, finish);
  const source = { ...judge, next: () => go({ step: next }) };
  return html`<${Puzzle} key=${step} title=${title} sheet=${sheet} source=${source} aside=${aside} />`;
}

function contents({ chapters, step, sheet, next, replies }, done) {
  const entries = chapters.map(([name, title, steps]) => {
    const isIn = (one) => one?.startsWith(`${name}/`);
    const count = [...done].filter(isIn).length;
    return html`<li>
      <a href=${linkTo("learn", { step: name })} aria-current=${isIn(step) ? "step" : null}>
        <span>${prose(title)}</span><b>${count >= steps ? "✓" : `${count}/${steps}`}</b>
      </a>
    </li>`;
  });
  // The titles use words that are still to be taught, so the list is folded until he knows the rules.
  const isOpen = sheet ? !replies : !next;
  return html`<section class="panel">${foldout(msg("The chapters"), isOpen, html`<ul class="chapters">${entries}</ul>`)}</section>`;
}

function afterTheLessons(next, aside) {
  const match = msg("Now play a match: as many deals as you like against two bots, which are players that the computer moves. You are first, second and dealer in turn, and you can always ask for a hint.");
  const later = msg("The chapters that follow teach you to play well, one idea at a time.");
  const onward = row(
    link(msg("Play a match"), linkTo("match", { strength: "beginner" }), { class: "primary" }),
    link(msg("Go on with the course"), linkTo("learn", { step: next })),
  );
  return closingPage(msg("You know the rules"), [html`<p>${match}</p>`, html`<p>${later}</p>`, onward], aside);
}

function afterTheCourse(aside) {
  const onward = row(link(msg("Go on to the puzzles"), linkTo("train"), { class: "primary" }));
  return closingPage(msg("You have finished the course"), onward, aside);
}
