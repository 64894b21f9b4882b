// The host's dialogs: the players' links, and the choice of narrator.

import { call } from "./api.js";
import { dialog, withCode } from "./chrome.js";
import { button, h, icon, medal } from "./dom.js";
import { t } from "./words.js";

export async function openLinks(table) {
  const links = await table.read("links");
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  dialog(
    "links",
    t("invite"),
    link(h("span.medal", icon("eye")), t("players_link"), t("players_link_about"), links.table_token),
    links.characters.map(({ name, token }) => link(medal(name), name, t("character_link_about"), token)),
    h("p.about", withCode(t(local ? "links_local" : "links_last"))),
  );
}

function link(picture, title, about, token) {
  const url = `${location.origin}${location.pathname}#token=${token}`;
  const input = h("input", { readonly: true, value: url, "aria-label": title, onfocus: () => input.select() });
  const copy = async () => {
    input.select();
    // Browsers lend their clipboard to secure pages alone, which a plain address on the local network is not.
    await (navigator.clipboard?.writeText(url) ?? document.execCommand("copy"));
    copier.textContent = t("copied");
  };
  const copier = button("", { onclick: copy }, t("copy"));
  return h(".link", picture, h("", h("strong", title), h("small", about)), input, copier);
}

export function narratorSwitch(table) {
  const { narrator } = table.board;
  if (!narrator?.model) return null;
  const toggle = () =>
    table.attempt(async () => {
      await call(`campaigns/${table.id}/narrator`, { offline: !narrator.offline }, "PUT");
      await table.refresh();
    });
  const said = narrator.offline ? t("narrator_tables") : narrator.model;
  const attributes = {
    onclick: toggle,
    role: "switch",
    "aria-checked": String(!narrator.offline),
    "aria-label": t("narrator_model"),
    title: t("narrator_switch"),
    "data-key": "narrator",
  };
  return button(".chip.narrator", attributes, icon("quill"), h("span", said));
}
