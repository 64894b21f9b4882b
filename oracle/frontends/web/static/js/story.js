// The story: each turn's mechanics, then its prose, then what it changed in the world.

import { announce, withCode } from "./chrome.js";
import { dice } from "./dice.js";
import { button, capital, fill, h, icon, iconButton, typeset } from "./dom.js";
import { t } from "./words.js";

const MOST_KEPT = 400;

/** The faces are drawn, so the figures that spell them out are left to the journal. */
const withoutFaces = (text) => text.replace(/(^|: )[\d\s[\](),]+→\s*/, "$1").replace(/^\[\d+\] (?=[+−])/, "");

/** Some facts are whole passages, such as an adventure's hook. They are set as prose. */
const isPassage = ({ tag, text, faces, secret, change }) =>
  !faces &&
  !change &&
  !secret &&
  (tag === "prose" || (["consequence", "result"].includes(tag) && text.length > 90 && !/[·→=•]/.test(text)));

export function lineOf(line, reveal) {
  const text = typeset(line.faces ? capital(withoutFaces(line.text)) : line.text);
  if (line.tag === "scene" && !line.secret) return h("h3.line.scene", { is: { long: text.length > 56 } }, text);
  if (isPassage(line)) return h("p.line.prose.passage", { is: { found: line.tag === "result" } }, text);
  return h(
    `${line.tag === "art" ? "pre" : "p"}.line.${line.tag}`,
    { is: { secret: line.secret } },
    line.faces && dice(line.faces),
    line.secret && [icon("lock"), h("span.unseen", t("secret"))],
    h("span", line.tag === "info" ? withCode(text) : text),
    line.secret && reveal && revealButton(line.text, reveal),
  );
}

export function revealButton(text, reveal) {
  const tell = async () => {
    if (await reveal(text)) fill(made, t("revealed")).disabled = true;
  };
  const made = button(".reveal", { onclick: tell, title: t("reveal_about") }, t("reveal"));
  return made;
}

export class Story {
  constructor(table, banner) {
    this.table = table;
    this.turns = new Map();
    this.list = h(".turns");
    this.more = button(".quiet.earlier", { onclick: () => this.loadEarlier(), hidden: true }, t("earlier"));
    this.empty = h("p.blank", t(table.me.role === "gm" ? `blank_${table.setup.mode}` : "blank_guest"));
    const page = h(".page", banner, this.more, this.list, this.empty);
    this.element = h("section.story", { tabindex: 0, "aria-label": t("story") }, page);
    // The reader stays at the end as the story grows or the dock moves, unless they have scrolled back.
    this.following = true;
    let [top, size] = [0, ""];
    this.element.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.element;
      if (scrollHeight - scrollTop - clientHeight < 40) this.following = true;
      else if (scrollTop < top && size === `${scrollHeight} ${clientHeight}`) this.following = false;
      [top, size] = [scrollTop, `${scrollHeight} ${clientHeight}`];
    });
    const observer = new ResizeObserver(() => this.following && this.toEnd());
    [page, this.element].forEach((each) => observer.observe(each));
  }

  toEnd() {
    this.following = true;
    this.element.scrollTop = this.element.scrollHeight;
  }

  prepend({ turns, earlier }) {
    this.list.prepend(...turns.map((turn) => this.article(turn.turn, turn)));
    this.more.hidden = !earlier;
  }

  async loadEarlier() {
    const page = await this.table.read(`turns?before=${Math.min(...this.turns.keys())}`);
    const fromEnd = this.element.scrollHeight - this.element.scrollTop;
    this.following = false;
    this.prepend(page);
    this.element.scrollTop = this.element.scrollHeight - fromEnd;
  }

  add(turn) {
    this.list.querySelectorAll(".aside").forEach((each) => each.remove());
    if (turn.kind === "undo") {
      this.forget(turn.target);
      return announce(turn.lines[0]?.text ?? "");
    }
    const redone = turn.kind === "redo";
    const article = this.article(redone ? turn.target : turn.turn, {
      ...turn,
      lines: turn.lines.slice(redone ? 1 : 0),
    });
    article.classList.add("fresh");
    this.list.append(article);
    announce([...turn.lines, turn.narration].map((each) => each?.text ?? "").join(" "));
    if (this.following && this.turns.size > MOST_KEPT) {
      this.forget(Math.min(...this.turns.keys()));
      this.more.hidden = false;
    }
  }

  forget(number) {
    this.turns.get(number)?.article.remove();
    this.turns.delete(number);
  }

  /** An answer that is no turn, for this reader alone. */
  aside(result) {
    const shown = [
      result.lines.map((line) => lineOf(line)),
      result.document && h("pre.line.art", result.document),
      result.narration && h(".prose", paragraphs(result.narration.text)),
    ];
    const box = h(
      "aside.aside.fresh",
      iconButton("close", t("close"), () => box.remove()),
      shown,
    );
    this.list.querySelectorAll(".aside").forEach((each) => each.remove());
    this.list.append(box);
    announce(box.textContent);
    this.toEnd();
  }

  stream({ turn, offset, text }) {
    const entry = this.turns.get(turn);
    if (!entry || entry.told) return;
    entry.draft = [...entry.draft].slice(0, offset).join("") + text;
    entry.prose.classList.add("streaming");
    fill(entry.prose, paragraphs(entry.draft));
  }

  tell({ turn, text, source }) {
    const entry = this.turns.get(turn);
    if (!entry || entry.told === text) return;
    entry.told = text;
    entry.prose.classList.remove("streaming");
    entry.prose.dataset.source = source;
    fill(entry.prose, paragraphs(text));
    announce(text);
  }

  article(number, { lines, narration }) {
    const prose = h(".prose", { "data-source": narration?.source }, narration && paragraphs(narration.text));
    const { reveal } = this.table;
    const mechanics = lines.filter((line) => !line.change);
    const changes = lines.filter((line) => line.change).map((line) => lineOf(line, reveal));
    const article = h(
      "article.turn",
      { "data-turn": number },
      slips(mechanics, reveal),
      prose,
      changes.length > 0 && h(".slip.changes", changes),
    );
    this.turns.set(number, { article, prose, draft: "", told: narration?.text });
    return article;
  }
}

const paragraphs = (text) => text.split(/\n+/).map((part) => h("p", typeset(part)));

/** Mechanics that follow one another share a slip; headings and notes stand on their own. */
function slips(lines, reveal) {
  const made = [];
  // Options are in the dock while they stand, and the one taken is told in its own turn.
  // Art is the terminal's drawing of what the page draws beside the story.
  for (const line of lines.filter(({ tag }) => tag !== "option" && tag !== "art")) {
    const alone = ["scene", "note"].includes(line.tag) || isPassage(line);
    if (!alone && !made.at(-1)?.matches(".slip")) made.push(h(".slip"));
    if (alone) made.push(lineOf(line, reveal));
    else made.at(-1).append(lineOf(line, reveal));
  }
  return made;
}
