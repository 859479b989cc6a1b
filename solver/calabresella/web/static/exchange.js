// The second step: the best exchange for each call, and the player's own.

import { useReply, useSearch } from "api";
import { cardName, chip, chips, paragraph, spoken, symbols, toggled } from "cards";
import { button, dock, figure, grid, layout, panel, searchStatus, soft } from "controls";
import { only } from "state";
import { cardTable, exchangeTags } from "table";
import { amount, capital, joined, msg, msg_in, plural, unitName } from "text";
import { announce, h, useEffect } from "ui";

const DISCARDS = 4;
const DEAL_KEYS = ["deal", "rules", "house-rules", "contract", "soloist", "players"];
const NO_PLAY = { play: null, at: null };

/** Returns the keys of an exchange. Python goes on with the line that was played after it, if there is one. */
const keysOf = ({ call = null, give = null, discard = [] }) => ({ ...NO_PLAY, call, give, discard: discard.join(" ") });

/** Returns the exchange after a tap, which calls, gives or discards a card, or takes that back. */
function afterTap({ exchange, calls, must_give, pickable }, card) {
  const { call, give, discard } = exchange;
  if (card === give) return { call };
  if (pickable.includes(card))
    return must_give ? { call, give: card } : { call, give, discard: toggled(discard, card, DISCARDS) };
  return calls.includes(card) && { call: card === call ? null : card };
}

export function Exchange({ state, send, set, bar, lines }) {
  const { board, exchange, pickable } = state;
  const isOwn = exchange.discard.length === DISCARDS && pickable.length > 0 && !state.fault;
  const search = useSearch("search", only(state.game, DEAL_KEYS));
  const { reply: own } = useReply("position", isOwn ? { ...state.game, play: "" } : null);
  const { choices = [], proved, done = 0 } = search.reply ?? search.progress;
  const [best] = choices;
  useEffect(() => {
    if (proved) announce(spoken(msg("Best: {exchange}. {result}", { exchange: best.words, result: best.result })));
  }, [proved]);
  const choose = (choice) => set(keysOf(choice));
  const play = (keys) => set({ ...keys, step: "play" }, { push: true });
  const onPick = (card) =>
    send((now) => {
      const tapped = now.exchange && afterTap(now, card);
      return tapped && { keys: keysOf(tapped) };
    });
  const table = cardTable({
    game: { ...board.game, players: state.players },
    scene: board.start,
    you: state.address.seat,
    stock: board.stock,
    tags: exchangeTags(exchange),
    pickable: [...pickable, ...state.calls, exchange.give],
    picked: state.must_give ? undefined : exchange.discard,
    onPick,
  });
  const buttons = [
    button(proved ? msg("Play the best exchange") : msg("Play the best so far"), () => play(keysOf(best)), {
      class: !isOwn && "primary",
      disabled: !best,
    }),
    button(msg("Play your exchange"), () => play({}), { class: isOwn && "primary", disabled: !isOwn }),
  ];
  const verdict = own && joined([own.result, cost(own, best, proved, board.game)]);
  // On a phone the search's panel is out of view, so the comment says how the search stands.
  const standing = proved
    ? msg("The best exchange makes {amount}.", { amount: amount(best.points, board.game) })
    : search.running && msg("Looking for the best exchange: {percent}%", { percent: Math.floor(100 * done) });
  const status = h("div", { role: "status" }, paragraph(verdict || instruction(state)));
  const found = panel(
    proved ? msg("The best exchange") : msg("The best so far"),
    soft(capital(state.rules)),
    searchStatus(search, best && msg("Stopped: this is not proved best.")),
    best && [figure(best.points, best.result), paragraph(`${capital(best.words)}.`)],
    choices.length > 1 && byCall(choices, board.game, choose),
  );
  const asDealt =
    pickable.length > 0 && button(msg("Play the hands as they stand"), () => play(keysOf({})), { class: "quiet" });
  const docked = dock(buttons, [status, paragraph(standing, "answer")]);
  return layout({ kind: "exchange", lead: bar, table, dock: docked, aside: [found, lines, asDealt] });
}

function instruction({ must_give, exchange: { call, discard }, calls, pickable, fault }) {
  if (fault) return capital(fault);
  if (!pickable.length) return msg("There is no exchange in this contract.");
  if (discard.length === DISCARDS) return msg("Solving…");
  if (must_give) return msg("Tap the card to give for {call}. Another tap takes it back.", { call: symbols(call) });
  if (calls.length && !call && !discard.length)
    return msg("To make your own exchange, tap an ally's card to call it, or four cards to discard.");
  return plural("Tap {count} card to discard.", "Tap {count} cards to discard.", DISCARDS - discard.length);
}

function byCall(choices, game, choose) {
  const rows = choices.map((choice) => {
    const { call, give, discard, points } = choice;
    const values = { amount: amount(points, game), card: call && cardName(call) };
    const label = call
      ? msg("{amount}: show the best exchange with calling the {card}", values)
      : msg("{amount}: show the best exchange with no call", values);
    const show = button(points, () => choose(choice), { "aria-label": label });
    return [call ? chip(call) : msg_in("call", "none"), give && chip(give), chips(discard), show];
  });
  const names = [msg("Call"), msg("Give"), msg("Discard"), unitName(game)];
  return h("div", { class: "calls" }, grid(names, rows));
}

function cost(own, best, proved, game) {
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
