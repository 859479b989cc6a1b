// Step 4: the review of the user's line, with par, "could I have known?" and saving.

import { cardsOf, gameOf, link, only } from "address";
import { ask } from "api";
import { drawBlocks } from "blocks";
import { button, layout, panel, row, soft } from "controls";
import { el, reveal, setAddress } from "dom";
import { save } from "files";
import { showing } from "play";
import { ReviewView } from "review";
import { keptSearch, Search, searchFor } from "search";
import { msg } from "text";

const PAR_KEYS = ["deal", "rules", "house-rules", "players"];

export async function loadReview(address, { go, refresh, signal }) {
  const [game, { seat }] = [gameOf(address), address];
  const { is_ending, exchange_known } = await ask("deal", game, { signal });
  const review = searchFor("review", game, () => {
    refresh();
    if (review.reply) reveal(".dock", ".table");
  });
  let hidden = keptSearch("review-hidden", { game, seat }, refresh);
  let [making, saved] = [null, null];
  signal.addEventListener("abort", () => making?.cancel());

  /** Returns the review's view and the step on show. `at` counts cards, and so leaves out the exchange. */
  function current() {
    const view = new ReviewView(hidden?.reply ?? review.reply, jump, tryCards);
    const cards = Number(address.at ?? NaN);
    const isCount = Number.isInteger(cards) && cards >= 0;
    return { view, at: isCount ? Math.min(cards + view.firstCard, view.steps.length) : 0 };
  }

  function jump(at) {
    address = { ...address, at: at ? String(at - current().view.firstCard) : null };
    setAddress(link(address));
    refresh();
  }

  const tryCards = (cards) =>
    go({ ...showing(address, cards, { isOwn: !cardsOf(address.play).length }), step: "play" });

  function hiddenPanel() {
    const judge = () => {
      hidden = searchFor("review-hidden", { game, seat }, refresh);
      refresh();
    };
    const conclusions = hidden?.reply?.conclusions.map((text) => el("p", {}, text));
    return panel(
      msg("From their own seats"),
      soft(
        msg("Each choice is judged by what its player had seen. This is an estimate, from sampled layouts."),
      ),
      hidden ? [hidden.status(), conclusions] : row(button(msg("Could I have known?"), judge)),
    );
  }

  /** Draws par. Its search starts here, and so only after the review, which the user wants first. */
  function parPanel() {
    const par = searchFor("par", only(game, PAR_KEYS), refresh);
    const about = exchange_known
      ? msg("Par is the game that the bidding leads to when all three see every card.")
      : msg(
          "The record does not tell the hands as dealt. This is par for the hands as played, with the discard as the stock.",
        );
    return panel(msg("Par"), soft(about), par.status(), drawBlocks(par.reply?.blocks));
  }

  async function make(name, route, question) {
    making = new Search(route, question, refresh);
    saved = msg("Making {name}…", { name });
    refresh();
    await making.finished;
    if (making.reply) save(name, making.reply.text);
    saved = making.reply ? msg("Saved as {name}.", { name }) : msg("Nothing was saved.");
    refresh();
    reveal(".saved");
  }

  function savePanel(report) {
    const drills = { game, seat, judged: Boolean(hidden?.reply) };
    const saver = (label, name, route, question, disabled) =>
      button(label, () => make(name, route, question), { disabled: disabled || making?.running });
    const status = el("p", { class: "soft", role: "status" }, saved);
    return panel(
      msg("Save"),
      row(
        saver(msg("The record"), "game.txt", "record", game),
        saver(msg("A report"), "game.html", "report", report),
        saver(msg("Drills"), "drills.jsonl", "drills", drills, !report.steps.some((step) => step.cost)),
      ),
      el("div", { class: "saved" }, status, making?.running && making.status()),
    );
  }

  return {
    draw() {
      if (!review.reply) return layout({ stage: panel(msg("Reviewing the game"), review.status()) });
      const { view, at } = current();
      const panels = !is_ending && [(game.play || game.discard) && hiddenPanel(), parPanel()];
      return view.draw(at, panels, savePanel(view.report));
    },
    open: () => ({ deal: address, exchange: !is_ending && exchange_known && address, play: address }),
    onKey: (event) => review.reply && current().view.onKey(event, current().at),
  };
}
