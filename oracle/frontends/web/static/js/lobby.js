// Resuming a campaign, or starting one.

import { call } from "./api.js";
import { themeButton, toast } from "./chrome.js";
import { button, capital, fill, h, icon, typeset } from "./dom.js";
import { hueOf, scenery } from "./scenery.js";
import { lang, speak, t } from "./words.js";

const GAMES = ["pool", "conspirations", "segments"];

export async function lobby(app, me, chosen = {}) {
  const [{ campaigns }, { universes }] = await Promise.all([call("campaigns"), call(`universes?lang=${lang()}`)]);
  const form = newCampaign(universes, me, chosen);
  const other = lang() === "fr" ? "en" : "fr";
  const translate = () => {
    speak(other);
    lobby(app, me, Object.fromEntries(new FormData(form)));
  };
  document.title = "Oracle";
  fill(
    app,
    h(
      "main.lobby",
      h(
        "header.hero",
        scenery(),
        h(
          ".corner",
          button(".quiet", { onclick: translate, lang: other, "data-key": "lang" }, t("other_language")),
          themeButton(),
        ),
        h("h1", icon("oracle"), "Oracle"),
        h("p", t("motto")),
      ),
      campaigns.length > 0 && h("section", h("h2", t("resume")), h(".shelf", campaigns.map(saved))),
      h("section", h("h2", t("new_campaign")), form),
    ),
  );
}

function saved(campaign) {
  const facts = [t(`game_${campaign.system}`), t(`mode_${campaign.mode}`), t("turn", { number: campaign.turn })];
  return h(
    "a.saved",
    { href: `#campaign=${campaign.id}` },
    scenery(campaign.universe),
    h("strong", campaign.name),
    h("span", campaign.pcs.join(", ")),
    h("small", facts.join(" · ")),
  );
}

function newCampaign(universes, me, chosen) {
  const options = (name, values, label) =>
    values.map((value, at) => {
      const checked = chosen[name] ? chosen[name] === value : at === 0;
      const disabled = value === "model" && !me.model;
      return h("label.option", h("input", { type: "radio", name, value, checked, disabled }), label(value));
    });
  const worded = (name, values, prefix = name) =>
    options(name, values, (value) => [h("strong", t(`${prefix}_${value}`)), h("small", about(prefix, value))]);
  const about = (prefix, value) =>
    value === "model" && !me.model ? t("no_model") : t(`${prefix}_${value}_about`, { model: me.model });
  const group = (kind, title, ...content) => h(`fieldset.${kind}`, h("legend", t(title)), h(".options", content));
  const universe = (id) => universes.find((each) => each.id === id);
  const text = (name, label) =>
    h("label.field", t(label), h("input", { name, maxlength: 200, value: chosen[name], autocomplete: "off" }));

  const tone = h("p.tone");
  const variant = group("pair", "variant", worded("variant", ["blockbuster", "raw"]));
  const hero = group("pair", "character", worded("hero", ["ready", "own"]));
  const form = h(
    "form.founding",
    { onchange: update, onsubmit: submit },
    group(
      "worlds",
      "universe",
      options(
        "universe",
        universes.map((each) => each.id),
        (id) => [scenery(id), h("strong", universe(id).title)],
      ),
    ),
    tone,
    group("trio", "game", worded("system", GAMES, "game")),
    h(
      ".columns",
      group("pair", "mode", worded("mode", ["solo", "gm"])),
      group("pair", "narrator", worded("narrator", me.model ? ["model", "tables"] : ["tables", "model"])),
      hero,
      variant,
    ),
    h(".launch", text("name", "campaign_name"), h("button.primary", { type: "submit" }, t("begin"), icon("send"))),
  );

  function update() {
    const world = universe(form.elements.universe.value);
    document.documentElement.style.setProperty("--hue", hueOf(world.id));
    tone.textContent = typeset(world.tone);
    variant.hidden = variant.disabled = form.elements.system.value !== "pool";
    hero.hidden = hero.disabled = form.elements.mode.value !== "solo";
    hero.querySelector("small").textContent = `${world.hero.name}, ${world.hero.concept}`;
    form.elements.name.placeholder = capital(world.title);
  }

  async function submit(event) {
    event.preventDefault();
    const { hero, narrator, name, ...setup } = Object.fromEntries(new FormData(form));
    event.submitter?.setAttribute("disabled", "");
    try {
      const offline = Boolean(me.model) && narrator === "tables";
      const { campaign } = await call("campaigns", { ...setup, name: name.trim() || null, lang: lang(), offline });
      if (hero) sessionStorage.setItem("opening", hero);
      location.hash = `campaign=${campaign}`;
    } catch (error) {
      toast(error.message, "fault");
      event.submitter?.removeAttribute("disabled");
    }
  }

  update();
  return form;
}
