// Entering a game as one player saw it: his hand, what he saw of the exchange, and the play.

import { chips, dotted, PACK, sorted } from "cards";
import { button, fields, panel, soft, textField } from "controls";
import { contractMenu, example, rulesMenu, seatMenu } from "menus";
import { sceneAfter } from "scene";
import { rulesOf } from "settings";
import { cardsOf, useTyping } from "state";
import { ownSide, stayingInPack } from "table";
import { capital, msg, msg_in, SEATS, seatName } from "text";
import { trickList } from "tricks";
import { html } from "ui";

/** The name of each part, and the prompt for it. Python says which parts this player saw. */
const parts = () => ({
  hand: [msg("Hand"), msg("Tap your twelve cards, as they were dealt.")],
  call: [msg("Call"), msg("Tap the card that was called.")],
  from: [msg("Answer"), msg("Who had the card that was called?")],
  give: [msg("Give"), msg("Tap the card that was given for it.")],
  "put-out": [msg_in("part", "Put out"), msg("Tap the cards that you put out, then go on.")],
  stock: [msg("Stock"), msg("Tap the four cards of the stock.")],
  take: [msg("Taken"), msg("Tap the cards that the soloist took from the stock, then go on.")],
  discard: [msg("Discard"), msg("Tap the four cards that were left out of the play.")],
  play: [msg("Play")],
});

const wordOf = (pick) =>
  SEATS.includes(pick) ? capital(seatName(pick)) : { none: msg("No call"), stock: msg("The stock") }[pick];

/** Returns the table at the card that is being entered or corrected, once the play can begin. */
export const sceneOf = ({ board, moves, at }) => board && sceneAfter(board.start, moves.slice(0, at));

export function promptOf(state) {
  const [{ part, at, moves, problem, address }, scene] = [state, sceneOf(state)];
  if (part !== "play") return parts()[part][1];
  if (problem && (!scene || at === moves.length)) return capital(problem);
  if (!scene.to_play) return msg("All 36 cards are in.");
  const values = { trick: Math.floor(at / 3) + 1, seat: seatName(scene.to_play) };
  if (at < moves.length) return msg("Trick {trick}: tap the card that {seat} really played.", values);
  return scene.to_play === address.seat
    ? msg("Trick {trick}: tap your own card.", values)
    : msg("Trick {trick}: tap the card that {seat} played.", values);
}

/** Draws a button for each part, and tints those that are whole. */
export function partBar({ state, set }) {
  const buttons = Object.entries(state.parts).map(([part, isWhole]) => {
    const attributes = { class: isWhole && "whole", "aria-current": part === state.part && "step" };
    return button(parts()[part][0], () => set({ part }), attributes);
  });
  return buttons.length > 1 && html`<nav class="tabs" aria-label=${msg("Steps")}>${buttons}</nav>`;
}

/** Returns Undo, and what the part in hand needs besides its cards: its words, or "Go on". */
export function partButtons({ state, send, set, undoButton }) {
  const { address, part, offered, at, moves } = state;
  const words = offered
    .filter(wordOf)
    .map((pick) =>
      button(wordOf(pick), () => send(() => ({ pick })), { "aria-pressed": String(address[part] === pick) }),
    );
  const goesOn = part === "play" ? at < moves?.length : address.part && state.parts[part];
  return [undoButton(), words, goesOn && button(msg("Go on"), () => set({ part: null, at: null }))];
}

export function seatTable({ state, send }) {
  const [{ address, part }, scene] = [state, sceneOf(state)];
  const hand = scene ? (scene.isOver ? [] : scene.hands[address.seat]) : sorted(cardsOf(address.hand));
  const picks = cardsOf(address[part]);
  const gone = [...hand, ...(scene ? picks.slice(0, state.at) : [])];
  const options = {
    game: { soloist: address.soloist, ...rulesOf(address) },
    scene,
    pickable: state.offered,
    picked: part === "hand" ? undefined : part === "play" ? picks.slice(state.at, state.at + 1) : picks,
    onPick: (pick) => stayingInPack(() => send(() => ({ pick }))),
  };
  const left = PACK.filter((card) => !gone.includes(card));
  return ownSide(address.seat, hand, left, options);
}

/** Draws the play so far. A tap on a card goes to it, so that it can be corrected. */
export function playPanel({ state: { board, moves, at, pending }, set }) {
  if (!moves?.length && !pending?.length) return null;
  const onJump = (number) => set({ at: String(number - 1) });
  return panel(
    msg("Tricks"),
    soft(msg("Tap a card to correct it. The cards after it are kept.")),
    trickList({ board, moves, played: moves.length, shown: at + 1, onJump }),
    pending.length > 0 && soft(msg("Waiting for the correction:"), " ", chips(pending)),
  );
}

/** Draws the menus, the typed hand and what has been entered of the exchange. `children` are more menus. */
export function SeatForm({ state, send, set, children }) {
  const { address, typed, fault, topic } = state;
  const hand = address.hand ? dotted(cardsOf(address.hand)) : "";
  const [text, onType] = useTyping(typed ?? hand, (typed) => send(() => ({ typed }), { typed }));
  const box = { placeholder: example().deal.split(" ")[0], autocapitalize: "characters" };
  const entered = Object.keys(state.parts).filter((part) => address[part] && !["hand", "play"].includes(part));
  return panel(
    msg("What you have seen"),
    fields(
      children,
      rulesMenu(address, set),
      seatMenu(msg("Your seat"), "seat", address, set),
      topic === "card" && seatMenu(msg("Soloist"), "soloist", address, set),
      topic !== "bid" && contractMenu(address, set),
    ),
    textField(msg("Your hand"), text, onType, box),
    html`<p class="fault" role="status">${fault && capital(fault)}</p>`,
    entered.map((part) => soft(parts()[part][0], ": ", wordOf(address[part]) ?? chips(cardsOf(address[part])))),
    address.hand && button(msg("New deal"), () => send(() => ({ typed: "" }))),
  );
}
