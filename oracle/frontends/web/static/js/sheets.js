// The characters, as any game describes them: gauges and rows.

import { sideOf } from "./battle.js";
import { die } from "./dice.js";
import { button, capital, h, icon, iconButton, medal, typeset } from "./dom.js";
import { openForm } from "./forms.js";
import { revealButton } from "./story.js";
import { t } from "./words.js";

const MOST_PIPS = 12;

export function cast(table) {
  const { pcs, npcs } = table.board.view;
  const mine = (card) => card.name === table.me.character;
  const section = (title, command, cards, draw) => {
    const add =
      table.can(command) &&
      iconButton("plus", t(`add_${title}`), () => openForm(table, command), { "data-key": command });
    return (
      (cards.length > 0 || (add && (title === "pcs" || table.isGm))) &&
      h("section", h("header.rubric", h("h2", t(title)), add), cards.map(draw))
    );
  };
  const few = pcs.length <= 2 && !table.board.view.map;
  return [
    section(
      "pcs",
      "pc add",
      pcs.toSorted((a, b) => mine(b) - mine(a)),
      (card) => sheet(table, card, mine(card) || (few && !table.me.character)),
    ),
    section("npcs", "npc add", npcs, (card) => sheet(table, card, false)),
  ];
}

function sheet(table, card, openAtFirst) {
  const { gauges, rows } = card.sheet;
  const resources = (card.items ?? []).filter((item) => item.die);
  const token = table.board.view.map?.tokens.find((each) => each.name === card.name);
  const badge = token ? h(`span.medal.${sideOf(token)}`, { "aria-hidden": "true" }, token.letter) : medal(card.name);
  const open = table.unfolded.get(card.name) ?? openAtFirst;
  const remember = () => table.unfolded.set(card.name, !box.open);
  const box = h(
    "details.card.sheet",
    { open, is: { bare: !rows.length }, "data-name": card.name },
    h(
      "summary",
      { onclick: remember, "data-key": card.name },
      h("span.who", badge, h("h3", capital(card.name))),
      gauges.map(gauge),
    ),
    resources.length > 0 && h("ul.resources", resources.map(resource)),
    h(
      "dl",
      rows.map(([label, text], at) => row(table, card, label, text, card.hidden?.includes(at))),
    ),
  );
  return box;
}

function gauge({ label, value, most }, at) {
  const meter = {
    role: "meter",
    "aria-label": label,
    "aria-valuenow": value,
    "aria-valuemin": Math.min(0, value),
    "aria-valuemax": most,
  };
  const filled =
    most <= MOST_PIPS
      ? h(
          "span.pips",
          meter,
          Array.from({ length: most }, (_, pip) => h("i", { is: { on: pip < value } })),
        )
      : h("span.level", { ...meter, "--share": Math.max(0, Math.min(1, value / most)) }, h("i"));
  return h(
    `span.gauge.gauge${at % 3}`,
    h("span", label),
    filled,
    h("b", String(value).replace("-", "−"), h("small", `/${most}`)),
  );
}

function resource(item) {
  const sides = Number(item.die.slice(1));
  const face = sides
    ? die({ value: item.die, sides, mark: "resource" })
    : die({ value: "∅", sides: 0, mark: "dropped" });
  return h("li", face, item.name);
}

/** A characteristic opens its own check, for whoever may roll it. */
function figure(table, card, name, value) {
  const check = table.commands.find((each) => each.name === "check");
  const known = check?.fields.find((each) => each.name === "stat")?.choices.find((each) => each.label === name);
  const mine = table.me.character ? table.me.character === card.name : table.board.names.pc.includes(card.name);
  const face = [h("small", name), h("b", value)];
  const roll = () => openForm(table, "check", { pc: card.name, stat: known.value });
  return known && mine
    ? button("", { onclick: roll, title: check.title, "data-key": `${card.name} ${name}` }, face)
    : h("span", face);
}

function row(table, card, label, text, hidden) {
  // "FOR 2 · DEX 3 · CON 2" reads better as a row of figures.
  const figures = text.split(/\s*[·,]\s+/).map((part) => part.match(/^(\p{Lu}{3}) ([+−-]?\d+)( \(.+\))?$/u));
  const shown =
    figures.length > 2 && figures.every(Boolean)
      ? h(
          "span.stats",
          figures.map(([, name, value]) => figure(table, card, name, value)),
        )
      : text.split(/ · (?![^(]*\))/).map((part) => h("span.part", typeset(part)));
  const reveal = hidden && table.reveal && revealButton(`${capital(card.name)} — ${label} — ${text}`, table.reveal);
  return h(
    ".row",
    { is: { secret: hidden } },
    h("dt", hidden && icon("lock"), label),
    h("dd", { is: { listed: text.length > 34 } }, shown, reveal),
  );
}
