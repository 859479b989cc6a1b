// A set of puzzles on paper: the worked examples and the diagrams, and then the solutions on their own pages.

import { chips, ofSuit, PACK, paragraph, passage, prose, together } from "cards";
import { subtitle } from "puzzle";
import { tableAt } from "solution";
import { cardTable } from "table";
import { joined, msg } from "text";
import { html } from "ui";

export function worksheet({ introduction, is_key }, items) {
  const solved = items.filter(({ solution, is_example }) => solution && !is_example);
  const questions = html`<section>
    ${introduction && passage(introduction)}
    <p class="order">${msg("The order of the cards in each suit, from high to low:")} ${chips(ofSuit(PACK, "S"))}</p>
    ${items.map(problem)}
  </section>`;
  const solutions = solved.map(({ title, solution }) => html`<article class="solution"><h3>${title}</h3>${told(solution)}</article>`);
  return html`<div class="worksheet">
    ${!is_key && questions}
    ${solved.length > 0 && html`<section class="solutions"><h2>${msg("Solutions")}</h2>${solutions}</section>`}
  </div>`;
}

function problem({ title, sheet, solution, is_example }) {
  const { board, moves = [], you, decision, task, note } = sheet;
  // An arrow is drawn from where the cards lie on the screen, so paper has none.
  const marks = is_example ? solution.lines[0].marks?.map((mark) => ({ ...mark, to: null })) : undefined;
  return html`<article class="problem">
    <div class="column">
      <h2>${title}</h2>
      <p class="soft">${subtitle(sheet)}</p>
      ${paragraph(joined([sheet.lesson, task, ...(decision.facts ?? []), decision.note]))}
      ${moves.length > 0 && html`<p>${msg("Played so far:")} ${lineOfPlay(moves)}</p>`}
      ${note && html`<p class="note">${note}</p>`}
      ${decision.choices.map((label) => paragraph(label, "offered"))}
      ${!is_example && html`<p class="blank">${msg("Answer")}</p>`}
    </div>
    ${cardTable({ ...tableAt(board, moves, moves.length), marks, you })}
    ${is_example && html`<div class="solution">${told(solution)}</div>`}
  </article>`;
}

/** Draws a line of play for print, in such a way that it breaks only between tricks. */
function lineOfPlay(moves) {
  const tricks = [[]];
  for (const { card, winner, to_play } of moves) {
    tricks.at(-1).push(card);
    if (winner && to_play) tricks.push([]);
  }
  return tricks.map((cards, at) => [at > 0 && "\u00a0· ", together(cards)]);
}

function told({ text, lines }) {
  const played = lines.filter(({ moves, first = 0 }) => moves.length > first);
  return [passage(text), played.map(({ label, moves }) => html`<p class="line"><b>${prose(label)}</b> ${lineOfPlay(moves)}</p>`)];
}
