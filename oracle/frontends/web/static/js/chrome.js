// What every screen shares: dialogs, passing messages, the theme.

import { fill, h, iconButton, typeset } from "./dom.js";
import { t } from "./words.js";

export function dialog(kind, title, ...content) {
  const heading = h(
    "header",
    h("h2", title),
    iconButton("close", t("close"), () => box.close()),
  );
  const box = h(`dialog.${kind}`, { "aria-label": title, onclose: () => box.remove() }, heading, h(".body", content));
  box.addEventListener("mousedown", (event) => event.target === box && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

/** Sentences name commands between backquotes. */
export const withCode = (text) =>
  typeset(text)
    .split("`")
    .map((part, at) => (at % 2 ? h("code", part) : part));

export function toast(text, kind = "") {
  const note = h(`p.toast.${kind}`, { onclick: () => note.remove() }, withCode(text));
  fill(document.getElementById("toasts"), note);
  setTimeout(() => note.remove(), 2500 + 50 * text.length);
}

/** For screen readers: what has just happened, once, and not word by word as it streams. */
export function announce(text) {
  const line = h("p", text);
  document.getElementById("herald").append(line);
  setTimeout(() => line.remove(), 10000);
}

export function restoreTheme() {
  const system = matchMedia("(prefers-color-scheme: light)");
  const apply = () => {
    document.documentElement.dataset.theme = localStorage.getItem("theme") ?? (system.matches ? "light" : "dark");
  };
  system.addEventListener("change", apply);
  apply();
}

export const themeButton = () =>
  iconButton("theme", t("theme"), () => {
    const root = document.documentElement.dataset;
    root.theme = root.theme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.theme);
  });
