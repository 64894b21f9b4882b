// The journal: reading back, searching and exporting.

import { playLine, quote } from "./api.js";
import { dialog, withCode } from "./chrome.js";
import { button, fill, fold, h, icon, typeset } from "./dom.js";
import { t } from "./words.js";

const FORMATS = { md: ["Markdown", "md"], html: ["HTML", "html"], lonelog: ["Lonelog", "txt"], json: ["JSON", "json"] };

export function openJournal(table) {
  const entries = h(".entries", { tabindex: 0 });
  const fault = h("p.fault", { role: "alert" });
  const search = h("input", {
    type: "search",
    placeholder: t("search"),
    "aria-label": t("search"),
    maxlength: 200,
    autofocus: true,
  });
  const secrets = h("input", { type: "checkbox" });
  let timer;
  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(read, 200);
  });
  const exports = Object.entries(FORMATS).map(([format, [label]]) =>
    button(".chip", { onclick: () => save(format) }, icon("down"), label),
  );
  const footer = h(
    "footer",
    h(".chips", { role: "group", "aria-label": t("export") }, exports),
    table.me.role === "gm" && h("label.switch", secrets, t("with_secrets")),
  );
  dialog("journal", t("journal"), search, entries, fault, table.can("export") && footer);

  async function ask(line) {
    fill(fault);
    return playLine(table.id, line).catch((error) => void fill(fault, withCode(error.message)));
  }

  async function read() {
    const wanted = search.value.trim();
    const result = await ask(wanted ? `search ${quote(wanted)}` : "log -n 500");
    if (!result || wanted !== search.value.trim()) return;
    const words = fold(wanted)
      .split(/[^\p{L}\p{N}]+/u)
      .filter(Boolean);
    const hidden = new Set(result.lines.filter((line) => line.secret).map((line) => line.text));
    const entry = ({ turn, text }) =>
      h(
        "article",
        h("small", turn && String(turn)),
        h(
          "",
          text
            .split("\n")
            .map((line) =>
              h(
                "p",
                { is: { secret: hidden.has(line) } },
                hidden.has(line) && icon("lock"),
                marked(typeset(line), words),
              ),
            ),
        ),
      );
    fill(entries, result.entries.map(entry), !result.entries.length && h("p.blank", t("nothing_found")));
    entries.scrollTop = wanted ? 0 : entries.scrollHeight;
  }

  async function save(format) {
    const result = await ask(`export --format ${format}${secrets.checked ? " --secrets" : ""}`);
    if (!result) return;
    const href = URL.createObjectURL(new Blob([result.document], { type: "application/octet-stream" }));
    h("a", { href, download: `${table.id}.${FORMATS[format][1]}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  read();
}

const marked = (text, words) =>
  words.length
    ? text
        .split(/([\p{L}\p{N}]+)/u)
        .map((part) => (words.some((word) => fold(part).startsWith(word)) ? h("mark", part) : part))
    : text;
