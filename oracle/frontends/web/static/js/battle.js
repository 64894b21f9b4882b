// The battle map and the timeline.

import { capital, fill, h, s } from "./dom.js";
import { percent, t } from "./words.js";

const CELL = 40;
const MARGIN = 18;

// Marks on the ground, within a square of 40.
const TEXTURES = {
  wall: "M0 13h40M0 27h40M14 0v13M28 13v14M10 27v13",
  cover: "M9 9h22v22H9zM9 9l22 22M31 9L9 31",
  improved_cover: "M5 5h30v30H5zM5 15h30M5 25h30M15 5v10M25 15v10M15 25v10",
  difficult: "M8 17l2-7 3 7 3-6M22 32l2-7 3 7 3-6M27 13l2-4 2 4M8 31l2-4 2 4",
  water: "M5 14q5-5 10 0t10 0 10 0M5 27q5-5 10 0t10 0 10 0",
  climb: "M9 21l11-9 11 9M9 31l11-9 11 9",
};

const square = () => s("rect", { x: 1, y: 1, width: CELL - 2, height: CELL - 2, rx: 3 });

export const sideOf = (each) => (each.side === "pc" ? "friend" : "foe");

function battle(table) {
  const { map, timeline, panels } = table.board.view;
  const title = (key) => panels.find((panel) => panel.key === key)?.title;
  return [
    map && title("map") && battleMap(table, map, title("map")),
    timeline && title("timeline") && timelineOf(timeline, title("timeline")),
  ];
}

function battleMap(table, map, title) {
  const corner = ({ x, y }) => ({ x: x * CELL, y: y * CELL });
  const active = map.tokens.find((token) => token.active);
  const mine = table.me.role === "gm" || (table.me.character && table.me.character === active?.name);
  const [moves, attacks] = mine ? [map.moves ?? [], map.attacks ?? []] : [[], []];
  const usual = moves.length || attacks.length ? t("map_hint") : "";
  const hint = h("p.hint", usual);
  const target = (label, line, key) => ({
    role: "button",
    tabindex: -1,
    "aria-label": label,
    "data-key": key,
    onclick: () => table.play(line, { fromBoard: true }),
    onpointerenter: () => fill(hint, label),
    onfocus: () => fill(hint, label),
    onpointerleave: () => fill(hint, usual),
  });

  const step = (move) => {
    const { x, y } = corner(move);
    const label = t("move_to", { square: move.line.split(" ").at(-1), cost: move.cost });
    return s(
      "g.step",
      { ...target(label, move.line, `${move.x},${move.y}`), transform: `translate(${x} ${y})`, "--cost": move.cost },
      square(),
      s("text", { x: 8, y: 9 }, String(move.cost)),
    );
  };

  const token = (each) => {
    const { x, y } = corner(each);
    const radius = ((each.squares || 1) * CELL) / 2;
    const attack = attacks.find((one) => one.name === each.name);
    const acts = attack
      ? target(t("attack_on", { name: each.name, chance: percent(attack.chance) }), attack.line, each.name)
      : { role: "img", "aria-label": each.name };
    return s(
      `g.token.${sideOf(each)}`,
      {
        ...acts,
        is: { down: each.down, active: each.active, target: attack },
        transform: `translate(${x + radius} ${y + radius})`,
        "data-name": each.name,
      },
      s("title", each.name),
      s("circle.aura", { r: radius - 1 }),
      s("circle.coin", { r: radius - 5 }),
      s("text", { transform: `scale(${Math.sqrt(each.squares || 1)})` }, each.letter),
      attack &&
        s(
          "g.chance",
          { transform: `translate(0 ${radius - 2})` },
          s("rect", { x: -16, y: -7, width: 32, height: 14, rx: 7 }),
          s("text", percent(attack.chance)),
        ),
    );
  };

  const [columns, rows] = [[...map.rows[0]].length, map.rows.length];
  const picture = s(
    "svg.map",
    {
      viewBox: `${-MARGIN} ${-MARGIN} ${columns * CELL + MARGIN} ${rows * CELL + MARGIN}`,
      role: "group",
      "aria-label": title,
      onkeydown: steer,
    },
    rulers(columns, rows),
    ground(map),
    moves.map(step),
    map.tokens.toSorted((a, b) => b.down - a.down).map(token),
  );
  (picture.querySelector(".target") ?? picture.querySelector(".step"))?.setAttribute("tabindex", 0);
  return h(
    "section.field-of-battle",
    h("header", h("h2", capital(title)), hint),
    h(".frame", { "--columns": columns }, picture),
    legend(map),
  );
}

/** On a small screen the map scrolls: it keeps its place, and follows whoever acts when that changes. */
export function redrawBattle(table, element) {
  const acting = () => element.querySelector(".token.active");
  const [{ scrollLeft = 0 } = {}] = element.querySelectorAll(".frame");
  const before = acting()?.getAttribute("transform");
  fill(element, battle(table));
  requestAnimationFrame(() => {
    element.querySelector(".frame")?.scrollTo(scrollLeft, 0);
    if (acting()?.getAttribute("transform") !== before)
      acting()?.scrollIntoView({ block: "nearest", inline: "center" });
  });
  return element.children.length > 0;
}

/** The story names squares as a spreadsheet does: C4. */
function rulers(columns, rows) {
  const letters = (at) => (at < 26 ? "" : letters(Math.floor(at / 26) - 1)) + String.fromCharCode(65 + (at % 26));
  return s(
    "g.rulers",
    { "aria-hidden": "true" },
    Array.from({ length: columns }, (_, at) => s("text", { x: (at + 0.5) * CELL, y: -MARGIN / 2 }, letters(at))),
    Array.from({ length: rows }, (_, at) => s("text", { x: -MARGIN / 2, y: (at + 0.5) * CELL }, String(at + 1))),
  );
}

/** One path for each kind of ground, however large the map. */
function ground(map) {
  const squares = {};
  map.rows.forEach((row, y) =>
    [...row].forEach((symbol, x) => (squares[map.legend[symbol]?.kind ?? "floor"] ??= []).push([x * CELL, y * CELL])),
  );
  return Object.entries(squares).map(([kind, corners]) => [
    s("path.ground", {
      "data-kind": kind,
      d: corners.map(([x, y]) => `M${x} ${y}h${CELL}v${CELL}h${-CELL}z`).join(""),
    }),
    TEXTURES[kind] &&
      corners.map(([x, y]) =>
        s("path.texture", { "data-kind": kind, d: TEXTURES[kind], transform: `translate(${x} ${y})` }),
      ),
  ]);
}

function legend(map) {
  const used = Object.entries(map.legend).filter(
    ([symbol, { kind }]) => kind !== "floor" && map.rows.some((row) => row.includes(symbol)),
  );
  const sample = (symbol) =>
    s("svg", { viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": "true" }, ground({ ...map, rows: [symbol] }));
  return h(
    "ul.legend",
    used.map(([symbol, { label }]) => h("li", sample(symbol), label)),
  );
}

/** Arrows go to the nearest square or target that way; Enter plays it. */
function steer(event) {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!way && !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  if (!way) return event.target.dispatchEvent(new MouseEvent("click"));
  const centre = (element) => element.querySelector("rect, circle").getBoundingClientRect();
  const from = centre(event.target);
  const ahead = [...event.currentTarget.querySelectorAll("[role=button]")].map((element) => {
    const to = centre(element);
    const [dx, dy] = [to.x + to.width / 2 - from.x - from.width / 2, to.y + to.height / 2 - from.y - from.height / 2];
    const along = dx * way[0] + dy * way[1];
    return { element, along, distance: along + 3 * Math.abs(dx * way[1] + dy * way[0]) };
  });
  ahead
    .filter((each) => each.along > 4)
    .sort((a, b) => a.distance - b.distance)[0]
    ?.element.focus();
}

function timelineOf({ first, last, rows }, title) {
  const segments = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const row = (each) => {
    const [opens, closes] = each.window;
    const cell = (segment) =>
      h("i", {
        is: {
          open: segment >= opens && segment <= closes,
          spent: segment < each.at,
          now: each.active && segment === each.at,
        },
      });
    const left = Math.max(0, closes - Math.max(each.at, opens) + 1);
    return h(
      `tr.${sideOf(each)}`,
      { is: { active: each.active }, "aria-current": each.active && "true" },
      h(
        "th",
        { scope: "row" },
        capital(each.name),
        each.conditions?.length > 0 && h("small", each.conditions.join(", ")),
      ),
      h(
        "td",
        h("span.segments", { role: "img", "aria-label": t("segments_left", { count: left }) }, segments.map(cell)),
      ),
      h("td.reactions", String(each.reactions)),
    );
  };
  const ruler = h(
    "span.segments",
    { "aria-hidden": "true" },
    segments.map((segment) => h("span", String(segment).replace("-", "−"))),
  );
  const head = h(
    "tr",
    h("th", { scope: "col" }, title),
    h("th", { scope: "col" }, h("span.unseen", t("segments")), ruler),
    h("th.reactions", { scope: "col" }, t("reactions")),
  );
  return h("section.card.timeline", h("table", h("thead", head), h("tbody", rows.map(row))));
}
