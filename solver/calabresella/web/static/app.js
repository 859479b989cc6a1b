// The application: the bar at the top, the settings, and whichever page the address names.

import { button, clearError, fields, menu, showError } from "controls";
import { currentAddress, currentPage, go, linkTo } from "router";
import { choose, restore, settings, start } from "settings";
import { capital, msg } from "text";
import { Footer } from "transport";
import { h, html, mount, useEvent, useLayoutEffect, useReducer, useRef } from "ui";

const titles = () => ({
  learn: msg("Course"),
  match: msg("Match"),
  daily: msg("Today's deals"),
  train: msg("Puzzles"),
  coach: msg("Coach"),
  explore: msg("Explore"),
  game: msg("After a game"),
  advice: msg("Advice"),
});

/** The component of each page whose script has been run. */
const components = {};

function App() {
  const [, redraw] = useReducer((count) => count + 1, 0);
  useEvent("address", redraw);
  useEvent("settings", redraw);
  const [page, main] = [currentPage(), useRef()];
  const script = start.scripts[page];
  useLayoutEffect(() => {
    document.title = page === "home" ? "Calabresella" : `${titles()[page]} · Calabresella`;
  }, [page, settings.lang]);
  useLayoutEffect(() => {
    import(script).then((module) => redraw(Object.assign(components, { [script]: module.default })));
    return () => {
      clearError();
      scrollTo(0, 0);
      main.current.focus({ preventScroll: true });
    };
  }, [page]);
  // A new key mounts the page afresh, so nothing that it drew under other settings stays.
  const key = [page, settings.rules, settings.pack, settings.lang].join();
  return html`
    <${Masthead} page=${page} />
    <main ref=${main} class="page-${page}" tabindex="-1">
      ${components[script] && h(components[script], { key, page, address: currentAddress() })}
    </main>
    <${Footer} />
  `;
}

function Masthead({ page }) {
  const dialog = useRef();
  const close = () => dialog.current.close();
  const links = (onClick) => html`<nav aria-label=${msg("Pages")} onClick=${onClick}>
    ${Object.entries(titles()).map(([name, title]) =>
      h("a", { href: linkTo(name), "aria-current": name === page ? "page" : null }, title),
    )}
  </nav>`;
  const label = html`<span class="wide-only">${msg("Settings")}</span><span class="narrow-only">${msg("Menu")}</span>`;
  return html`<header class="masthead">
    <h1><a href=${linkTo("home")}>Calabresella</a></h1>
    ${links()}
    ${button(label, () => dialog.current.showModal(), { class: "opens-menu", "aria-haspopup": "dialog" })}
    <dialog ref=${dialog} aria-label=${msg("Settings")} onClick=${({ target }) => target === dialog.current && close()}>
      <div class="panel">
        ${links(close)}
        <h2>${msg("Settings")}</h2>
        ${settingsMenus()}
        ${button(msg("Close"), close)}
      </div>
    </dialog>
  </header>`;
}

/** Applies a choice, and takes out of the address what would overrule it. A deal keeps its own rules. */
function change(kind, value) {
  const dropped = kind === "rules" ? { rules: null, id: null } : { [kind]: null };
  if (kind !== "rules" || !currentAddress().deal) go((now) => ({ ...now, ...dropped }), { replace: true });
  // The rules and the pack may have followed the browser's language, and must not change with it later.
  choose({ ...(kind === "lang" && { rules: settings.rules, pack: settings.pack }), [kind]: value });
}

function settingsMenus() {
  const setting = (label, kind, name) => {
    const options = start.offered[kind].map((one) => [one, name(one)]);
    return menu(label, options, settings[kind], (value) => change(kind, value));
  };
  const packs = { french: msg("French"), italian: msg("Italian") };
  const themes = { system: msg("As the device"), light: msg("Light"), dark: msg("Dark") };
  return fields(
    setting(msg("Rules"), "rules", (name) => capital(start.rules[name].label)),
    setting(msg("Pack"), "pack", (name) => packs[name]),
    setting(msg("Language"), "lang", (code) => start.languages[code]),
    setting(msg("Colours"), "theme", (name) => themes[name]),
  );
}

restore(currentAddress());
mount(html`<${App} />`);
if (start.error) showError({ message: start.error });
