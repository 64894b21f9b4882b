"""Choosing, checking and switching off the model."""

from __future__ import annotations

import os
from dataclasses import asdict
from typing import Annotated

from oracle import folders
from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.core.text import Lang, Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.narrator import settings
from oracle.narrator.settings import Settings

_Lang = Annotated[Lang | None, Flag("The language", "La langue", "langue")]


class SetUp(SessionCommand):
    usage = Usage(
        "narrator setup", "narrateur configurer", "Choose a model, and test it", "Choisir un modèle, et l'essayer",
        local=True,
    )  # fmt: skip
    # This argument takes all the extra words. No refusal repeats them, because one may be an API key.
    provider: Annotated[
        Text | None, Arg("openai, anthropic, ollama…", "openai, anthropic, ollama…", "fournisseur", rest=True)
    ] = None
    model: Annotated[Text | None, Flag("Its name at the provider", "Son nom chez le fournisseur", "modèle")] = None
    base_url: Annotated[
        Text | None, Flag("A compatible server's address", "L'adresse d'un serveur compatible", "adresse")
    ] = None
    key_env: Annotated[
        Text | None, Flag("Save the key that this variable holds", "Enregistrer la clé de cette variable", "variable")
    ] = None
    timeout: Annotated[Text | None, Flag("Seconds for one narration", "Secondes pour un récit", "délai")] = None
    no_test: Annotated[bool, Flag("Save it without connecting", "Enregistrer sans se connecter", "sans-essai")] = False

    def use(self, session: Session) -> Result:
        from oracle.narrator.setup import Wizard

        if session.offline and not self.no_test:
            raise Refusal("commands.narrator.setup_offline")
        given = self.model_dump(include={"provider", "model", "base_url", "timeout"}, exclude_none=True)
        wizard = Wizard(session.lang, given, connects=not self.no_test)
        seconds = wizard.run(self.key_env)
        result = _status(session)
        result.fields |= {"models": wizard.models, "tested": seconds is not None}
        if seconds is not None:
            result.show("commands.narrator.tested", seconds=round(seconds, 1))
        return result.show("commands.narrator.saved", file=str(settings.path()))


class Status(SessionCommand):
    usage = Usage(
        "narrator status", "narrateur état", "Show which model narrates", "Voir quel modèle raconte", local=True
    )

    def use(self, session: Session) -> Result:
        return _status(session)


class Off(SessionCommand):
    usage = Usage(
        "narrator off",
        "narrateur couper",
        "Go back to offline narration",
        "Revenir à la narration hors ligne",
        local=True,
    )

    def use(self, session: Session) -> Result:
        settings.save(provider=settings.NO_PROVIDER)
        return _status(session)


class Models(SessionCommand):
    usage = Usage(
        "narrator models", "narrateur modèles", "List the provider's models", "Lister les modèles du fournisseur",
        local=True,
    )  # fmt: skip

    def use(self, session: Session) -> Result:
        chosen = _reachable(session)
        from oracle.narrator.setup import list_models

        found = list_models(chosen)
        return session.reply(models=found).show("core.verbatim", text="\n".join(found))


class Templates(SessionCommand):
    usage = Usage(
        "narrator templates", "narrateur gabarits", "List the prompts, or copy one to edit it",
        "Lister les prompts, ou en copier un pour le modifier", local=True,
    )  # fmt: skip
    name: Annotated[Name | None, Arg("The template to copy", "Le gabarit à copier", "nom")] = None
    lang: _Lang = None

    def use(self, session: Session) -> Result:
        from oracle.narrator import templates

        lang = self.lang or _language(session)
        shipped, folder = templates.shipped(lang), templates.own_folder(lang)
        if self.name:
            source = shipped[names.resolve(self.name.removesuffix(templates.SUFFIX), shipped)]
            if not (copy := folder / source.name).exists():
                try:
                    folders.write_atomically(copy, source.read_text(encoding="utf-8"))
                except OSError as error:
                    raise Refusal("narrator.settings.config_unwritable", path=copy, why=error.strerror) from None
            return session.reply(file=str(copy)).show("commands.narrator.copied", file=str(copy))
        own = {name: (folder / path.name).is_file() for name, path in shipped.items()}
        result = session.reply(
            templates=[{"name": name, "own": mine} for name, mine in own.items()], folder=str(folder)
        )
        listed = [Phrase("commands.narrator.own", name=name) if mine else name for name, mine in own.items()]
        return result.show("commands.narrator.templates", names=listed, folder=str(folder))


class Bench(SessionCommand):
    usage = Usage(
        "narrator bench", "narrateur évaluer", "Try the model on twelve scenes", "Essayer le modèle sur douze scènes",
        local=True,
    )  # fmt: skip
    lang: _Lang = None

    def use(self, session: Session) -> Result:
        chosen, lang = _reachable(session), self.lang or _language(session)
        from oracle.commands import bench

        trials = []
        for trial in bench.trials(chosen, lang):
            trials.append(trial)
            session.on_result(bench.progress(trial, session.lang))
        result = session.reply(model=chosen.model, lang=lang, scenes=[asdict(each) for each in trials])
        return bench.summed_up(trials, result)


def _language(session: Session) -> Lang:
    return session.campaign.lang if session.has_campaign else session.lang


def _reachable(session: Session) -> Settings:
    if session.offline or not session.narration:
        raise Refusal("commands.narrator.offline")
    if (chosen := settings.load()) is None:
        raise Refusal("commands.narrator.none")
    return chosen


def _status(session: Session) -> Result:
    """Show the settings without connecting. It says whether there is a key, never what it is."""
    chosen = settings.load()
    if chosen is None:
        return session.reply(narrator=None).show("commands.narrator.none")
    shown = {name: getattr(chosen, name) for name in settings.NAMES}
    result = session.reply(narrator=shown | {"key": bool(chosen.api_key)})
    key = Phrase("commands.narrator.with_key" if chosen.api_key else "commands.narrator.without_key")
    result.show(
        "commands.narrator.status", **shown | {"model": chosen.model or "?"}, title=chosen.vendor.title, key=key
    )
    variables = [f"ORACLE_RPG_{name.upper()}" for name in (*settings.NAMES, "api_key")]
    if overriding := [each for each in variables if os.environ.get(each, "").strip()]:
        result.show("commands.narrator.overridden", names=overriding)
    return result
