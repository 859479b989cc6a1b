// Entering a game as one player saw it: his hand, what he saw of the exchange, and the play.

import { cardsOf, keyOf, link, only, readAddress } from "address";
import { ask } from "api";
import { cardName, chips, dotted, PACK, sorted, toggled } from "cards";
import { button, clearError, fields, menu, showError, soft, textField, toCards } from "controls";
import { announce, el, reveal, setAddress } from "dom";
import { contractMenu, example, packMenu, rulesMenu, rulesName, rulesOf, seatMenu } from "menus";
import { sceneAfter } from "scene";
import { ownSide, stayingInPack } from "table";
import { capital, msg, msg_in, seatName, SEATS } from "text";

const PARTS = {
  hand: { size: 12, label: msg("Hand"), prompt: msg("Click your twelve cards, as they were dealt.") },
  call: {
    size: 1,
    label: msg("Call"),
    prompt: msg("Click the card that was called, or go on if there was none."),
  },
  give: { size: 1, label: msg("Give"), prompt: msg("Click the card that was given for it.") },
  "put-out": {
    size: 4,
    label: msg_in("part", "Put out"),
    prompt: msg("Click the cards that you put out, then go on."),
  },
  stock: { size: 4, label: msg("Stock"), prompt: msg("Click the four cards of the stock.") },
  take: {
    size: 4,
    label: msg("Taken"),
    prompt: msg("Click the cards that the soloist took from the stock, then go on."),
  },
  discard: {
    size: 4,
    label: msg("Discard"),
    prompt: msg("Click the four cards that were left out of the play."),
  },
  play: { size: 36, label: msg("Play") },
};

const GAME_KEYS = ["rules", "contract", "seat", "soloist", "from"];

/** Returns the seat that an address means, which may be spelt as on the command line ("2", "Dealer"). */
const seatNamed = (text) =>
  SEATS.find((seat) => seat === text?.toLowerCase()) ?? SEATS[Number(text) - 1] ?? SEATS[0];

export class SeatEntry {
  /** `topic()` says how far the form goes: "bid", "exchange" or "card". The URL holds all that is entered. */
  constructor(refresh, topic = () => "card") {
    Object.assign(this, { refresh, topic, address: readAddress(), seen: null, pickable: { hand: PACK } });
    for (const key of ["seat", "soloist"]) this.address[key] = seatNamed(this.address[key]);
    for (const part of Object.keys(PARTS))
      this.address[part] = this.cards(part)
        .filter((card) => PACK.includes(card))
        .join(" ");
    this.typed = this.address.hand && dotted(this.cards("hand"));
    this.part = this.address.play && topic() === "card" ? "play" : "hand";
    this.askForm();
  }

  cards(part) {
    return cardsOf(this.address[part]);
  }

  get soloist() {
    return this.topic() === "exchange" ? this.address.seat : this.address.soloist;
  }

  /** The names of the parts that this player could have seen. Python says which they are. */
  get parts() {
    return Object.keys(this.pickable);
  }

  get question() {
    const { address, parts } = this;
    const contract = this.topic() !== "bid" && rulesOf(address).has_contracts && address.contract;
    const from = parts.includes("call") && address.call && address.from;
    return only({ ...address, rules: rulesName(address.rules), contract, from }, [...GAME_KEYS, ...parts]);
  }

  get isAtLastPart() {
    return this.part === this.parts.at(-1);
  }

  get showsPlay() {
    return this.part === "play" && this.cards("hand").length > 0;
  }

  get hasHand() {
    return this.cards("hand").length === PARTS.hand.size;
  }

  set(changes) {
    Object.assign(this.address, changes);
    setAddress(link(this.address));
    clearError();
    this.askForm();
    this.refresh();
  }

  /** Asks which parts to show now, and which cards may be picked for each. The latest reply wins. */
  askForm() {
    const { rules, contract, seat, soloist, from } = this.address;
    const [hand, stock, [call], [give]] = ["hand", "stock", "call", "give"].map((part) => this.cards(part));
    const entered = { contract: contract || null, seat, soloist, from, hand, call, give, stock };
    const asking = ask("form", { topic: this.topic(), rules: rulesName(rules), ...entered })
      .then((form) => {
        if (asking !== this.asking) return this.asking;
        [this.pickable, this.address.from, this.asking] = [form.parts, form.from, null];
        if (form.from !== (from ?? null)) setAddress(link(this.address));
        return this.choose(this.parts.includes(this.part) ? this.part : "hand");
      })
      .catch(showError);
    this.asking = asking;
  }

  choose(part) {
    this.part = part;
    if (!this.showsPlay) this.seen = null;
    this.refresh();
    const isStale = this.showsPlay && !this.asking && this.seen?.key !== keyOf(this.question);
    if (isStale) this.askPlay().catch(showError);
  }

  /** Asks Python for the table after `play`, and keeps that play only if it could have happened. */
  async askPlay(play = this.address.play) {
    const own = (this.latestPlay = {});
    const seen = await ask("seen", { ...this.question, play: play || undefined });
    if (own !== this.latestPlay || !this.showsPlay) return;
    this.address.play = play;
    this.seen = { ...seen, key: keyOf(this.question) };
    setAddress(link(this.address));
    clearError();
    stayingInPack(this.refresh);
    announce(this.prompt);
    reveal(".table");
  }

  /** Runs a change after those before it, so that quick clicks are neither lost nor misplaced. */
  inTurn(change) {
    this.changes = (this.changes ?? Promise.resolve()).then(change).catch(showError);
  }

  async pick(card) {
    const { part } = this;
    const [held, { size }] = [this.cards(part), PARTS[part]];
    if (part === "play") return this.askPlay([...held, card].join(" "));
    const cards = toggled(held, card, size);
    if (part === "hand") Object.assign(this, { typed: cards.length ? dotted(cards) : "", parse_error: null });
    stayingInPack(() => this.set({ [part]: cards.join(" ") }));
    announce(cardName(card));
    return cards.length === size && this.goOn();
  }

  async goOn() {
    await this.asking;
    if (!this.isAtLastPart) this.turnTo(this.parts[this.parts.indexOf(this.part) + 1]);
  }

  turnTo(part) {
    this.choose(part);
    announce(this.prompt);
    reveal(".table");
  }

  async undo() {
    const held = this.cards(this.part);
    if (this.part !== "play") return held.length && this.pick(held.at(-1));
    const play = held.slice(0, -1).join(" ");
    return this.seen ? this.askPlay(play) : this.set({ play });
  }

  async type(text) {
    this.typed = text;
    const { hand, parse_error } = await ask("parse-hand", { deal: text });
    if (text !== this.typed) return;
    const count = hand.length;
    this.parse_error =
      parse_error ?? (count > PARTS.hand.size && msg("These are {count} cards, not 12.", { count }));
    this.set({ hand: hand.join(" ") });
  }

  get scene() {
    return this.part === "play" && this.seen && sceneAfter(this.seen.board.start, this.seen.moves);
  }

  get prompt() {
    const { scene, part, address } = this;
    if (part === "hand" && this.hasHand) return msg("That is your whole hand. Go on.");
    if (part !== "play") return PARTS[part].prompt;
    if (!scene) return msg("The play begins once the hand and the exchange are whole.");
    if (!scene.to_play) return msg("All 36 cards are in.");
    const values = { trick: Math.floor(this.seen.moves.length / 3) + 1, seat: seatName(scene.to_play) };
    return scene.to_play === address.seat
      ? msg("Trick {trick}: click your own card.", values)
      : msg("Trick {trick}: click the card that {seat} played.", values);
  }

  /** Draws the prompt. On a phone the cards lie below the form, so the first prompt links to them. */
  comment(text = this.prompt) {
    return el("p", {}, text, " ", !this.address.hand && toCards());
  }

  buttons() {
    return [
      button(msg("Undo"), () => this.inTurn(() => this.undo()), {
        disabled: !this.cards(this.part).length,
        "data-repeat": true,
      }),
      this.parts.length > 1 && button(msg("Go on"), () => this.goOn(), { disabled: this.isAtLastPart }),
    ].filter(Boolean);
  }

  targets() {
    const buttons = this.parts.map((part) =>
      button(PARTS[part].label, () => this.turnTo(part), { "aria-pressed": String(part === this.part) }),
    );
    return buttons.length > 1 && el("div", { class: "targets row centred" }, buttons);
  }

  table() {
    const { scene, part, address } = this;
    const game = { soloist: address.soloist, ...rulesOf(address) };
    const hand = scene ? (scene.isOver ? [] : scene.hands[address.seat]) : sorted(this.cards("hand"));
    const gone = [...hand, ...(scene ? this.cards("play") : [])];
    const options = {
      game,
      scene,
      pickable: (part === "play" ? this.seen?.playable : this.pickable[part]) ?? [],
      picked: part === "hand" || part === "play" ? undefined : this.cards(part),
      onPick: (card) => this.inTurn(() => this.pick(card)),
    };
    const left = PACK.filter((card) => !gone.includes(card));
    return ownSide(address.seat, hand, left, options);
  }

  fields(...more) {
    const [{ address, parts }, set] = [this, (changes) => this.set(changes)];
    const box = { placeholder: example.deal.split(" ")[0], autocapitalize: "characters" };
    const suppliers = [
      ["", msg("not known")],
      ...SEATS.filter((seat) => seat !== this.soloist).map((seat) => [seat, seatName(seat)]),
      ["stock", msg("nobody: it was in the stock")],
    ];
    const entered = parts.filter((part) => address[part] && !["hand", "play"].includes(part));
    return [
      textField(msg("Your hand"), this.typed, (text) => this.type(text).catch(showError), box),
      el("p", { class: "fault", role: "status" }, this.parse_error && capital(this.parse_error)),
      fields(
        rulesMenu(address, set),
        packMenu((pack) => location.replace(link({ ...address, pack }))),
        seatMenu(msg("Your seat"), "seat", address, set),
        this.topic() === "card" && seatMenu(msg("Soloist"), "soloist", address, set),
        this.topic() !== "bid" && contractMenu(address, set),
        parts.includes("call") &&
          menu(msg("Who answered the call"), suppliers, address.from, (from) => set({ from })),
        more,
      ),
      entered.map((part) => soft(PARTS[part].label, ": ", chips(this.cards(part)))),
    ];
  }
}
