// The first step: a deal that is tapped into the hands, typed, or dealt at random.

import { ask } from "api";
import { cardName, dotted, PACK, sorted, toggled } from "cards";
import { button, dock, fields, foldout, layout, link, menu, panel, textField } from "controls";
import { contractMenu, example, seatMenu } from "menus";
import { linkTo } from "router";
import { rulesName, rulesOf, start } from "settings";
import { useTyping } from "state";
import { cardTable, packRows, stayingInPack } from "table";
import { capital, msg, SEATS, seatName } from "text";
import { announce, html } from "ui";

const HAND_SIZE = 12;
const NO_HANDS = { first: [], second: [], dealer: [] };
/** A game that has no call, and so is legal under all the usual rules. */
const EXAMPLE = {
  deal: "32K764.Q4.3Q.32 J5.32KJ6.J74.KQ AQ.A5.2A65.AJ65",
  discard: "HQ H4 DK C4",
  play: "S2 S5 SQ S3 SJ SA SK D4 C5 H7 HK HA D2 DQ DJ H5 C7 H2 H3 CA S4 HJ CJ S6 CQ C6 C2 S7 H6 D5 D3 D7 D6 C3 CK DA",
};

/** Returns the state of an empty table, if that is all that the address asks for. */
export function blankDeal(address) {
  if (Object.keys(address).some((key) => !["pack", "lang"].includes(key))) return null;
  return { address: { step: "deal", rules: rulesName(address) }, hands: NO_HANDS };
}

/** Returns the seat that gets the next card: the chosen one until its hand is full, and then the next. */
const seatToDeal = (hands, chosen) => [chosen, ...SEATS].find((seat) => hands[seat]?.length < HAND_SIZE);

function withHands(now, hands, keys) {
  const deal = Object.values(hands).flat().length ? Object.values(hands).map(dotted).join(" ") : "";
  return { address: { ...now.address, ...keys, deal }, hands, earlier: now };
}

/** Other cards make another game, of which only the rules and the lines already played are kept. */
function withNewDeal(now, hands) {
  const { step, rules, contract, lines, "house-rules": house } = now.address;
  return { ...withHands({ address: { step, rules, contract, lines, "house-rules": house } }, hands), earlier: now };
}

/** Deals a card from the pack, or takes it back from its hand. */
function withCard(now, card) {
  const holder = SEATS.find((seat) => now.hands[seat].includes(card));
  const to = holder ?? seatToDeal(now.hands, now.address.to);
  if (!to) return null;
  const values = { card: cardName(card), seat: seatName(to) };
  announce(holder ? msg("The {card} is back in the pack.", values) : msg("The {card} goes to {seat}.", values));
  const hands = { ...now.hands, [to]: sorted(toggled(now.hands[to], card, HAND_SIZE)) };
  return withHands(now, hands, { to: seatToDeal(hands, to) });
}

export function Editor({ state, update, set, bar }) {
  const { address, hands } = state;
  const held = Object.values(hands).flat();
  // A full hand may be chosen too, so that a card can be taken back from it.
  const to = seatToDeal(hands) && (address.to ?? seatToDeal(hands));
  const left = PACK.filter((card) => !held.includes(card));
  const options = {
    game: { soloist: address.soloist ?? SEATS[0], ...rulesOf(address) },
    scene: { hands, to_play: to },
    turn: msg("being dealt"),
    pickable: to ? PACK : held,
    onPick: (card) => stayingInPack(() => update((now) => withCard(now, card))),
  };
  const solve = () => set({ step: "exchange", to: null }, { push: true });
  const random = () => update(async (now) => withNewDeal(now, await ask("random", {})));
  const exampleGame = linkTo("explore", { ...EXAMPLE, rules: address.rules, step: "review" });
  const buttons = [
    button(msg("Random deal"), random, { class: !address.deal && "primary" }),
    address.deal
      ? button(msg("Clear"), () => update((now) => withNewDeal(now, NO_HANDS)))
      : link(msg("See an example"), exampleGame),
    address.deal && button(msg("Solve this deal"), solve, { class: "primary" }),
  ];
  const seats = SEATS.map((seat) => {
    const choose = () => update((now) => ({ ...now, address: { ...now.address, to: seat } }));
    const label = `${capital(seatName(seat))} · ${hands[seat].length}`;
    return button(label, choose, { "aria-pressed": String(seat === to) });
  });
  const comment = address.deal
    ? html`<div class="targets" role="group" aria-label=${msg("Deal to")}>${seats}</div>`
    : html`<p>${msg("See what any deal is worth with best play. Tap the cards to deal them.")}</p>`;
  return layout({
    kind: "editor entering",
    lead: bar,
    table: cardTable({ ...options, ...(to ? { middle: packRows(left, options) } : { stock: left }) }),
    dock: dock(buttons, comment),
    aside: html`<${Form} state=${state} set=${set} solve=${solve} />`,
  });
}

function Form({ state: { address, typed, fault }, set, solve }) {
  const [text, onType] = useTyping(typed ?? address.deal, (deal) => set({ deal, to: null }, { typed: deal }));
  function onKeyDown(event) {
    // Enter starts the next hand's line until there are three, and then solves the deal.
    if (event.key !== "Enter" || event.shiftKey || event.target.value.split(".").length < 10) return;
    event.preventDefault();
    solve();
  }
  const box = { rows: 3, placeholder: example().deal, autocapitalize: "characters", onKeyDown };
  const number = (label, key) =>
    html`<label>${label}<input inputmode="numeric" defaultValue=${address[key]} key=${address[key]}
      onChange=${({ target }) => set({ [key]: target.value })} /></label>`;
  // A record may bring house rules of its own, which stay on the menu until others are chosen.
  const ownRules = address["house-rules"] ? [address.rules] : [];
  const offered = start.offered.rules.map((name) => [name, capital(start.rules[name].label)]);
  const chooseRules = (rules) => set({ rules, "house-rules": null, contract: null });
  const chooseLeader = ({ leader }) => set({ leader: leader === SEATS[0] ? null : leader });
  const inThirds = rulesOf(address).unit === "third";
  const guide = fault ? capital(fault) : msg("Type each hand as its four suits between dots.");
  return [
    panel(
      msg("The game"),
      fields(
        menu(msg("Rules"), [...ownRules, ...offered], address.rules, chooseRules),
        seatMenu(msg("Soloist"), "soloist", address, set),
        contractMenu(address.contract ? { ...address, rules: "terziglio" } : address, set),
      ),
      foldout(
        msg("An ending (fewer than twelve cards each)"),
        address.leader || address.taken || address["discard-points"],
        fields(
          number(inThirds ? msg("Soloist's thirds so far") : msg("Soloist's points so far"), "taken"),
          number(inThirds ? msg("Thirds in the discard") : msg("Points in the discard"), "discard-points"),
          seatMenu(msg("Leader"), "leader", address, chooseLeader),
        ),
      ),
    ),
    panel(
      msg("Or type the deal"),
      textField(msg("The hands of first, second and dealer"), text, onType, box),
      html`<p class=${fault ? "fault" : "soft"} role="status">${guide}</p>`,
    ),
  ];
}
