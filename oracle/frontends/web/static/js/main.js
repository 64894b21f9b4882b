// From the address to a screen: the gate, the lobby or a table.

import { address, call, useToken } from "./api.js";
import { restoreTheme, withCode } from "./chrome.js";
import { fill, h, icon } from "./dom.js";
import { lobby } from "./lobby.js";
import { scenery } from "./scenery.js";
import { Table } from "./table.js";
import { t } from "./words.js";

const app = document.getElementById("app");
let table = null;

async function route() {
  table?.leave();
  document.querySelectorAll("dialog").forEach((box) => box.close());
  fill(document.getElementById("toasts"));
  const given = address().get("token");
  const token = given ?? sessionStorage.getItem("token");
  if (!token) return gate(t("no_token"));
  useToken(token);
  try {
    const me = await call("me");
    if (me.role === "gm" && given) {
      // The host's token leaves the address bar, which is often on a shared screen.
      sessionStorage.setItem("token", given);
      history.replaceState(null, "", me.campaign ? `#campaign=${me.campaign}` : "#");
    }
    const campaign = me.role === "gm" ? address().get("campaign") : me.campaign;
    if (campaign) await (table = new Table(me, encodeURIComponent(campaign))).open(app);
    else if (me.role === "gm") await lobby(app, me);
    else gate(t("no_campaign_yet"));
  } catch (error) {
    if (!error.code) throw error;
    gate(error.code === "unauthorized" ? t("expired") : error.message);
  }
}

function gate(message) {
  fill(app, h("main.gate", scenery(), h("h1", icon("oracle"), "Oracle"), h("p", withCode(message))));
}

restoreTheme();
addEventListener("hashchange", route);
route();
