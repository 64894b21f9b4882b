// The case, as a board of suspects and clues. Ruling a suspect out is the player's own work, and stays in their browser.

import { dialog } from "./chrome.js";
import { button, capital, fill, h, icon, medal, typeset } from "./dom.js";
import { openForm } from "./forms.js";
import { revealButton } from "./story.js";
import { t } from "./words.js";

const noteKey = (table) => `struck ${table.id} ${table.board.view.case.suspects.join()}`;
const struckOut = (table) => new Set(JSON.parse(localStorage.getItem(noteKey(table)) ?? "[]"));

/** Beside the story: who is left, and the way to the whole board. */
export function caseCard(table, panel) {
  const { files, clues, question } = table.board.view.case;
  const struck = struckOut(table);
  const suspect = (file) =>
    h(
      "li",
      { is: { out: file.accused || struck.has(file.name) } },
      medal(file.name),
      h("span", h("b", capital(file.name)), h("small", file.role)),
    );
  return h(
    "section.card.panel.case",
    { "data-panel": "case" },
    h("h2", typeset(capital(panel.title))),
    h("ul.lineup", files.map(suspect)),
    question && h("p.asked", h("small", t("to_find")), typeset(capital(question))),
    button(
      "",
      { onclick: () => openBoard(table, panel), "data-key": "case" },
      icon("pin"),
      t("open_board"),
      h("span.count", { title: t("clues") }, String(clues.length)),
    ),
  );
}

function openBoard(table, panel) {
  const data = table.board.view.case;
  const suspects = h(".suspects");
  const [clues, rest] = evidence(table, panel, data);
  const box = dialog(
    "board",
    typeset(capital(panel.title)),
    h("p.hook", typeset(data.text)),
    clues,
    h("h3", t("suspects")),
    suspects,
    rest,
  );

  function toggle(name) {
    const struck = struckOut(table);
    if (!struck.delete(name)) struck.add(name);
    localStorage.setItem(noteKey(table), JSON.stringify([...struck]));
    draw();
    table.draw();
  }

  function accuse(name) {
    box.close();
    openForm(table, "case accuse", { name });
  }

  function file({ name, role, habits, says, accused }) {
    const struck = struckOut(table).has(name);
    const actions = [
      button(
        ".chip",
        { onclick: () => toggle(name), "aria-pressed": String(struck), "data-key": name },
        t(struck ? "restore" : "strike_out"),
      ),
      table.can("case accuse") && button(".chip.accuse", { onclick: () => accuse(name) }, t("accuse")),
    ];
    return h(
      "article.pinned.suspect",
      { is: { out: struck || accused } },
      h("header", medal(name), h("h4", capital(name)), h("small", role)),
      h(
        "ul",
        habits.map((habit) => h("li", typeset(capital(habit)))),
      ),
      says && h("blockquote", typeset(says)),
      h("footer", accused ? h("small", t("wrongly_accused")) : actions),
    );
  }

  const draw = () => fill(suspects, data.files.map(file));
  draw();
}

/** The panel's lines are the hook, a file for each suspect, then the clues, each followed by what it means. */
function evidence(table, panel, data) {
  const lines = panel.lines
    .map((text, at) => ({ text, hidden: panel.hidden?.includes(at) }))
    .slice(1 + data.files.length);
  const isClue = (line) => !line.hidden && data.clues.some((clue) => line.text.includes(clue));
  const secrets = lines.filter((line) => line.hidden);
  const secret = ({ text }) =>
    h("p.secret", icon("lock"), typeset(text), table.reveal && revealButton(text, table.reveal));
  const clues = lines
    .filter(isClue)
    .map(({ text }) =>
      h("p.pinned.clue", typeset(capital(text.slice(text.indexOf(data.clues.find((clue) => text.includes(clue))))))),
    );
  const others = lines.filter((line) => !line.hidden && !isClue(line)).map(({ text }) => h("p.about", typeset(text)));
  return [
    [h("h3", t("clues")), clues.length ? h(".clues", clues) : h("p.about", t("no_clue"))],
    [others, secrets.length > 0 && [h("h3", t("behind_screen")), secrets.map(secret)]],
  ];
}
