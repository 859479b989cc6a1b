// The last steps: the review of the line on the table, with what can be saved of it, and par.

import { useSearch } from "api";
import { drawBlocks } from "blocks";
import { prose } from "cards";
import { button, foldout, layout, panel, row, searchStatus, soft } from "controls";
import { save } from "files";
import { Review } from "review";
import { only } from "state";
import { msg } from "text";
import { h, html, useEffect, useState } from "ui";

/** Runs a search that has a time limit. If the time runs out, `longer` is a button that allows more. */
function useTimedSearch(route, question) {
  const [seconds, setSeconds] = useState(undefined);
  const search = useSearch(route, question && { ...question, seconds });
  const more = search.reply?.longer;
  const label = more && msg("Search for {seconds} seconds", { seconds: more });
  return { ...search, longer: more && row(button(label, () => setSeconds(more))) };
}

export function ReviewStep({ state, set, jump, bar, lines }) {
  const [{ game, steps }, { seat, at }] = [state, state.address];
  const [judged, setJudged] = useState(false);
  const open = useTimedSearch("review", { game, seat });
  const hidden = useSearch("review", judged ? { game, seat, judged, seconds: open.reply?.seconds } : null);
  const report = hidden.reply ?? open.reply;
  if (!report) return layout({ lead: bar, stage: panel(msg("Reviewing the game"), searchStatus(open)), aside: lines });

  const isWholeDeal = steps.includes("par");
  const ownSeats = panel(
    msg("From their own seats"),
    soft(msg("Each choice is judged by what its player had seen. This is an estimate, from sampled layouts.")),
    judged ? searchStatus(hidden) : row(button(msg("Could I have known?"), () => setJudged(true))),
    report.conclusions?.map((text) => h("p", {}, text)),
  );
  return h(Review, {
    report,
    cards: at ? Number(at) : null,
    onJump: (cards) => jump(() => cards),
    onTry: (cards) => set({ play: cards.join(" "), at: null, step: "play" }, { push: true }),
    lead: bar,
    first: [open.longer, isWholeDeal && h(ParPanel, { state, isBrief: true })],
    more: [
      isWholeDeal && (game.play || game.discard) && ownSeats,
      lines,
      h(SavePanel, { game, report, drills: { game, seat, judged: Boolean(hidden.reply) } }),
    ],
  });
}

export const Par = ({ state, bar }) => layout({ kind: "par", lead: bar, stage: h(ParPanel, { state }) });

function ParPanel({ state, isBrief }) {
  const par = useTimedSearch("par", { game: only(state.game, ["deal", "rules", "house-rules", "players"]) });
  const blocks = par.reply?.blocks ?? [];
  const isVerdict = (block) => block.kind === "verdict";
  const about = state.steps.includes("exchange")
    ? msg("Par is the game that the bidding leads to when all three see every card.")
    : msg(
        "The record does not tell the hands as dealt. This is par for the hands as played, with the discard as the stock.",
      );
  const details = [soft(about), drawBlocks(blocks.filter((block) => !isVerdict(block)))];
  const title = prose(blocks.find(isVerdict)?.text ?? msg("Par"));
  const shown = isBrief ? foldout(msg("Each seat as soloist"), false, details) : details;
  return panel(title, searchStatus(par), par.longer, shown);
}

function SavePanel({ game, report, drills }) {
  const [{ name, route, question }, setFile] = useState({});
  const [saved, setSaved] = useState(null);
  const making = useSearch(route, question);
  useEffect(() => {
    if (!making.reply) return;
    save(name, making.reply.text);
    setSaved(msg("Saved as {name}.", { name }));
    setFile({});
  }, [making.reply]);
  const saver = (label, name, route, question, disabled) =>
    button(label, () => setFile({ name, route, question }), { disabled: disabled || making.running });
  return panel(
    msg("Save"),
    row(
      saver(msg("The record"), "game.txt", "record", game),
      saver(msg("A report"), "game.html", "report", report),
      saver(msg("Drills"), "drills.jsonl", "drills", drills, !report.steps.some((step) => step.cost)),
    ),
    question
      ? searchStatus(making, making.fault ?? msg("Nothing was saved."))
      : html`<p class="soft" role="status">${saved}</p>`,
  );
}
