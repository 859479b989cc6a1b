// The menus that say what game is played.

import { link, readAddress } from "address";
import { settings } from "api";
import { menu } from "controls";
import { capital, msg, seatName, SEATS } from "text";

/** How a deal and its play are typed in the page's pack. */
export const example = {
  french: { deal: "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ", play: "S7 SK S5" },
  italian: { deal: "3A7.R54.2CF.A65 2R6.3A7.R76.3R4 CF5.2CF.3A5.2CF", play: "7S RS 5S" },
}[settings.pack];

export const rulesName = (name) =>
  [name, name?.toLowerCase()].find((one) => Object.hasOwn(settings.rules, one)) ?? settings.usual_rules;
export const rulesOf = ({ rules }) => settings.rules[rulesName(rules)];

export const rulesMenu = (address, set) =>
  menu(
    msg("Rules"),
    Object.entries(settings.rules).map(([name, { label }]) => [name, capital(label)]),
    rulesName(address.rules),
    (rules) => set({ rules, "house-rules": null }),
  );

export const seatMenu = (label, key, address, set) =>
  menu(
    label,
    SEATS.map((seat) => [seat, seatName(seat)]),
    address[key],
    (seat) => set({ [key]: seat }),
  );

export const contractMenu = (address, set) =>
  rulesOf(address).has_contracts &&
  menu(msg("Contract"), settings.contracts, address.contract || "solo", (contract) => set({ contract }));

const reopenIn = (pack) => location.replace(link({ ...readAddress(), pack }));

export const packMenu = (choose = reopenIn) =>
  menu(
    msg("Pack"),
    [
      ["french", msg("French")],
      ["italian", msg("Italian")],
    ],
    settings.pack,
    choose,
  );
