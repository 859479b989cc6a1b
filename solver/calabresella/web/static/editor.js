// Step 1: entering a deal by typing, by clicking cards into the hands, or at random.

import { dealOf, keyOf, LATER_KEYS, link, only } from "address";
import { ask, settings } from "api";
import { cardName, dotted, PACK, sorted, toggled } from "cards";
import {
  button,
  clearError,
  dock,
  fields,
  foldout,
  layout,
  panel,
  row,
  showError,
  soft,
  textField,
  toCards,
} from "controls";
import { announce, el, reveal, setAddress } from "dom";
import { contractMenu, example, packMenu, rulesMenu, rulesName, rulesOf, seatMenu } from "menus";
import { cardTable, packRows, stayingInPack } from "table";
import { capital, msg, seatName, SEATS } from "text";

const HAND_SIZE = 12;

const emptyHands = () => Object.fromEntries(SEATS.map((seat) => [seat, []]));

function written(hands) {
  const held = Object.values(hands);
  return held.flat().length ? held.map(dotted).join(" ") : "";
}

/** Opens the editor without waiting for Python, so a deal can be entered while the engine loads. */
export const loadEditor = (address, context) => new Editor(address, context);

class Editor {
  focus = ["form"];
  hands = emptyHands();
  seat = SEATS[0];
  undo = [];

  constructor(address, { go, refresh, signal }) {
    Object.assign(this, { go, signal, address: { ...address, step: "deal" } });
    this.refresh = () => signal.aborted || refresh();
    this.later = only(address, LATER_KEYS);
    this.readText().then(() => {
      if (address.deal && address.deal === this.address.deal && !this.parse_error) {
        this.solved = this.meaning;
        const isFrench = /[KQJ]/i.test(address.deal);
        if (settings.pack === "italian" && isFrench) this.set({ deal: written(this.hands) });
      }
      this.refresh();
    });
  }

  /**
   * A key for the deal and its rules, however they are spelt. The exchange and the play are kept for as long
   * as this key stays the same.
   */
  get meaning() {
    const { rules, soloist, leader } = this.address;
    const usual = { rules: rulesName(rules), soloist: soloist ?? SEATS[0], leader: leader ?? SEATS[0] };
    return keyOf(dealOf({ ...this.address, ...usual, deal: written(this.hands) }));
  }

  get isSolved() {
    return !this.parse_error && this.solved === this.meaning;
  }

  set(changes) {
    Object.assign(this.address, changes);
    for (const key of LATER_KEYS) this.address[key] = this.isSolved ? this.later[key] : null;
    if (!this.signal.aborted) setAddress(link(this.address));
    this.refresh();
  }

  /** Sets the hands. Clicked cards go to the same seat until its hand is full, and then to the next. */
  lay(hands, seat = this.seat) {
    const hasRoom = (one) => one && hands[one].length < HAND_SIZE;
    Object.assign(this, { hands, seat: [seat, ...SEATS].find(hasRoom) });
  }

  /** Replaces the hands and the typed deal, in such a way that Undo can bring them back. */
  setHands(hands, seat, more) {
    const changes = { deal: written(hands), ...more };
    this.undo.push(Object.fromEntries(Object.keys(changes).map((key) => [key, this.address[key]])));
    this.lay(hands, seat);
    this.parse_error = null;
    clearError();
    this.set(changes);
  }

  /** Starts on other cards, and forgets the leader and the points that were given for the last ending. */
  startAfresh(hands) {
    this.setHands(hands, null, { leader: null, taken: null, "discard-points": null });
  }

  type(changes) {
    clearError();
    Object.assign(this.address, changes);
    this.readText().then(() => this.set({}));
  }

  readText() {
    const { deal } = this.address;
    const reply = deal ? ask("parse-deal", { deal }) : Promise.resolve({ hands: emptyHands() });
    const show = ({ hands, parse_error }) => {
      if (deal !== this.address.deal) return;
      this.parse_error = parse_error;
      this.lay(hands);
    };
    return (this.reading = reply.then(show, showError));
  }

  async move(card) {
    await this.reading;
    const holder = SEATS.find((seat) => this.hands[seat].includes(card));
    const seat = holder ?? this.seat;
    if (!seat) return;
    const hand = sorted(toggled(this.hands[seat], card, HAND_SIZE));
    stayingInPack(() => this.setHands({ ...this.hands, [seat]: hand }, seat));
    const values = { card: cardName(card), seat: seatName(seat) };
    announce(
      holder ? msg("The {card} is back in the pack.", values) : msg("The {card} goes to {seat}.", values),
    );
  }

  open() {
    const [{ address }, isFull] = [this, !this.seat];
    const isPlayed = this.isSolved && (address.play || address.discard);
    return {
      exchange: this.isSolved && isFull && address.discard !== "?" && address,
      play: isPlayed && address,
    };
  }

  draw() {
    const help = soft(msg("Click a card in the pack to deal it, or in a hand to take it back."));
    const solve = button(msg("Solve this deal"), () => this.submit(), { class: "primary" });
    return layout({
      kind: "editor",
      lead: this.form(),
      stage: [this.seats(), this.table(), dock([solve]), help],
    });
  }

  table() {
    const held = Object.values(this.hands).flat();
    const left = PACK.filter((card) => !held.includes(card));
    const soloist = SEATS.find((seat) => seat === this.address.soloist) ?? SEATS[0];
    const options = {
      game: { soloist, ...rulesOf(this.address) },
      scene: { hands: this.hands, to_play: this.seat },
      turn: msg("being dealt"),
      pickable: this.seat ? PACK : held,
      onPick: (card) => this.move(card),
    };
    const rest = this.seat ? { middle: packRows(left, options) } : { stock: left };
    return cardTable({ ...options, ...rest });
  }

  seats() {
    const seats = SEATS.map((seat) => {
      const choose = () => {
        this.lay(this.hands, seat);
        this.refresh();
      };
      const { length } = this.hands[seat];
      return button(`${capital(seatName(seat))} · ${length}`, choose, {
        "data-key": seat,
        "aria-pressed": String(seat === this.seat),
        disabled: length >= HAND_SIZE,
      });
    });
    return el("div", { class: "targets row centred" }, msg("Deal to"), seats);
  }

  textBox() {
    const onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.submit();
    };
    const box = { rows: 3, placeholder: example.deal, autocapitalize: "characters", onkeydown };
    const label = msg("The hands of first, second and dealer");
    return textField(label, this.address.deal, (deal) => this.type({ deal }), box);
  }

  /** Changes the pack. C means clubs in one and cups in the other, so the deal goes without suit letters. */
  async switchPack(pack) {
    await this.reading;
    const french = written(this.hands).replace(/[RCF]/g, (rank) => "KQJ"["RCF".indexOf(rank)]);
    location.replace(link({ ...this.address, deal: this.parse_error ? this.address.deal : french, pack }));
  }

  ending(set) {
    const { address } = this;
    const number = (label, key) =>
      textField(label, address[key], (text) => set({ [key]: text }), { inputmode: "numeric" });
    return foldout(
      msg("An ending (fewer than twelve cards each)"),
      Boolean(address.leader || address.taken || address["discard-points"]),
      fields(
        number(msg("Soloist's points so far"), "taken"),
        number(msg("Points in the discard"), "discard-points"),
        seatMenu(msg("Leader"), "leader", address, ({ leader }) =>
          set({ leader: leader === SEATS[0] ? null : leader }),
        ),
      ),
    );
  }

  form() {
    const [{ address }, set] = [this, (changes) => this.set(changes)];
    const random = async () => {
      this.startAfresh(await ask("random", {}));
      if (innerWidth < 900) reveal(".table");
    };
    const content = panel(
      msg("Enter a deal"),
      this.textBox(),
      row(
        button(msg("Random deal"), () => random().catch(showError)),
        button(msg("Clear"), () => this.startAfresh(emptyHands())),
        button(msg("Undo"), () => this.type(this.undo.pop()), {
          disabled: !this.undo.length,
          "data-repeat": true,
        }),
      ),
      el(
        "p",
        { class: ["guide", this.parse_error ? "fault" : "soft"], role: "status" },
        this.parse_error
          ? capital(this.parse_error)
          : [msg("Type each hand as its four suits between dots, or click the cards."), " ", toCards()],
      ),
      fields(
        rulesMenu(address, set),
        seatMenu(msg("Soloist"), "soloist", address, set),
        packMenu((pack) => this.switchPack(pack)),
        contractMenu(address, set),
      ),
      this.ending(set),
    );
    return el("form", { onsubmit: (event) => event.preventDefault() }, content);
  }

  async submit() {
    await this.reading;
    const { contract, rules } = this.address;
    this.set({ rules: rulesName(rules), contract: rulesOf(this.address).has_contracts && contract });
    try {
      const { deal, is_ending } = await ask("deal", dealOf(this.address));
      await this.go({ ...this.address, deal, step: is_ending ? "play" : "exchange" });
    } catch (error) {
      showError(error);
    }
  }
}
