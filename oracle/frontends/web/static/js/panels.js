// What is under way: tracks, the case, and any other panel that a game describes.

import { quote } from "./api.js";
import { caseCard } from "./case.js";
import { button, capital, h, icon, typeset } from "./dom.js";
import { openForm } from "./forms.js";
import { revealButton } from "./story.js";
import { t } from "./words.js";

const TRIALS = ["chase", "journey", "infiltration", "negotiation"];
const DRAWN_ELSEWHERE = ["map", "timeline"];
const GENERATORS = { complication: "bolt", obstacle: "barrier", clue: "lens" };

const isTrial = (panel) => TRIALS.includes(panel.key) && panel.steps.length > 0;

/** A chase and its kin stand above the story. */
export const stage = (table) =>
  table.board.view.panels
    .filter(isTrial)
    .map((panel) =>
      h(
        "section.trial",
        { "data-panel": panel.key },
        h("h2", typeset(capital(panel.title))),
        track(panel),
        h(".notes", linesOf(table, panel)),
      ),
    );

export function side(table) {
  const { view } = table.board;
  const panels = view.panels.filter(
    (panel) => !isTrial(panel) && !(DRAWN_ELSEWHERE.includes(panel.key) && view[panel.key]),
  );
  const drawer = ({ key }) => (key === "case" ? caseCard : key.startsWith("known_") ? known : plain);
  return panels.map((panel) => drawer(panel)(table, panel));
}

/** People, places, threads and factions. */
function known(table, panel) {
  const entry = ({ name, text, reached, to_come: toCome, secret }) => {
    const hidden = (said) =>
      h(
        "p.secret",
        icon("lock"),
        typeset(capital(said)),
        table.reveal && revealButton(`${capital(name)} — ${said}`, table.reveal),
      );
    const plan =
      reached &&
      h(
        "ol.steps",
        reached.map((step) => h("li.done", capital(step))),
      );
    return h(
      "li",
      h("b", typeset(capital(name))),
      text && h("p", typeset(capital(text))),
      plan,
      toCome?.map(hidden),
      secret && hidden(secret),
    );
  };
  const entries = table.board.view[panel.key];
  const open = table.unfolded.get(panel.key) ?? panel.key !== "known_places";
  const summary = h(
    "summary",
    { "data-key": panel.key },
    h("h2", panel.title),
    h("span.count", String(entries.length)),
  );
  const box = h(
    "details.card.known",
    { open, "data-panel": panel.key },
    summary,
    h("ul", entries.toReversed().map(entry)),
  );
  box.addEventListener("toggle", () => table.unfolded.set(panel.key, box.open));
  return box;
}

function track({ steps }) {
  const ahead = steps.findIndex((step) => !step.done);
  const stop = (step, at) =>
    h(
      "li",
      { is: { done: step.done }, "aria-current": at === ahead && "step" },
      h("span.node", step.done ? [icon("check"), h("span.unseen", t("cleared"))] : String(at + 1)),
      h("span.name", capital(step.name)),
    );
  return h("ol.track", steps.map(stop), h("li.goal", { "aria-hidden": "true" }, h("span.node", icon("flag"))));
}

function linesOf(table, panel) {
  return panel.lines.map((line, at) => {
    const hidden = panel.hidden?.includes(at);
    const reveal = hidden && table.reveal && revealButton(line, table.reveal);
    return h("p", { is: { secret: hidden } }, hidden && icon("lock"), h("span", named(line)), reveal);
  });
}

/** What stands before a colon or a dash is the line's subject. */
function named(line) {
  const [, subject, rest] = typeset(capital(line.trim())).match(/^([^:—.]{2,40}?)(\s*[:—] .+)$/s) ?? [];
  return subject ? [h("b", subject), rest] : typeset(capital(line.trim()));
}

function plain(table, panel) {
  const step = (each) =>
    h("li", { is: { done: each.done } }, capital(each.name), each.done && h("span.unseen", t("cleared")));
  return h(
    "section.card.panel",
    { "data-panel": panel.key },
    h("h2", typeset(capital(panel.title))),
    panel.steps.length > 0 && h("ol.steps", panel.steps.map(step)),
    linesOf(table, panel),
    panel.art && h("pre", { tabindex: 0 }, panel.art),
  );
}

/** One click gives three ideas; the dock then makes one of them a fact. */
export function screen(table) {
  const about = h("input", { placeholder: t("about_what"), "aria-label": t("about_what"), maxlength: 200 });
  const draw = (name) => {
    table.show("story");
    table.play(about.value.trim() ? `${name} ${quote(about.value.trim())}` : name);
  };
  const generators = Object.entries(GENERATORS).filter(([name]) => table.can(name));
  const shortcuts = ["ask", "roll", "note"].filter((name) => table.can(name));
  return h(
    "section.card.screen",
    h("h2", t(table.isGm ? "gm_screen" : "oracle")),
    table.isGm && [
      h(
        ".generators",
        generators.map(([name, picture]) =>
          button("", { onclick: () => draw(name) }, icon(picture), t(`draw_${name}`)),
        ),
      ),
      about,
    ],
    h(
      ".chips",
      shortcuts.map((name) => button(".chip", { onclick: () => openForm(table, name) }, t(`shortcut_${name}`))),
    ),
  );
}
