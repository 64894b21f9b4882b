// The page's sentences come from the catalogue that the server has put in it.

import { typeset } from "./dom.js";

const catalogues = JSON.parse(document.getElementById("words").textContent);

export const lang = () => document.documentElement.lang;

export function speak(language) {
  document.documentElement.lang = language;
}

export const knows = (key) => Object.hasOwn(catalogues[lang()], key);

export const t = (key, slots = {}) => typeset(catalogues[lang()][key]).replace(/\{(\w+)\}/g, (_, name) => slots[name]);

/** Never 0 % for what can happen, nor 100 % for what can fail. */
export function percent(chance) {
  const shown = chance > 0 && chance < 1 ? Math.min(0.99, Math.max(0.01, chance)) : chance;
  return new Intl.NumberFormat(lang(), { style: "percent" }).format(shown);
}
