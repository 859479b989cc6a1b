// The one state of a page on which a game is entered. The table, the address and all else derive from it.

import { ask } from "api";
import { button, clearError, showError } from "controls";
import { currentAddress, go } from "router";
import { msg } from "text";
import { useLayoutEffect, useRef, useState } from "ui";

export const cardsOf = (text) => text?.split(" ").filter(Boolean) ?? [];

/** Returns those of `keys` that an address gives, always in the order of `keys`. */
export const only = (address, keys) =>
  Object.fromEntries(keys.filter((key) => address[key]).map((key) => [key, address[key]]));

/**
 * Keeps a page's state, which Python makes at `route` from the last address and a change to it. A state is
 * never altered, and links to the `earlier` one, so Undo restores all of it. Changes wait their turn, and
 * each is worked out from the state before it, so quick taps are neither lost nor misplaced.
 *
 * `blank` is a state that the page can open with before Python is ready.
 */
export function useGame(route, address, blank) {
  const [state, setState] = useState(null);
  const page = useRef({ queue: Promise.resolve(), state: null }).current;

  /** Replaces the state by `next(state)`, unless that is null. `push` adds to the browser's history. */
  function update(next, push = false) {
    const show = (made) => {
      if (!made || page.isClosed) return;
      go(made.address, { replace: !push });
      Object.assign(page, { state: made, written: JSON.stringify(currentAddress()) });
      setState(made);
    };
    page.queue = page.queue
      .then(() => next(page.state))
      .then(show)
      .catch(showError);
    return page.queue;
  }

  async function answer(question) {
    const { warning, ...made } = await ask(route, question);
    if (warning) showError({ message: warning });
    return made;
  }

  /** Sends Python the change `changeOf(state)`, if any. A run of typing is one step for Undo. */
  function send(changeOf, { push, typed } = {}) {
    return update(async (now) => {
      const change = changeOf(now);
      if (!change) return null;
      clearError();
      const isSameStep = typed !== undefined && now.typed !== undefined;
      return { ...(await answer({ address: now.address, ...change })), typed, earlier: isSameStep ? now.earlier : now };
    }, push);
  }

  // An address that the page did not write has come from a link, or from the browser's Back button.
  const written = JSON.stringify(currentAddress());
  useLayoutEffect(() => {
    if (written !== page.written) update(() => blank ?? answer({ address }));
  }, [written]);
  useLayoutEffect(() => () => Object.assign(page, { isClosed: true }), []);

  const undo = () => update((now) => now.earlier).then(clearError);
  return {
    state,
    update,
    send,
    /** Changes keys of the address. Null drops one. */
    set: (keys, options) => send(() => ({ keys }), options),
    /** Moves along the play, which needs no question and is no step for Undo. */
    jump: (at) => update((now) => ({ ...now, address: { ...now.address, at: String(at(now) ?? "") } })),
    undoButton: () => button(msg("Undo"), undo, { disabled: !state.earlier, "data-repeat": true, class: "undo" }),
  };
}

/** Returns the text of a box and its `onType`. Until Python has read what was typed, that is the text. */
export function useTyping(text, send) {
  const [draft, setDraft] = useState(null);
  function onType(typed) {
    setDraft(typed);
    send(typed).then(() => setDraft((latest) => (latest === typed ? null : latest)));
  }
  return [draft ?? text, onType];
}
