// Elements are built, never parsed: text from users, tables and models cannot become markup.

const SVG = "http://www.w3.org/2000/svg";

function build(make, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const element = make(tag || "div");
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "is") element.classList.add(...Object.keys(value).filter((each) => value[each]));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children(parts));
  return element;
}

const children = (parts) => parts.flat(9).filter((part) => part instanceof Node || (part && part !== true));

/** `h("button.quiet", {onclick, is: {active: true}}, "text", child)`. Children that are falsy are left out. */
export const h = (selector, ...parts) => build((tag) => document.createElement(tag), selector, parts);
export const s = (selector, ...parts) => build((tag) => document.createElementNS(SVG, tag), selector, parts);

/** Replace the children, keeping the keyboard's place when an element with the same `data-key` comes back. */
export function fill(element, ...parts) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children(parts));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

const ICONS = {
  oracle: "M12 2l8.7 5v10L12 22l-8.7-5V7zM6.5 12q5.5-6.5 11 0-5.5 6.5-11 0zM12 11v2",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  quill: "M4 20L15 9M7 17C6 9 12 4 20 4c0 8-4 13-13 13z",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
  link: "M10 14a4 4 0 006 0l3-3a4 4 0 00-6-6l-1 1M14 10a4 4 0 00-6 0l-3 3a4 4 0 006 6l1-1",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM17 14v6M14 17h6",
  theme: "M20 14.5A8.5 8.5 0 119.5 4 7 7 0 0020 14.5z",
  send: "M5 12h14M13 6l6 6-6 6",
  close: "M6 6l12 12M18 6L6 18",
  tune: "M4 8h9M17 8h3M4 16h3M11 16h9M15 5v6M9 13v6",
  eye: "M2 12q10-12 20 0-10 12-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c0-8 16-8 16 0",
  story: "M5 6h14M5 10h14M5 14h14M5 18h8",
  pin: "M9 3h6l-1 7 4 4H6l4-4zM12 14v7",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  bolt: "M13 3L5 14h6l-1 7 8-11h-6z",
  barrier: "M3 8h18v6H3zM6 14v6M18 14v6M8 8l-4 6M14 8l-4 6M20 8l-4 6",
  lens: "M10 4a6 6 0 100 12 6 6 0 000-12zM14.5 14.5L20 20",
  plus: "M12 5v14M5 12h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  flag: "M6 21V4h12l-3 4 3 4H6",
  down: "M12 4v11M7 11l5 5 5-5M5 20h14",
};

export const icon = (name) =>
  s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: ICONS[name] }));

export const button = (selector, attributes, ...parts) =>
  h(`button${selector}`, { type: "button", ...attributes }, ...parts);

export const iconButton = (name, label, onclick, more = {}) =>
  button(".round", { onclick, title: label, "aria-label": label, "data-key": name, ...more }, icon(name));

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** French punctuation never starts a line. */
export const typeset = (text) => text.replace(/ ([:;?!»%])/g, "\u00a0$1").replace(/« /g, "«\u00a0");

export const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function hash(text) {
  let value = 2166136261;
  for (const letter of text) value = Math.imul(value ^ letter.codePointAt(0), 16777619);
  return value >>> 0;
}

/** A medallion with someone's initial, in a colour of their own. */
export function medal(name) {
  const bare = name.replace(/^((the|an?|les?|la|une?|des) |l')/i, "");
  return h("span.medal", { "--own": hash(name) % 360, "aria-hidden": "true" }, [...bare][0]?.toUpperCase());
}
