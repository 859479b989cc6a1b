// Step 1: entering a deal by typing, by clicking cards into the hands, or at random.

import { atStep, dealOf, link } from "address";
import { ask, settings } from "api";
import { cardName, PACK } from "cards";
import { announce, button, capital, clearError, controls, el, layout, menu, panel, redraw, showError } from "dom";
import { cardRow, cardTable, SEATS } from "table";

const HAND_SIZE = 12;
const SUITS = [..."SHDC"];
const EXAMPLE = "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ";

const emptyHands = () => Object.fromEntries(SEATS.map((seat) => [seat, []]));
const ofSuit = (cards, suit) => cards.filter((card) => card[0] === suit);
const dotted = (hand) =>
  SUITS.map((suit) => ofSuit(hand, suit).map((card) => card[1]).join("")).join(".");

function written(hands) {
  const held = Object.values(hands);
  return held.flat().length ? held.map(dotted).join(" ") : "";
}

export async function loadEditor(address, { go, signal }) {
  const { deal } = address;
  const hands = deal ? await ask("hands", { deal }, signal).catch(emptyHands) : emptyHands();
  return { content: new Editor(atStep("deal", address), hands, go).element, open: {} };
}

class Editor {
  constructor(address, hands, go) {
    // What the menus cannot show must not stay in the address unseen.
    for (const key of ["soloist", "leader"]) {
      if (!SEATS.includes(address[key])) delete address[key];
    }
    Object.assign(this, { address, go });
    this.table = el("div", { class: "column editor" });
    this.options = el("div", { class: "fields" });
    this.ending = el("div");
    this.text = this.textBox();
    this.element = layout(this.table, this.form());
    this.drawOptions();
    this.drawEnding();
    this.show(hands);
  }

  get rulesName() {
    const name = this.address.rules;
    return Object.hasOwn(settings.rules, name) ? name : settings.usual_rules;
  }

  set(changes) {
    Object.assign(this.address, changes);
    history.replaceState(null, "", link(this.address));
  }

  /** Cards go on to the same hand until it is full. */
  show(hands, seat = this.seat) {
    const hasRoom = (one) => one && hands[one].length < HAND_SIZE;
    Object.assign(this, { hands, seat: [seat, ...SEATS].find(hasRoom) });
    redraw(this.table, this.drawTable(), this.drawSeats());
  }

  setHands(hands, seat) {
    this.text.value = written(hands);
    this.set({ deal: this.text.value });
    clearError();
    this.show(hands, seat);
  }

  /** What was said of the last ending is not true of other cards. */
  startAfresh(hands) {
    this.set({ leader: null, taken: null, "discard-points": null });
    this.drawEnding();
    this.setHands(hands, null);
  }

  move(card) {
    const holder = SEATS.find((seat) => this.hands[seat].includes(card));
    const seat = holder ?? this.seat;
    const keeps = (one) => this.hands[seat].includes(one) !== (one === card);
    const inPack = () => [...this.table.querySelectorAll(".pack button")];
    const place = inPack().indexOf(document.activeElement);
    this.setHands({ ...this.hands, [seat]: PACK.filter(keeps) }, seat);
    // The keyboard stays in the pack, for the next card to deal.
    if (place >= 0) (inPack()[place] ?? inPack().at(-1))?.focus({ preventScroll: true });
    announce(`The ${cardName(card)} ${holder ? "is back in the pack" : `goes to ${seat}`}.`);
  }

  drawTable() {
    const held = Object.values(this.hands).flat();
    const left = PACK.filter((card) => !held.includes(card));
    const soloist = this.address.soloist ?? SEATS[0];
    const options = {
      game: { soloist, ...settings.rules[this.rulesName] },
      scene: { hands: this.hands, to_play: this.seat },
      turn: "being dealt",
      pickable: this.seat ? PACK : held,
      onPick: (card) => this.move(card),
    };
    if (!this.seat) return cardTable({ ...options, stock: left });
    // A card that has left the pack leaves a gap, so that the others stay under the pointer.
    const row = (suit) => ofSuit(PACK, suit).map((card) => (left.includes(card) ? card : null));
    const rows = SUITS.map((suit) => cardRow("The pack", row(suit), options));
    return cardTable({ ...options, middle: el("div", { class: "pack" }, rows) });
  }

  drawSeats() {
    const seats = SEATS.map((seat) =>
      button(`${capital(seat)} · ${this.hands[seat].length}`, () => this.show(this.hands, seat), {
        "data-key": seat,
        "aria-pressed": String(seat === this.seat),
        disabled: this.hands[seat].length >= HAND_SIZE,
      }),
    );
    const help = "Click a card in the pack to deal it, or in a hand to take it back.";
    return [controls("Deal to", seats), el("p", { class: "legend" }, help)];
  }

  textBox() {
    const box = el("textarea", {
      rows: 2,
      placeholder: EXAMPLE,
      spellcheck: "false",
      autocapitalize: "characters",
      "data-key": "deal",
      oninput: clearError,
      onchange: () => this.readText(),
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.shiftKey) return;
        event.preventDefault();
        box.form.requestSubmit();
      },
    });
    box.value = this.address.deal ?? "";
    return box;
  }

  async readText() {
    if (!this.text.isConnected) return;
    const deal = this.text.value;
    this.set({ deal });
    const isCurrent = () => this.text.isConnected && deal === this.text.value;
    try {
      const hands = await ask("hands", { deal });
      if (isCurrent()) this.show(hands);
    } catch (error) {
      if (isCurrent()) showError(error);
    }
  }

  /** C is clubs in one pack and cups in the other, so the hands go over without suit letters. */
  async switchPack(pack) {
    const typed = this.text.value;
    const deal = await ask("hands", { deal: typed }).then(written, () => typed);
    location.replace(link({ ...this.address, deal, pack }));
  }

  drawOptions() {
    const choose = (key) => (value) => {
      this.set({ [key]: value });
      this.drawOptions();
      this.show(this.hands);
    };
    const switchPack = (pack) => this.switchPack(pack);
    const { soloist, contract } = this.address;
    redraw(
      this.options,
      menu("Rules", Object.keys(settings.rules), this.rulesName, choose("rules")),
      menu("Soloist", SEATS, soloist, choose("soloist")),
      menu("Pack", [["french", "French"], ["italian", "Italian"]], settings.pack, switchPack),
      settings.rules[this.rulesName].has_contracts &&
        menu("Contract", settings.contracts, contract || "solo", choose("contract")),
    );
  }

  drawEnding() {
    const number = (label, key) => {
      const oninput = (event) => this.set({ [key]: event.target.value });
      return el("label", {}, label, el("input", { inputmode: "numeric", value: this.address[key], oninput }));
    };
    const { leader, taken, "discard-points": discardPoints } = this.address;
    const leaders = [["", "first"], ...SEATS.slice(1)];
    const fields = el(
      "details",
      { open: Boolean(leader || taken || discardPoints) },
      el("summary", {}, "An ending (fewer than twelve cards each)"),
      el(
        "div",
        { class: "fields" },
        number("Soloist's points so far", "taken"),
        number("Points in the discard", "discard-points"),
        menu("Leader", leaders, leader, (seat) => this.set({ leader: seat })),
      ),
    );
    redraw(this.ending, fields);
  }

  form() {
    const random = () => ask("random", {}).then((hands) => this.startAfresh(hands), showError);
    const onsubmit = (event) => {
      event.preventDefault();
      this.submit().catch(showError);
    };
    const content = panel(
      "Enter a deal",
      el("label", {}, "The hands of first, second and dealer", this.text),
      el("p", { class: "soft" }, "Type each hand as its four suits between dots, or click the cards."),
      el("div", { class: "row" }, button("Random deal", random), button("Clear", () => this.startAfresh(emptyHands()))),
      this.options,
      this.ending,
      el("button", { class: "primary", "data-key": "solve" }, "Solve this deal"),
    );
    return el("form", { onsubmit }, content);
  }

  async submit() {
    const { contract } = this.address;
    const applies = settings.rules[this.rulesName].has_contracts && settings.contracts.includes(contract);
    this.set({ deal: this.text.value, rules: this.rulesName, contract: applies && contract });
    const { deal, is_ending } = await ask("deal", dealOf(this.address));
    await this.go(atStep(is_ending ? "play" : "exchange", { ...this.address, deal }));
  }
}
