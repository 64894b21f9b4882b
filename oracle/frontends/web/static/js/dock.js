// Under the story: the decision at hand, the next moves, and the box for plain words.

import { quote } from "./api.js";
import { announce, withCode } from "./chrome.js";
import { odds } from "./dice.js";
import { button, capital, fill, h, icon, iconButton, typeset } from "./dom.js";
import { openForm, openPalette } from "./forms.js";
import { t } from "./words.js";

export class Dock {
  constructor(table) {
    this.table = table;
    this.proposal = null;
    this.doubt = null; // what Oracle asks back when it is unsure, and the moves that the words may mean
    this.choices = h(".choices");
    this.tools = h(".tools");
    this.input = h("input", { title: t("say_about"), autocomplete: "off", enterkeyhint: "send", maxlength: 20000 });
    this.input.addEventListener("input", () => (this.proposal || this.doubt) && this.propose(null));
    this.input.addEventListener("keydown", (event) => event.key === "Escape" && this.propose(null));
    const send = h("button.round.primary", { type: "submit", "aria-label": t("send"), title: t("send") }, icon("send"));
    const box = h("form.say", { onsubmit: (event) => this.submit(event) }, this.input, send);
    const watching = table.me.role === "table";
    this.element = h(
      "section.dock",
      { "aria-label": t("your_move") },
      this.choices,
      !watching && h(".desk", this.tools, box),
    );
  }

  /** While a character is made question by question, the box takes the answers. */
  get interviewed() {
    return this.table.board.moves.some((move) => move.command.startsWith("create "));
  }

  draw() {
    const { table } = this;
    this.input.placeholder = this.input.ariaLabel = t(
      this.interviewed ? "say_answer" : table.isGm ? "say_gm" : "say_player",
    );
    const { pending, moves } = this.doubt ?? table.board;
    const inside = this.choices.contains(document.activeElement);
    if (this.proposal) fill(this.choices, this.proposed());
    else {
      const numbered = (move) => move.command === "choose" && !move.values?.among && pending?.options.length > 0;
      const options = moves.filter(numbered);
      const others = moves.filter((move) => !numbered(move));
      const watched = pending && !options.length ? pending.options : [];
      fill(
        this.choices,
        pending && h("p.question", withCode(pending.question)),
        options.length > 0 &&
          h(
            ".offers",
            pending.options.map((option, at) => this.option(option, at + 1, options[at])),
          ),
        watched.length > 0 &&
          h(
            "ol.watched",
            watched.map((option) => h("li", typeset(option.text))),
          ),
        others.length > 0 &&
          h(
            ".moves",
            others.map((move, at) =>
              this.move(
                move,
                at === 0 && !options.length && (Boolean(move.chances) || others[1]?.command !== move.command),
              ),
            ),
          ),
      );
    }
    if (inside && !this.choices.contains(document.activeElement)) this.choices.querySelector("button")?.focus();
    const tool = (command, name, enabled = true) =>
      table.can(command) && iconButton(name, t(command), () => table.play(command), { disabled: !enabled });
    fill(
      this.tools,
      iconButton("grid", t("all_commands"), () => openPalette(table)),
      tool("undo", "undo", table.board.turn > 0),
      table.board.can_redo && tool("redo", "redo"),
      tool("retell", "quill", table.board.turn > 0),
    );
  }

  option({ text }, number, move) {
    const line = `choose ${number}`;
    const [, said = text, how] = text.match(/^(.+) \(([^()]+)\)$/s) ?? [];
    const aside = move?.chances ? how?.replace(/, \d+\s?%$/, "") : how; // the bar gives the chance
    const play = () => this.table.play(line, { fromBoard: true });
    return button(
      ".offer",
      { onclick: play, "data-key": line },
      h("b", String(number)),
      h("span", h("span.said", typeset(capital(said))), aside && h("small", aside)),
      odds(move?.chances),
    );
  }

  move(move, first) {
    const play = () => {
      if (this.doubt) this.settle();
      this.table.play(move.line, { fromBoard: true, intent: move.intent });
    };
    const lead =
      move.command === "case search" &&
      this.table.board.view.case.leads.find((each) => each.kind === move.values.access);
    if (lead) move = { ...move, label: capital(lead.text) };
    if (move.command === "create answer") move = { ...move, label: move.values.text, details: [] };
    const adjustable = move.chances && this.table.can(move.command);
    return h(
      ".move",
      { is: { first, leaving: !first && / (end|cancel)$/.test(move.command) } },
      button(
        "",
        { onclick: play, "data-key": move.line, "data-command": move.command },
        moveFace(move),
        odds(move.chances),
      ),
      adjustable &&
        iconButton(
          "tune",
          t("adjust", { move: move.label }),
          () => openForm(this.table, move.command, move.values, move.intent),
          { "data-key": `~${move.line}` },
        ),
    );
  }

  proposed() {
    const move = this.proposal;
    return h(
      ".proposal",
      h(".what", moveFace(move), odds(move.chances, true), move.weighed && h("small", typeset(move.weighed))),
      button(
        ".quiet",
        { onclick: () => (this.settle(), openForm(this.table, move.command, move.values, move.intent)) },
        t("edit"),
      ),
      button(".primary", { onclick: () => this.accept() }, t("accept"), h("kbd", "↵")),
    );
  }

  propose(move) {
    [this.proposal, this.doubt] = [move, null];
    if (move) announce(t("proposed", { move: [move.label, ...move.details].join(", ") }));
    this.draw();
  }

  settle() {
    this.input.value = "";
    this.propose(null);
  }

  async accept() {
    const { line, intent } = this.proposal;
    this.settle();
    await this.table.play(line, { intent });
  }

  /** Plain words that need a roll are only a proposal, and safe ones just happen. A line that starts with a slash is a command. */
  async submit(event) {
    event.preventDefault();
    const { table } = this;
    const typed = this.input.value.trim();
    if (this.proposal) return this.accept();
    if (typed === "/") return openPalette(table);
    if (!typed) return;
    if (typed.startsWith("/") || this.interviewed) {
      this.input.value = "";
      const line = typed.startsWith("/") ? typed.slice(1) : `create answer ${quote(typed)}`;
      if (!(await table.play(line))) this.input.value ||= typed;
      return;
    }
    const result = await table.play(`do ${quote(typed)} --if-safe`, { quiet: true });
    if (!result) return;
    if (result.turn !== undefined) return this.settle();
    if (!result.proposal) return this.askBack(result, typed);
    const { line, intent, stakes } = result.proposal;
    const weighed = stakes && result.lines.at(-1).text;
    await table.attempt(async () => this.propose({ ...(await table.preview(line)), intent, weighed }));
  }

  async askBack({ lines, next }, intent) {
    const previews = await Promise.all(next.map((line) => this.table.preview(line).catch(() => null)));
    const question = lines.map((line) => line.text).join(" ");
    const moves = previews.filter(Boolean).map((move) => (move.chances ? { ...move, intent } : move));
    this.doubt = {
      pending: {
        question,
        options: moves.some((move) => move.command === "choose") ? (this.table.board.pending?.options ?? []) : [],
      },
      moves,
    };
    announce(question);
    this.draw();
  }
}

const moveFace = (move) =>
  h("span.face", h("strong", move.label), move.details.length > 0 && h("small", typeset(move.details.join(" · "))));
