// Step 2: the best exchange for each call, and the player's own.

import { cardsOf, dealOf, exchangeOf, keyOf, ownLine } from "address";
import { ask, remembered } from "api";
import { cardName, chip, chips, paragraph, sorted, spoken, symbols, toggled } from "cards";
import { button, dock, figure, grid, layout, panel, row, soft } from "controls";
import { announce, el } from "dom";
import { searchFor } from "search";
import { cardTable, exchangeTags } from "table";
import { amount, capital, joined, msg, msg_in, plural } from "text";

const DISCARDS = 4;

const lastPlay = remembered("play", {}, "sessionStorage");

function keyOfExchange(address) {
  const discard = sorted(cardsOf(address.discard)).join(" ");
  return keyOf(exchangeOf({ ...address, call: address.give && address.call, discard }));
}

const isUntouched = ({ call, discard }) => !call && !discard.length;

/** Returns the address with another exchange. The play is dropped, and returns if its exchange does. */
function withChoice(address, step, { call, give, discard = [] }) {
  const { play, at, line, ...unplayed } = address;
  if (play) lastPlay.set({ key: keyOfExchange(address), play, at, line });
  const chosen = { ...unplayed, step, call, give, discard: discard.join(" ") };
  const { key, ...kept } = lastPlay.get();
  return key === keyOfExchange(chosen) ? { ...chosen, ...kept } : chosen;
}

export async function loadExchange(address, { go, refresh, signal }) {
  const state = await ask("exchange", exchangeOf(address), { signal });
  const actions = {
    choose: (choice) =>
      go(withChoice(address, "exchange", choice), { remember: "replaceState", reveals: true }),
    play: (choice) => go(withChoice(address, "play", choice)),
  };
  const search = searchFor("search", dealOf(address), () => {
    const [best] = search.reply?.choices ?? [];
    if (best)
      announce(spoken(msg("Best: {exchange}. {result}", { exchange: best.words, result: best.result })));
    refresh();
  });
  const played = state.own ? withChoice(address, "play", state.own) : address.play && address;
  return {
    // The buttons for the call must be in view, even if a small phone then hides the foot of the table.
    focus: [".dock", ".table", ...(isUntouched(state) ? [".calling"] : [])],
    draw() {
      const found = { choices: [], proved: false, ...(search.reply ?? search.progress) };
      return layout({
        stage: [calls(state, actions), table(state, actions), prompt(search, found, state, actions)],
        aside: [bestPanel(search, found, state, actions), ownPanel(found, state, actions)],
      });
    },
    open: () => ({ deal: address, play: played, review: played && ownLine(played) }),
  };
}

function table(state, { choose }) {
  const { board, call, give, discard, must_give } = state;
  const pickable = discard.length < DISCARDS ? state.pickable : discard;
  return cardTable({
    game: board.game,
    scene: board.start,
    stock: board.stock,
    tags: exchangeTags(state),
    pickable: pickable.filter((card) => state.pickable.includes(card)),
    picked: must_give ? undefined : discard,
    onPick: (card) =>
      choose(must_give ? { call, give: card } : { call, give, discard: toggled(discard, card, DISCARDS) }),
  });
}

function calls({ calls, call, no_call, may_trade_nothing }, { choose }) {
  const buttons = (may_trade_nothing ? [null, ...calls] : calls).map((card) =>
    button(card ? chip(card) : no_call, () => choose({ call: card }), {
      "data-key": `call ${card}`,
      "aria-label": card && msg("Call the {card}", { card: cardName(card) }),
      "aria-pressed": String(card === call),
    }),
  );
  return calls.length > 0 && el("div", { class: "calling row centred" }, msg("Call"), buttons);
}

function prompt(search, found, state, { play }) {
  const [{ own, pickable, board }, [best]] = [state, found.choices];
  const isOwn = own && pickable.length > 0;
  const buttons = [
    button(found.proved ? msg("Play the best exchange") : msg("Play the best so far"), () => play(best), {
      class: !isOwn && "primary",
      disabled: !best,
    }),
    button(msg("Play your exchange"), () => play(own), { class: isOwn && "primary", disabled: !isOwn }),
  ];
  const text = isOwn ? joined([own.result, cost(own, found, board.game)]) : instruction(state);
  const status = el("div", { role: "status" }, paragraph(text));
  const answer = isUntouched(state) && paragraph(standing(search, found, board.game), "answer");
  return dock(buttons, [answer, status]);
}

/** Returns a line on how the search stands. A phone needs it, since the search's panel is out of view. */
function standing(search, { proved, choices: [best], done = 0, waiting }, game) {
  if (proved) return msg("The best exchange makes {amount}.", { amount: amount(best.points, game) });
  if (!search.running) return null;
  if (waiting) return msg("Waiting for another search to finish.");
  return msg("Looking for the best exchange: {percent}%", { percent: Math.floor(100 * done) });
}

function instruction({ must_give, calls, call, discard, pickable }) {
  if (must_give) return msg("Click the card to give for {call}.", { call: symbols(call) });
  if (!pickable.length) return msg("There is no exchange in this contract.");
  const left = DISCARDS - discard.length;
  if (discard.length)
    return plural("Click {count} more card to discard.", "Click {count} more cards to discard.", left);
  if (calls.length && !call)
    return msg(
      "To make your own exchange, choose the call, then click four cards of the hand and the stock to discard.",
    );
  return msg("To make your own exchange, click four cards of the hand and the stock to discard.");
}

const outcome = (choice) => [figure(choice.points, choice.result), paragraph(`${capital(choice.words)}.`)];

function bestPanel(search, { choices, proved }, state, { choose }) {
  const [best] = choices;
  return panel(
    proved ? msg("The best exchange") : msg("The best so far"),
    soft(capital(state.rules)),
    search.status(best && msg("Stopped: this is not proved best.")),
    best && outcome(best),
    choices.length > 1 && byCall(choices, state.board.game, choose),
  );
}

function byCall(choices, game, choose) {
  const rows = choices.map((choice) => {
    const { call, give, discard, points } = choice;
    const label = call
      ? msg("{amount}: show the best exchange with calling the {card}", {
          amount: amount(points, game),
          card: cardName(call),
        })
      : msg("{amount}: show the best exchange with no call", { amount: amount(points, game) });
    const show = button(points, () => choose(choice), { "aria-label": label });
    return [call ? chip(call) : msg_in("call", "none"), give && chip(give), chips(discard), show];
  });
  const names = [
    msg("Call"),
    msg("Give"),
    msg("Discard"),
    game.unit === "third" ? msg("Thirds") : msg("Points"),
  ];
  return el("div", { class: "calls" }, grid(names, rows));
}

function ownPanel(found, { own, pickable, board }, { choose, play }) {
  if (!pickable.length) return null;
  if (!own) return button(msg("Play the hands as they stand"), () => play({}), { class: "quiet" });
  return panel(
    msg("Your exchange"),
    outcome(own),
    el("p", { class: "cost" }, cost(own, found, board.game)),
    soft(msg("Click a card marked “out” to take it back.")),
    row(button(msg("Start again"), () => choose({}))),
  );
}

function cost(own, { choices: [best], proved }, game) {
  const lost = { amount: amount(best?.points - own.points, game) };
  if (best?.points > own.points && best.payment >= own.payment) {
    return proved
      ? msg("It costs {amount} against the best.", lost)
      : msg("It costs at least {amount} against the best.", lost);
  }
  if (!proved) return msg("Its cost is not known until the search is done.");
  if (own.payment < best.payment) return msg("It costs no points, but the best exchange is better paid.");
  return msg("It costs nothing: no exchange is better.");
}
