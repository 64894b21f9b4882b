"""`help` and `rules`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from oracle import bundled, games
from oracle.api.result import Result
from oracle.commands import TOOLS, Tool
from oracle.core import lines, names
from oracle.core.model import Text
from oracle.core.text import Lang, Phrase
from oracle.engine.command import Arg, Command, Flag, Usage
from oracle.engine.grammar import Grammar
from oracle.engine.params import slots, synopsis
from oracle.story.bookkeeping.house_rules import shown

if TYPE_CHECKING:
    from oracle.api.session import Session

_System = Annotated[
    games.SystemName | None,
    Flag("A game other than the campaign's", "Un autre jeu que celui de la campagne", "système"),
]
_Lang = Annotated[Lang | None, Flag("The language", "La langue", "langue")]


class Help(Tool):
    usage = Usage(
        "help",
        "aide",
        "List the commands, or explain one",
        "Lister les commandes, ou en expliquer une",
        reads=True,
    )
    command: Annotated[Text | None, Arg("A command", "Une commande", "commande", rest=True)] = None
    system: _System = None
    lang: _Lang = None

    def use(self, session: Session) -> Result:
        game = _game(session, self.system)
        grammar = Grammar({**game.features, **TOOLS}, game.roll_options)
        result = Result(lang=self.lang or session.lang)
        words = lines.split(self.command or "")
        if not words:
            commands = grammar.commands()
            _overview(result, commands)
        else:
            family = grammar.family(words[0]) if len(words) == 1 else []
            commands = family or [grammar.find(words, result.lang)[0]]
            for command in commands:
                _explain(result, command)
        result.fields["commands"] = [{"name": each.usage.name, "alias": each.usage.alias} for each in commands]
        return result


class Rules(Tool):
    usage = Usage(
        "rules",
        "règles",
        "Explain a rule, with its figures",
        "Expliquer une règle, avec ses chiffres",
        reads=True,
    )
    topic: Annotated[Text | None, Arg("A topic or a figure", "Un sujet ou un chiffre", "sujet", rest=True)] = None
    system: _System = None
    lang: _Lang = None

    def use(self, session: Session) -> Result:
        game = _game(session, self.system)
        result = Result(lang=self.lang or session.lang)
        topics, book = bundled.load(f"text/{game.name}/rules"), bundled.load(game.name)
        titles = {topic: entry["title"][result.lang] for topic, entry in topics.items()}
        if self.topic is None:
            result.fields["topics"] = list(topics)
            return result.show("tools.manual.topics", game=game.name, topics=list(titles.values()))
        spellings = {name: figure["topic"] for name, figure in book.items()}
        spellings |= {name: key for key, entry in topics.items() for name in (*entry["title"].values(), key)}
        found = {spellings[name] for name in names.match(self.topic, spellings)}
        topic = found.pop() if len(found) == 1 else spellings[names.resolve(self.topic, [*titles.values(), *spellings])]
        state = session.campaign.state() if session.opened and session.opened.system is game else None
        printed = game.figures(state.setup.variant if state else next(iter(game.variants), None))
        values = state.model_dump(mode="json")["rules"] if state else printed
        result.fields.update(topic=topic, text=topics[topic][result.lang].strip(), figures=[])
        result.show("story.views.heading", text=titles[topic]).show("core.verbatim", text=result.fields["text"])
        for name, figure in book.items():
            if figure["topic"] == topic:
                origin = figure["origin"] if values[name] == printed[name] else "campaign"
                result.fields["figures"].append({"name": name, "value": values[name], "origin": origin})
                said = {"origin": Phrase(f"tools.manual.{origin}"), "text": figure[result.lang]}
                result.show("tools.manual.figure", name=name, value=shown(values[name]), **said)
        return result


def _game(session: Session, name: str | None) -> Any:
    current = session.campaign.system if session.has_campaign else games.load("pool")
    return games.load(name) if name else current


def _overview(result: Result, commands: list[type[Command]]) -> None:
    """A row per first word: what it does, or the second words that it takes."""
    sections = {"oracle.games": "game", "oracle.commands": "tools"}
    rows: dict[str, dict[str, list[Usage]]] = {"story": {}, "game": {}, "tools": {}}
    for command in commands:
        section = sections.get(".".join(command.__module__.split(".")[:2]), "story")
        rows[section].setdefault(_words(command.usage, result.lang)[0], []).append(command.usage)
    for section, families in rows.items():
        result.show(f"tools.manual.{section}")
        for first, family in families.items():
            seconds = [word for usage in family for word in _words(usage, result.lang)[1:]]
            parts = [getattr(usage, result.lang) for usage in family if " " not in usage.name]
            parts += ["… " + " | ".join(seconds)] if seconds else []
            result.show("tools.manual.row", name=first.ljust(14), text="  ".join(parts))
    result.show("tools.manual.footer")


def _words(usage: Usage, lang: Lang) -> list[str]:
    return (usage.alias if lang == "fr" else usage.name).split()


def _explain(result: Result, command: type[Command]) -> None:
    usage, lang = command.usage, result.lang
    result.show("tools.manual.synopsis", text=synopsis(command, lang))
    result.show("tools.manual.purpose", text=getattr(usage, lang), other=usage.name if lang == "fr" else usage.alias)
    for slot in slots(command):
        choices = ", ".join(slot.spelt(choice, lang) for choice in slot.choices)
        said = getattr(slot.param, lang) + (f" ({choices})" if choices else "")
        name = slot.label(lang) if slot.positional else slot.synopsis(lang).strip("[]")
        result.show("tools.manual.row", name=name.ljust(24), text=said)
