// One campaign on screen. The stream says what has happened; the board says how things now stand.

import { call, follow, playLine, quote } from "./api.js";
import { redrawBattle } from "./battle.js";
import { themeButton, toast } from "./chrome.js";
import { Dock } from "./dock.js";
import { button, fill, h, icon, iconButton } from "./dom.js";
import { openForm, openPalette } from "./forms.js";
import { openJournal } from "./journal.js";
import { screen, side, stage } from "./panels.js";
import { hueOf, scenery } from "./scenery.js";
import { narratorSwitch, openLinks } from "./share.js";
import { cast } from "./sheets.js";
import { Story } from "./story.js";
import { speak, t } from "./words.js";

/** The answers to a decision are buttons here, and no lines to type. */
const complain = ({ code, message }) => toast(code === "decision_pending" ? t("decide_first") : message, "fault");

export class Table {
  constructor(me, id) {
    this.me = me;
    this.id = id;
    this.unfolded = new Map();
    this.stopper = new AbortController();
    this.waiting = null; // what to do when the command in flight has made its turn
  }

  read = (path) => call(`campaigns/${this.id}/${path}`);
  preview = (line) => call(`campaigns/${this.id}/preview`, { line });
  can = (name) => this.commands.some((command) => command.name === name);

  async open(app) {
    const history = await this.read("turns");
    [this.board, { commands: this.commands }] = await Promise.all([this.read("board"), this.read("commands")]);
    if (this.stopper.signal.aborted) return;
    this.setup = this.board.view.campaign;
    this.isGm = this.board.audience === "gm";
    this.reveal = this.isGm && ((text) => this.play(`note ${quote(text)}`));
    speak(this.setup.lang);
    document.title = `${this.setup.name} · Oracle`;
    document.documentElement.style.setProperty("--hue", hueOf(this.setup.universe));
    fill(app, this.build());
    this.story.prepend(history);
    this.draw();
    const { signal } = this.stopper;
    follow(this.id, history.position, {
      signal,
      onEvent: (name, data) => this.hear(name, data),
      onState: (state) => this.connection(state),
    });
    addEventListener("keydown", (event) => this.shortcut(event), { signal });
    this.begin();
  }

  leave() {
    this.stopper.abort();
  }

  /** What the lobby asked for: the universe's ready character, or a form for one's own. */
  begin() {
    const opening = sessionStorage.getItem("opening");
    sessionStorage.removeItem("opening");
    if (opening === "ready") this.play("start");
    else if (opening === "own") openForm(this, this.can("create start") ? "create start" : "pc add");
  }

  build() {
    const host = this.me.role === "gm";
    const { name, system, universe } = this.setup;
    const role = this.me.character ?? t(host ? `mode_${this.setup.mode}` : "watching");
    this.story = new Story(this, h("header.banner", scenery(universe), h("p", t(`game_${system}`)), h("h2", name)));
    this.dock = new Dock(this);
    const parts = ["scene", "status", "narrator", "cast", "panels", "stage", "battle"];
    this.parts = Object.fromEntries(parts.map((part) => [part, h(`.${part}`)]));
    this.parts.status.setAttribute("role", "status");
    this.tabs = h("nav.tabs", { "aria-label": t("sections") });
    const bar = h(
      "header.bar",
      host
        ? h("a.round.home", { href: "#", title: t("campaigns"), "aria-label": t("campaigns") }, icon("oracle"))
        : h("span.round.home", icon("oracle")),
      h(".title", h("h1", name), this.parts.scene),
      this.parts.status,
      this.parts.narrator,
      h("span.role", role),
      iconButton("book", t("journal"), () => openJournal(this)),
      host && iconButton("link", t("invite"), () => this.attempt(() => openLinks(this))),
      themeButton(),
    );
    this.main = h(
      "main.table",
      { "data-tab": "story" },
      h(".centre", this.parts.stage, this.story.element),
      this.parts.battle,
      this.dock.element,
      h(
        ".wings",
        h("aside.left", { "aria-label": t("tab_cast") }, this.parts.cast),
        h("aside.right", { "aria-label": t("tab_board") }, this.can("roll") && screen(this), this.parts.panels),
      ),
    );
    return h(".room", bar, this.main, this.tabs);
  }

  draw() {
    const { parts } = this;
    const { scene } = this.board.view;
    fill(parts.scene, scene.goal && `${t("scene", { number: scene.number })} · ${scene.goal}`);
    fill(parts.narrator, narratorSwitch(this));
    fill(parts.cast, cast(this));
    fill(parts.panels, side(this));
    if (!parts.panels.children.length) fill(parts.panels, h("p.blank", t("blank_board")));
    fill(parts.stage, stage(this));
    const fought = this.fighting;
    this.fighting = redrawBattle(this, parts.battle);
    this.main.classList.toggle("fighting", this.fighting);
    this.dock.draw();
    const tab = this.main.dataset.tab;
    this.show(this.fighting && !fought ? "battle" : tab === "battle" && !this.fighting ? "story" : tab);
  }

  /** On a phone, one part at a time. */
  show(tab) {
    this.main.dataset.tab = tab;
    const tabs = { story: "story", ...(this.fighting && { battle: "map" }), cast: "person", board: "pin" };
    const one = ([name, picture]) =>
      button(
        "",
        { onclick: () => this.show(name), "aria-current": name === tab && "page", "data-key": name },
        icon(picture),
        t(name === "board" && this.isGm ? "gm_screen" : `tab_${name}`),
      );
    fill(this.tabs, Object.entries(tabs).map(one));
  }

  hear(name, data) {
    if (name === "prose") this.story.stream(data);
    else if (name === "narration") this.story.tell(data);
    else if (name === "turn") {
      this.story.add(data);
      this.dock.doubt = null;
      const waiting = this.waiting;
      this.attempt(() => this.refresh()).then(() => waiting?.());
    }
  }

  /** Turns that come in a burst share one request. */
  refresh() {
    this.stale = true;
    return (this.refreshing ??= (async () => {
      try {
        while (this.stale) {
          this.stale = false;
          this.board = await this.read("board");
        }
        if (!this.stopper.signal.aborted) this.draw();
      } finally {
        this.refreshing = null;
      }
    })());
  }

  connection(state) {
    fill(this.parts.status, state !== "live" && t(`connection_${state}`));
  }

  async attempt(work, onFault = complain) {
    try {
      return await work();
    } catch (error) {
      if (!error.code) throw error;
      onFault(error);
      return null;
    }
  }

  /**
   * Play a line, and give its answer or null. A move taken `fromBoard` is refused if the table has moved on.
   * The next one may be played as soon as this one's dice have fallen, while the narrator is still speaking.
   */
  async play(line, { fromBoard = false, quiet = false, intent, onFault, onTurn } = {}) {
    if (this.waiting) return null;
    const before = this.board.turn;
    const release = () => {
      if (this.waiting !== turned) return;
      this.waiting = null;
      this.main.removeAttribute("aria-busy");
    };
    const turned = () => (release(), onTurn?.());
    this.waiting = turned;
    this.main.setAttribute("aria-busy", "true");
    try {
      const more = { expected_turn: fromBoard ? before : undefined, intent: intent || undefined };
      const result = await this.attempt(() => playLine(this.id, line, more), onFault);
      if (!result || result.turn > this.board.turn)
        await this.attempt(
          () => this.refresh(),
          () => {},
        );
      if (result) this.answered(result, result.turn > before, quiet);
      return result;
    } finally {
      release();
    }
  }

  answered(result, madeTurn, quiet) {
    if (result.notices) toast(result.notices.join(" "));
    if (madeTurn) return this.story.toEnd();
    if (quiet || !(result.lines.length || result.document || (result.narration && !result.turn))) return;
    this.story.aside(result);
    this.show("story");
  }

  shortcut(event) {
    if (document.querySelector("dialog")) return;
    if (event.key === "k" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      openPalette(this);
    } else if (event.key === "/" && !event.target.matches("input, textarea")) this.dock.input.focus();
  }
}
