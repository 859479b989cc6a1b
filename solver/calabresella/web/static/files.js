// Opening a user's file, and saving one as a download.

import { showError } from "controls";
import { msg } from "text";
import { html } from "ui";

/** The largest file that still fits in one request when it is written in base 64. */
const MOST_MEBIBYTES = 2;

export function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function opener(label, onOpen) {
  async function onChange({ target }) {
    const [file] = target.files;
    if (file) await onOpen(file).catch(showError);
    target.value = "";
  }
  return html`<label class="button">${label}<input type="file" class="unseen" onChange=${onChange} /></label>`;
}

/** Returns the file, or throws an error if it is too large to send to Python. */
export function small(file, mebibytes = MOST_MEBIBYTES) {
  if (file.size <= mebibytes * 2 ** 20) return file;
  const values = { name: file.name, size: mebibytes };
  throw new Error(msg("{name} is too large: the limit is {size} MiB.", values));
}

export async function inBase64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
