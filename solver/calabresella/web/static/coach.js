// The coach: what the player's choices have cost, and his costliest leaks.

import { useReply } from "api";
import { drawBlocks } from "blocks";
import { paragraph, prose } from "cards";
import { button, fields, foldout, layout, link, menu, panel, row, soft } from "controls";
import { inBase64, opener, small } from "files";
import { linkTo } from "router";
import { msg } from "text";
import { html, useEffect, useState } from "ui";

const bar = ([deals, length, loss]) => html`<dt>${deals}</dt><dd><i style=${{ "--length": length }} />${loss}</dd>`;

const chart = (bars) =>
  panel(msg("Your loss a deal, from the first deals to the latest"), html`<dl class="trend">${bars.map(bar)}</dl>`);

function leak({ text, chapter, errors }, place) {
  const games = errors.map(
    ({ text, number, link }) =>
      html`<li><a href=${linkTo(...link)}>${msg("Deal {number}", { number })}</a>: ${prose(text)}</li>`,
  );
  return html`<div class="leak">
    <h3>${text}</h3>
    ${foldout(msg("Where it happened"), place === 0, html`<ul>${games}</ul>`)}
    ${link(msg("Study this in the course"), linkTo("learn", chapter))}
  </div>`;
}

const report = ({ blocks, trend, leaks }) => [
  panel(msg("Your choices"), drawBlocks(blocks)),
  trend.length > 1 && chart(trend),
  panel(
    msg("Your costliest leaks"),
    leaks.length ? leaks.map(leak) : soft(msg("No clear error was found that cost you anything.")),
  ),
];

export default function Coach() {
  const [question, setQuestion] = useState({});
  const { reply, latest, error } = useReply("coach", question);
  // Python judges a few games at a time, so the page asks again until it has the reports.
  useEffect(() => {
    if (reply?.games) setQuestion({ ...question, done: reply.done });
  }, [reply]);
  const { reports, faults = [], players, player } = reply ?? {};
  const open = async (file) => setQuestion({ file: await inBase64(small(file)) });
  const progress = html`<progress max=${latest?.games} value=${latest?.done} aria-label=${msg("Reviewing")} />`;
  const nothing = panel(
    msg("No games yet"),
    soft(msg("Finish a deal against the bots, or open a file of your games.")),
  );
  return layout({
    stage: reports ? (reports.length ? reports.map(report) : nothing) : !error && panel(msg("Reviewing"), progress),
    aside: panel(
      msg("Your games"),
      soft(msg("The coach judges each of your choices by what you could see. Your clear errors come back as puzzles.")),
      row(
        link(msg("Play a match"), linkTo("match")),
        link(msg("Practise your errors"), linkTo("train", { kind: "deck" })),
      ),
      row(opener(msg("Open a file"), open), question.file && button(msg("Back to my matches"), () => setQuestion({}))),
      question.file &&
        players &&
        fields(menu(msg("Player"), players, player, (player) => setQuestion({ file: question.file, player }))),
      faults.map((fault) => paragraph(fault, "fault")),
    ),
  });
}
