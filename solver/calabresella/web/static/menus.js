// The menus that say what game is played.

import { menu } from "controls";
import { rulesName, rulesOf, settings, start } from "settings";
import { capital, msg, SEATS, seatName } from "text";

const EXAMPLES = {
  french: { deal: "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ", play: "S7 SK S5" },
  italian: { deal: "3A7.R54.2CF.A65 2R6.3A7.R76.3R4 CF5.2CF.3A5.2CF", play: "7S RS 5S" },
};

/** Returns a deal and its play as they are typed in the chosen pack. */
export const example = () => EXAMPLES[settings.pack];

export const rulesMenu = (address, set) =>
  menu(
    msg("Rules"),
    start.offered.rules.map((name) => [name, capital(start.rules[name].label)]),
    rulesName(address),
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
  menu(msg("Contract"), start.contracts, address.contract || "solo", (contract) => set({ contract }));
