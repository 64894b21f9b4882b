// Dice faces and odds.

import { h, s } from "./dom.js";
import { knows, percent, t } from "./words.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const OUTLINES = {
  4: "M20 2L39 36H1z",
  8: "M20 1L38 20 20 39 2 20z",
  10: "M20 1L38 17 34 29 20 39 6 29 2 17z",
  12: "M20 1L39 15 32 38H8L1 15z",
  20: "M20 1L37 10V30L20 39 3 30V10z",
};
const MOST_DRAWN = 40;

export function die({ value, sides, mark }, at = 0) {
  const outline = OUTLINES[sides]
    ? s("path.side", { d: OUTLINES[sides] })
    : s("rect.side", { x: 2, y: 2, width: 36, height: 36, rx: 8 });
  const pips = sides === 6 && PIPS[value];
  const face = pips
    ? pips.map((pip) => s("circle", { cx: 11.5 + (pip % 3) * 8.5, cy: 11.5 + Math.floor(pip / 3) * 8.5, r: 3.1 }))
    : s("text", { x: 20, y: sides === 4 ? 26 : 21 }, String(value));
  const label = `d${sides}: ${value}${mark ? `, ${t(`die_${mark}`)}` : ""}`;
  return s(
    `svg.die.${mark ?? ""}`,
    { viewBox: "0 0 40 40", role: "img", "aria-label": label, "--at": at },
    outline,
    face,
  );
}

export const dice = (faces) => h("span.dice", faces.slice(0, MOST_DRAWN).map(die), faces.length > MOST_DRAWN && "…");

const outcome = (key) => (knows(`odds_${key}`) ? t(`odds_${key}`) : key);

/** The chance of what is hoped for; `full` names every outcome. */
export function odds(chances, full = false) {
  const parts = Object.entries(chances ?? {}).filter(([, chance], at) => chance || !at);
  if (!parts.length) return null;
  const said = parts.map(([key, chance]) => `${outcome(key)} ${percent(chance)}`).join(" · ");
  const hoped =
    chances.success ?? (chances.hit ?? parts[0][1]) + (chances.hit === undefined ? 0 : (chances.critical ?? 0));
  const bar = h(
    "span.bar",
    parts.map(([key, chance]) => h("i", { "--share": chance, "data-outcome": key })),
  );
  return h("span.odds", { title: said, role: "img", "aria-label": said }, bar, full ? said : percent(hoped));
}
