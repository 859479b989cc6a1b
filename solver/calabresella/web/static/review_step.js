// Step 4: the review of the user's line, with par, "could I have known?" and saving.

import { cardsOf, dealOf, gameOf, keyOf, link, only } from "address";
import { ask } from "api";
import { drawBlocks } from "blocks";
import { button, layout, panel, row, soft } from "controls";
import { el, reveal, setAddress } from "dom";
import { save } from "files";
import { showing } from "play";
import { ReviewView } from "review";
import { latestSearch, Search } from "search";
import { msg } from "text";

const [reviews, pars, hiddenReviews] = ["review", "par", "review-hidden"].map(latestSearch);
export const reviewSearches = [reviews, pars, hiddenReviews];

export async function loadReview(address, context) {
  const facts = await ask("deal", gameOf(address), { signal: context.signal });
  return new ReviewStep(address, facts, context);
}

class ReviewStep {
  constructor(address, facts, { go, refresh, signal }) {
    Object.assign(this, { address, facts, go, refresh, game: gameOf(address) });
    this.key = keyOf({ ...this.game, seat: address.seat });
    this.review = reviews.for(this.game, this.key, () => {
      refresh();
      if (this.review?.reply) reveal(".dock", ".table");
    });
    this.hidden = hiddenReviews.held(this.key, refresh);
    signal.addEventListener("abort", () => this.making?.cancel());
  }

  /** The search for par. It starts only after the review, which the user wants first. */
  get par() {
    const deal = only({ ...dealOf(this.game), players: this.game.players }, [
      "deal",
      "rules",
      "house-rules",
      "players",
    ]);
    return !this.facts.is_ending && this.review.reply && pars.for(deal, keyOf(deal), this.refresh);
  }

  get view() {
    const report = this.hidden?.reply ?? this.review.reply;
    if (report && report !== this.shown?.report) {
      const onTry = (card, after) =>
        this.tryCards([...report.moves.slice(0, after).map((move) => move.card), card]);
      this.shown = new ReviewView(report, (at) => this.jump(at), onTry);
    }
    return this.shown;
  }

  /** The step on show. The address counts cards played, so it does not count the exchange as a step. */
  get at() {
    const { firstCard, steps } = this.view;
    const cards = Number(this.address.at ?? NaN);
    return Number.isInteger(cards) && cards >= 0 ? Math.min(cards + firstCard, steps.length) : 0;
  }

  jump(at) {
    this.address = { ...this.address, at: at ? String(at - this.view.firstCard) : null };
    setAddress(link(this.address));
    this.refresh();
  }

  tryCards(cards) {
    this.go({ ...showing(this.address, cards, { isOwn: !cardsOf(this.address.play).length }), step: "play" });
  }

  onKey(event) {
    this.view?.onKey(event, this.at);
  }

  open() {
    const { address, facts } = this;
    return { deal: address, exchange: !facts.is_ending && facts.exchange_known && address, play: address };
  }

  draw() {
    if (!this.view) return layout({ stage: panel(msg("Reviewing the game"), this.review.status()) });
    return this.view.draw(this.at, this.hiddenPanel(), this.parPanel(), this.saving());
  }

  hiddenPanel() {
    if (this.facts.is_ending || !(this.game.play || this.game.discard)) return null;
    const { hidden, game, address } = this;
    const judge = () => {
      this.hidden = hiddenReviews.for({ game, seat: address.seat }, this.key, this.refresh);
      this.refresh();
    };
    const about = soft(
      msg("Each choice is judged by what its player had seen. This is an estimate, from sampled layouts."),
    );
    const conclusions = hidden?.reply?.conclusions.map((text) => el("p", {}, text));
    return panel(
      msg("From their own seats"),
      about,
      hidden ? [hidden.status(), conclusions] : row(button(msg("Could I have known?"), judge)),
    );
  }

  parPanel() {
    const { par } = this;
    if (!par) return null;
    const about = this.facts.exchange_known
      ? msg("Par is the game that the bidding leads to when all three see every card.")
      : msg(
          "The record does not tell the hands as dealt. This is par for the hands as played, with the discard as the stock.",
        );
    return panel(msg("Par"), soft(about), par.status(), drawBlocks(par.reply?.blocks));
  }

  saving() {
    const { game, view } = this;
    const { steps } = view.report;
    const drills = { game, seat: this.address.seat, judged: Boolean(this.hidden?.reply) };
    const saver = (label, name, route, question, disabled) =>
      button(label, () => this.make(name, route, question), { disabled: disabled || this.making?.running });
    return panel(
      msg("Save"),
      row(
        saver(msg("The record"), "game.txt", "record", game),
        saver(msg("A report"), "game.html", "report", view.report),
        saver(msg("Drills"), "drills.jsonl", "drills", drills, !steps.some((step) => step.cost)),
      ),
      el(
        "div",
        { class: "saved" },
        el("p", { class: "soft", role: "status" }, this.saved),
        this.making?.running && this.making.status(),
      ),
    );
  }

  async make(name, route, question) {
    this.making = new Search(route, question, this.refresh);
    this.saved = msg("Making {name}…", { name });
    this.refresh();
    await this.making.finished;
    const file = this.making.reply;
    if (file) save(name, file.text);
    this.saved = file ? msg("Saved as {name}.", { name }) : msg("Nothing was saved.");
    this.refresh();
    reveal(".saved");
  }
}
