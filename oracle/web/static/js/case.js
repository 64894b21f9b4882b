import { h } from "./dom.js";
export const caseBoard = (table, panel) => h("section.card.panel", h("h2", panel.title), panel.lines.map((line) => h("p", line)));
