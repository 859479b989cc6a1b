// The explorer's steps, and the tree of the lines that have been played.

import { prose } from "cards";
import { button, panel, row, soft } from "controls";
import { blankDeal, Editor } from "editor";
import { Exchange } from "exchange";
import { Play } from "play";
import { Par, ReviewStep } from "review_step";
import { useGame } from "state";
import { msg, plural } from "text";
import { h, html, useLayoutEffect } from "ui";

const steps = () => ({
  deal: [msg("Deal"), Editor],
  exchange: [msg("Exchange"), Exchange],
  play: [msg("Play"), Play],
  review: [msg("Review"), ReviewStep],
  par: [msg("Par"), Par],
});

export default function Explorer({ address }) {
  const game = useGame("explore", address, blankDeal(address));
  const step = game.state?.address.step;
  useLayoutEffect(() => scrollTo(0, 0), [step]);
  return step && h(steps()[step][1], { ...game, bar: stepBar(game), lines: linesPanel(game) });
}

function stepBar({ state, set, undoButton }) {
  const { address } = state;
  const buttons = Object.entries(steps()).map(([step, [label]]) => {
    const isOpen = state.steps ? state.steps.includes(step) : step === "deal" || address.deal;
    // A review starts from its beginning, and every other step stays at the card on the table.
    const open = () => set({ step, ...(step === "review" && { at: null }) }, { push: true });
    return button(label, open, { "aria-current": step === address.step && "step", disabled: !isOpen });
  });
  return html`<nav class="tabs" aria-label=${msg("Steps")}>${buttons}${undoButton()}</nav>`;
}

function linesPanel({ state: { lines = [], repair }, send, set }) {
  if (!lines.some((line) => !line.is_shown)) return null;
  const items = lines.map(({ path, label, cards, is_shown }) => {
    const words = [h("span", {}, prose(label)), h("small", {}, plural("{count} card", "{count} cards", cards))];
    const show = () => send(() => ({ line: path.at(-1) }), { push: true });
    const style = { "--depth": path.length - 1 };
    return h("li", { style }, button(words, show, { "aria-current": is_shown && "true" }));
  });
  return panel(
    msg("Lines"),
    soft(msg("Every line is kept. The review and the record are those of the line on the table.")),
    html`<ul class="tree links">${items}</ul>`,
    row(
      repair && button(msg("Keep the cards that followed"), () => set({ play: repair, at: null })),
      lines.some((line) => line.is_shown) && button(msg("Delete this line"), () => send(() => ({ delete: true }))),
    ),
  );
}
