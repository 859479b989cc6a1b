// The foot of each page: the rules of the puzzles, the backup, and sharing.

import { backupControls } from "backup";
import { button, menu, row, soft } from "controls";
import { el } from "dom";
import { hosting } from "engine";
import { msg } from "text";

function rulesMenu({ shown, offered }) {
  const choose = (rules) => location.assign(`?rules=${rules}`);
  return offered.rules.length > 1 && el("div", { class: "fields" }, menu(msg("Rules"), offered.rules, shown.rules, choose));
}

/** On a home screen there is no address bar to copy from. */
const share = () => navigator.share({ url: location.href }).catch(() => {});

export function addFooter(send) {
  const controls = row(...backupControls(send), navigator.share && button(msg("Share this page"), share));
  const licences = el("a", { href: "licences.txt", target: "_blank" }, msg("Licences"));
  const note = soft(msg("Everything runs on this device, and stays in this browser."), " ", licences);
  document.body.append(el("footer", { class: "screen-only" }, rulesMenu(hosting), controls, note));
}
