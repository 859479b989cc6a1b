// Step 2: the best exchange for each call, and the player's own.

import { atStep, dealOf, exchangeOf } from "address";
import { ask } from "api";
import { cardName, chip, chips, prose, spoken } from "cards";
import { announce, button, capital, controls, count, el, headings, layout, panel, redraw } from "dom";
import { cancelSearch, runSearch, searchFor } from "search";
import { cardTable, exchangeTags } from "table";

const DISCARDS = 4;

export async function loadExchange(address, { go, signal }) {
  const state = await ask("exchange", exchangeOf(address), signal);
  const withChoice = (step, { call, give, discard = [] }) =>
    atStep(step, { ...address, call, give, discard: discard.join(" "), play: null });
  const actions = {
    choose: (choice) => go(withChoice("exchange", choice)),
    play: (choice) => go(withChoice("play", choice)),
  };
  const search = searchFor(dealOf(address));
  const [best, own] = [el("div", { class: "column" }), el("div", { class: "column" })];
  let drawn;
  search.onChange = () => {
    // Progress alone must not replace a button that is being pressed.
    const news = JSON.stringify([search.running, search.choices]);
    if (news !== drawn) {
      redraw(best, bestPanel(search, state, actions));
      redraw(own, ownPanel(search, state, actions));
    }
    drawn = news;
    best.querySelector("progress")?.setAttribute("value", search.done);
    if (search.proved) announce(spoken(`Best: ${search.choices[0].words}. ${search.choices[0].result}`));
  };
  search.onChange();
  return {
    content: layout(tableWithCalls(state, actions), [best, own]),
    open: { deal: atStep("deal", address), play: state.own && withChoice("play", state.own) },
  };
}

function tableWithCalls(state, { choose }) {
  const { board, call, give, discard, must_give } = state;
  const toggled = (card) =>
    discard.includes(card) ? discard.filter((other) => other !== card) : [...discard, card];
  const pickable = discard.length < DISCARDS ? state.pickable : discard;
  const table = cardTable({
    game: board.game,
    scene: board.start,
    stock: board.stock,
    tags: exchangeTags(state),
    pickable: pickable.filter((card) => state.pickable.includes(card)),
    picked: must_give ? undefined : discard,
    onPick: (card) => choose(must_give ? { call, give: card } : { call, give, discard: toggled(card) }),
  });
  const calls = [null, ...state.calls].map((card) =>
    button(card ? chip(card) : state.no_call, () => choose({ call: card }), {
      "data-key": `call ${card}`,
      "aria-label": card && `Call the ${cardName(card)}`,
      "aria-pressed": String(card === call),
    }),
  );
  const prompt = el("p", { class: "prompt", role: "status" }, instruction(state));
  return [table, prompt, state.calls.length > 0 && controls("Call", calls)];
}

function instruction({ must_give, calls, call, discard, pickable }) {
  if (must_give) return ["Click the card to give for ", chip(call), "."];
  if (!pickable.length) return "There is no exchange in this contract.";
  const left = DISCARDS - discard.length;
  if (left === 0) return "Click a card marked “out” to take it back.";
  if (discard.length) return `Click ${count(left, "more card")} to discard.`;
  const first = calls.length && !call ? "choose the call, then " : "";
  return `To make your own exchange, ${first}click four cards of the hand and the stock to discard.`;
}

const outcome = (choice) =>
  el("div", { class: "figure" }, el("b", {}, choice.points), el("p", {}, choice.result));

const steps = (choice) => el("p", {}, prose(`${capital(choice.words)}.`));

function bestPanel(search, state, { choose, play }) {
  const [best] = search.choices;
  const isOnlyChoice = !state.own || !state.pickable.length;
  const playBest = { class: isOnlyChoice && "primary", "data-next": true };
  return panel(
    search.proved ? "The best exchange" : "The best so far",
    el("p", { class: "soft" }, capital(state.rules)),
    best && [outcome(best), steps(best)],
    searchStatus(search),
    search.choices.length > 1 && byCall(search.choices, state.board.game, choose),
    best && button("Play this exchange", () => play(best), playBest),
  );
}

function searchStatus({ running, proved, choices }) {
  if (proved) return null;
  const line = (...parts) => el("div", { class: "searching" }, parts);
  if (running) {
    return line(el("progress", { max: 1, "aria-label": "Search" }), button("Cancel", cancelSearch));
  }
  const remark = choices.length ? "Stopped: this is not proved best." : "The search was stopped.";
  return line(el("p", { class: "soft" }, remark), button("Search again", runSearch));
}

function byCall(choices, { unit }, choose) {
  const rows = choices.map((choice) => {
    const call = choice.call ? `calling the ${cardName(choice.call)}` : "no call";
    const label = `${count(choice.points, unit)}: show the best exchange with ${call}`;
    const show = { "data-key": call, "aria-label": label };
    return el(
      "tr",
      {},
      el("td", {}, choice.call ? chip(choice.call) : "none"),
      el("td", {}, choice.give && chip(choice.give)),
      el("td", {}, chips(choice.discard)),
      el("td", {}, button(choice.points, () => choose(choice), show)),
    );
  });
  const head = headings("Call", "Give", "Discard", `${capital(unit)}s`);
  return el("div", { class: "calls" }, el("table", {}, head, el("tbody", {}, rows)));
}

function ownPanel(search, { own, pickable, board }, { choose, play }) {
  if (!pickable.length) return null;
  if (!own) return button("Play the hands as they stand", () => play({}), { class: "quiet" });
  return panel(
    "Your exchange",
    outcome(own),
    steps(own),
    el("p", { class: "cost", role: "status" }, cost(own, search, board.game)),
    el(
      "div",
      { class: "row" },
      button("Play your exchange", () => play(own), { class: "primary" }),
      button("Start again", () => choose({})),
    ),
  );
}

function cost(own, { choices: [best], proved }, { unit }) {
  const lost = best ? best.points - own.points : 0;
  if (lost > 0) return `It costs ${proved ? "" : "at least "}${count(lost, unit)} against the best.`;
  if (!proved) return "Its cost is not known until the search is done.";
  if (own.payment < best.payment) return "It costs no points, but the best exchange is better paid.";
  return "It costs nothing: no exchange is better.";
}
