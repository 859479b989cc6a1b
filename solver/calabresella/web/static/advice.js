// Advice from one's own hand: on the bid, the exchange or the next card.

import { keyOf, readAddress } from "address";
import { settings, showOpeningError } from "api";
import { drawBlocks } from "blocks";
import { spoken } from "cards";
import { button, clearError, dock, layout, menu, panel, row } from "controls";
import { announce, el, redraw, reveal } from "dom";
import { rulesOf } from "menus";
import { Search } from "search";
import { SeatEntry } from "seat";
import { msg, msg_in, seatName, SEATS } from "text";

const TOPICS = { bid: msg("the bid"), exchange: msg("the exchange"), card: msg("the next card") };

let topic = Object.keys(TOPICS).find((one) => one === readAddress().about) ?? "bid";
let search = null;
const entry = new SeatEntry(draw, () => topic);

/** In the old games the first to play is the soloist, so all before him have passed. */
const earlierSeats = () =>
  topic === "bid" && rulesOf(entry.address).has_contracts
    ? SEATS.slice(0, SEATS.indexOf(entry.address.seat))
    : [];

function question() {
  const bids = earlierSeats().map((seat) => entry.address[`${seat}-said`] || "pass");
  return bids.length ? { ...entry.question, auction: bids.join(" ") } : entry.question;
}

function advise() {
  clearError();
  search?.cancel();
  search = new Search(`${topic}-advice`, question(), () => {
    draw();
    if (!search?.reply) return;
    announce(spoken(search.reply.blocks.find((block) => block.kind === "verdict")?.text ?? ""));
    reveal(".advice .goal", ".advice h2");
  });
  draw();
  reveal(".advice");
}

function menus() {
  const choose = (about) => {
    topic = about;
    entry.set({ about });
  };
  const bids = [["pass", msg_in("bid", "pass")], ...settings.contracts];
  const said = earlierSeats().map((seat) => {
    const [key, label] = [`${seat}-said`, msg("{seat:cap} said", { seat: seatName(seat) })];
    return menu(label, bids, entry.address[key], (bid) => entry.set({ [key]: bid }));
  });
  return [menu(msg("Advice on"), Object.entries(TOPICS), topic, choose), said];
}

/** Goes on from advice on the bid to advice on the exchange, with the advised contract and call. */
function goOnTo(plan) {
  topic = "exchange";
  entry.set({ about: topic, ...plan });
  entry.turnTo("stock");
}

function answer() {
  const { blocks, awaits_stock: plan } = search.reply ?? {};
  const figures = [drawBlocks(blocks), plan && row(button(msg("Enter the stock"), () => goOnTo(plan)))];
  return el("section", { class: "advice panel" }, el("h2", {}, msg("The advice")), search.status(), figures);
}

function draw() {
  // Advice on other cards must not stay in sight.
  if (search && keyOf(search.question) !== keyOf(question())) {
    search.cancel();
    search = null;
  }
  const hasStock = !entry.parts.includes("stock") || entry.cards("stock").length === 4;
  const hasPutOut = !entry.parts.includes("put-out") || entry.cards("put-out").length > 0;
  const isWhole = topic !== "card" && entry.hasHand && hasStock && hasPutOut;
  const isReady = isWhole || (topic === "card" && entry.scene?.to_play === entry.address.seat);
  const prompt = isWhole && entry.isAtLastPart ? msg("That is all that the advice needs.") : entry.prompt;
  const go = button(msg("Advise me"), advise, { class: "primary", disabled: !isReady });
  redraw(
    layout({
      lead: [search && answer(), panel(msg("What you have seen"), entry.fields(menus()))],
      stage: [
        entry.targets(),
        entry.table(),
        dock([...entry.buttons(), go], !search && entry.comment(prompt)),
      ],
    }),
  );
}

draw();
showOpeningError();
