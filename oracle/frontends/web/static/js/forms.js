// Every command as a form, derived from its declaration.

import { quote } from "./api.js";
import { dialog, withCode } from "./chrome.js";
import { odds } from "./dice.js";
import { button, fill, fold, h, icon, typeset } from "./dom.js";
import { lang, t } from "./words.js";

const SHOWN_AT_FIRST = 6;
const spelt = (command) => (lang() === "fr" ? command.alias : command.name);

export function openPalette(table) {
  const list = h(".commands");
  const search = h("input", {
    type: "search",
    placeholder: t("find_command"),
    "aria-label": t("find_command"),
    oninput: draw,
    autofocus: true,
  });
  const first = (event) => (event.preventDefault(), list.querySelector("button")?.click());
  const box = dialog("palette", t("all_commands"), h("form", { onsubmit: first }, search), list);

  function choose(command) {
    box.close();
    if (command.fields.length) openForm(table, command.name);
    else table.play(command.name);
  }

  function draw() {
    const wanted = fold(search.value).split(/\s+/);
    const matches = (...texts) => wanted.every((word) => fold(texts.join(" ")).includes(word));
    const found = table.commands.filter((each) => matches(each.name, each.alias, each.title, each.help));
    const named = search.value.trim()
      ? found.filter((each) => fold(spelt(each)).startsWith(fold(search.value.trim())))
      : [];
    const row = (each) =>
      button(".command", { onclick: () => choose(each) }, h("span", withCode(each.help)), h("code", spelt(each)));
    const group = (name) => {
      const members = found.filter((each) => each.group === name && !named.includes(each));
      return members.length > 0 && [h("h3", t(`group_${name}`)), members.map(row)];
    };
    fill(
      list,
      named.map(row),
      ["story", "game", "tools"].map(group),
      !found.length && h("p.blank", t("nothing_found")),
    );
  }

  draw();
}

export function openForm(table, name, given = {}, intent = null) {
  const command = table.commands.find((each) => each.name === name);
  const actor =
    table.me.character ??
    (command.fields.find((each) => each.name === command.acts)?.required ? table.board.names.pc[0] : null);
  const values = { ...(command.acts && actor ? { [command.acts]: actor } : {}), ...given };
  const controls = command.fields.map((field) => control(field, values[field.name], table.board.names));
  const upFront = (at) => at < SHOWN_AT_FIRST || command.fields[at].required || command.fields[at].name in values;
  const folded = controls.filter((_, at) => !upFront(at));
  const forecast = h(".forecast", { "aria-live": "polite" });
  const fault = h("p.fault", { role: "alert" });
  const form = h(
    "form.order",
    { onsubmit: submit, oninput: foresee },
    command.help !== command.title && h("p.about", typeset(command.help)),
    h(
      ".fields",
      controls.filter((_, at) => upFront(at)).map((each) => each.element),
    ),
    folded.length > 0 &&
      h(
        "details",
        h("summary", t("more_options")),
        h(
          ".fields",
          folded.map((each) => each.element),
        ),
      ),
    fault,
    h(
      "footer",
      forecast,
      h(
        "button.primary",
        { type: "submit" },
        t(command.reads ? "look" : command.acts ? "accept" : "confirm"),
        icon("send"),
      ),
    ),
  );
  const box = dialog("form", command.title, form);
  form.querySelector("input, select, textarea")?.focus();
  const line = () => [command.name, ...controls.flatMap((each) => each.words())].join(" ");
  let timer;

  function foresee() {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const asked = line();
      const move = form.checkValidity() ? await table.preview(asked).catch(() => null) : null;
      if (asked === line()) fill(forecast, odds(move?.chances, true));
    }, 150);
  }

  async function submit(event) {
    event.preventDefault();
    // The dialog gives way as soon as the dice have fallen, though the narrator may still be speaking.
    const onFault = (error) => fill(fault, withCode(error.message));
    if (await table.play(line(), { intent, onFault, onTurn: () => box.close() })) box.close();
  }

  foresee();
}

let lists = 0;

/** One field: its element, and the words that it adds to the line. */
function control(field, value, names) {
  const flagged = (word) => (field.flag ? [field.flag, quote(word)] : [quote(word)]);
  const labelled = (kind, ...inputs) => h(`label.field.${kind}`, h("span", withCode(field.label)), inputs);
  if (field.shape === "switch") {
    const input = h("input", { type: "checkbox", checked: value ?? field.default });
    const words = () =>
      input.checked === Boolean(field.default) ? [] : [input.checked ? field.flag : `${field.flag}=false`];
    return { element: h("label.switch", input, typeset(field.label)), words };
  }
  if (field.shape === "dict" && field.choices.length) return figures(field, value ?? {}, flagged);
  const offered = field.choices.length
    ? field.choices
    : (names[field.names] ?? []).map((name) => ({ value: name, label: name }));
  if (field.shape !== "one" && field.name !== "dice") {
    const rows = field.shape === "dict" ? Object.entries(value ?? {}).map((pair) => pair.join("=")) : (value ?? []);
    const area = h(
      "textarea",
      { rows: 2, required: field.required, placeholder: t(`one_a_line_${field.shape}`) },
      rows.join("\n"),
    );
    const add = ({ value: each }) => {
      area.value = `${area.value.trim()}\n${each}`.trim();
      area.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const chips =
      offered.length > 0 &&
      h(
        ".chips",
        offered.map((each) => button(".chip", { onclick: () => add(each) }, `+ ${each.label}`)),
      );
    const words = () =>
      area.value
        .split("\n")
        .map((row) => row.trim())
        .filter(Boolean)
        .flatMap(flagged);
    return { element: h(".wide", labelled("", area), chips), words };
  }
  const closed = field.type === "choice" || (field.names === "pc" && offered.length > 0);
  const input = closed ? select(field, offered, value) : entry(field, value);
  const suggestions =
    !closed &&
    offered.length > 0 &&
    h(
      "datalist",
      { id: `list-${++lists}` },
      offered.map((each) => h("option", { value: each.label })),
    );
  if (suggestions) input.setAttribute("list", suggestions.id);
  const wide = field.name !== "dice" && field.type === "text" && !offered.length;
  return {
    element: labelled(wide ? "wide" : "", input, suggestions),
    words: () => (input.value.trim() ? flagged(input.value.trim()) : []),
  };
}

function select(field, offered, value) {
  const usual = offered.find((each) => each.value === field.default)?.label ?? "—";
  const options = offered.map((each) => h("option", { value: each.value, selected: each.value === value }, each.label));
  return h("select", !field.required && h("option", { value: "" }, usual), options);
}

function entry(field, value) {
  const type = field.type === "number" ? "number" : "text";
  const placeholder = field.shape === "one" ? field.default : null;
  return h("input", {
    type,
    step: type === "number" && "any",
    value: value?.toString(),
    placeholder,
    required: field.required,
    autocomplete: "off",
  });
}

/** NAME=VALUE pairs whose names are known, such as characteristics. */
function figures(field, value, flagged) {
  const inputs = field.choices.map((choice) => [choice, h("input", { type: "number", value: value[choice.value] })]);
  return {
    element: h(
      "fieldset.figures.wide",
      h("legend", typeset(field.label.replace(/ ?: \S+=.*/, ""))),
      h(
        "",
        inputs.map(([choice, input]) => h("label.field", choice.label, input)),
      ),
    ),
    words: () =>
      inputs.filter(([, input]) => input.value).flatMap(([choice, input]) => flagged(`${choice.value}=${input.value}`)),
  };
}
