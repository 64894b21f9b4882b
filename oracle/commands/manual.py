"""`help`, which explains the commands, and `rules`, which explains the rules of a game."""

from __future__ import annotations

from typing import Annotated, Any, get_args

from oracle import bundled, games
from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.commands import SESSION_COMMANDS, rule_search
from oracle.core import lines, names
from oracle.core.errors import Refusal
from oracle.core.model import Text
from oracle.core.text import Lang, Phrase
from oracle.engine.command import Arg, Command, Flag, Usage
from oracle.engine.grammar import Grammar
from oracle.engine.params import slots, synopsis
from oracle.story.bookkeeping.house_rules import shown

_System = Annotated[
    games.SystemName | None,
    Flag("A game other than the campaign's", "Un autre jeu que celui de la campagne", "système"),
]
_Lang = Annotated[Lang | None, Flag("The language", "La langue", "langue")]
_MOST_SEE_ALSO = 4


class Help(SessionCommand):
    usage = Usage(
        "help",
        "aide",
        "List the commands, or explain a command or a term of the rules",
        "Lister les commandes, ou expliquer une commande ou un terme des règles",
        reads=True,
    )
    command: Annotated[Text | None, Arg("A command or a term", "Une commande ou un terme", "commande", rest=True)] = (
        None
    )
    system: _System = None
    lang: _Lang = None

    def use(self, session: Session) -> Result:
        game = _game(session, self.system)
        grammar = Grammar({**game.features, **SESSION_COMMANDS}, game.roll_options)
        result = Result(lang=self.lang or session.lang)
        words = lines.split(self.command or "")
        if not words:
            commands = grammar.commands()
            _overview(result, commands)
        else:
            commands = self._look_up(session, game, grammar, words, result)
        result.fields["commands"] = [{"name": each.usage.name, "alias": each.usage.alias} for each in commands]
        return result

    def _look_up(
        self, session: Session, game: Any, grammar: Grammar, words: list[str], result: Result
    ) -> list[type[Command]]:
        """Explain the commands that the words name or, if they name none, the rule that they are a term of."""
        topics = _find_topics(game, " ".join(words))
        commands, left_over = grammar.family(words[0]) if len(words) == 1 else [], False
        if not commands:
            try:
                command, rest = grammar.find(words, result.lang)
                commands, left_over = [command], bool(rest)
            except Refusal:
                if not topics:
                    raise
        for command in commands:
            _explain(result, command)
        if topics and (left_over or not commands):
            _explain_rule(result, session, game, topics)
        elif (
            topics
            and not issubclass(commands[0], SessionCommand)
            and rule_search.is_about(game.name, topics[0], words[0])
        ):
            result.fields["topic"] = topics[0]
            result.show("commands.manual.see_rule", topic=_titles(game, result.lang)[topics[0]])
        return commands


class Rules(SessionCommand):
    usage = Usage(
        "rules",
        "règles",
        "Explain a rule, with its figures",
        "Expliquer une règle, avec ses chiffres",
        reads=True,
    )
    topic: Annotated[
        Text | None, Arg("A topic, a term or a figure", "Un sujet, un terme ou un chiffre", "sujet", rest=True)
    ] = None
    system: _System = None
    lang: _Lang = None

    def use(self, session: Session) -> Result:
        game = _game(session, self.system)
        result = Result(lang=self.lang or session.lang)
        titles = _titles(game, result.lang)
        if self.topic is None:
            result.fields["topics"] = list(titles)
            return result.show("commands.manual.topics", game=game.name, topics=list(titles.values()))
        if topics := _find_topics(game, self.topic):
            return _explain_rule(result, session, game, topics)
        for name in get_args(games.SystemName):
            if topics := rule_search.search(name, self.topic):
                if self.system or session.has_campaign:
                    raise Refusal("commands.manual.unknown_name", term=self.topic, game=game.name, other=name)
                result.show("commands.manual.in_game", game=name)
                return _explain_rule(result, session, games.load(name), topics)
        if topics := rule_search.search_loosely(game.name, self.topic):
            result.show("commands.manual.nearest", term=self.topic)
            return _explain_rule(result, session, game, topics)
        if close := names.closest(self.topic, [*titles.values(), *bundled.load(game.name)]):
            raise Refusal("core.close.unknown_name", name=self.topic[:60], close=close)
        raise Refusal("core.unknown_name", name=self.topic[:60], names=list(titles.values()))


def _titles(game: Any, lang: Lang) -> dict[str, str]:
    return {key: entry["title"][lang] for key, entry in bundled.load(f"text/{game.name}/rules").items()}


def _find_topics(game: Any, question: str) -> list[str]:
    """The topics that explain a term, best first. The exact name of a topic or a figure decides at once."""
    exact = {name: figure["topic"] for name, figure in bundled.load(game.name).items()}
    exact |= {key: key for key in bundled.load(f"text/{game.name}/rules")}
    topic = exact.get(names.fold(question))
    return list(dict.fromkeys([*([topic] if topic else []), *rule_search.search(game.name, question)]))


def _explain_rule(result: Result, session: Session, game: Any, topics: list[str]) -> Result:
    """Show the first topic with its figures, as this campaign has them, and name the next few topics."""
    topic, others, titles = topics[0], topics[1 : 1 + _MOST_SEE_ALSO], _titles(game, result.lang)
    state = session.campaign.state() if session.opened and session.opened.system is game else None
    printed = game.figures(state.setup.variant if state else next(iter(game.variants), None))
    values = state.model_dump(mode="json")["rules"] if state else printed
    text = bundled.load(f"text/{game.name}/rules")[topic][result.lang].strip()
    result.fields.update(topic=topic, text=text, figures=[], see_also=others)
    result.show("story.views.heading", text=titles[topic]).show("core.verbatim", text=text)
    for name, figure in bundled.load(game.name).items():
        if figure["topic"] == topic:
            origin = figure["origin"] if values[name] == printed[name] else "campaign"
            result.fields["figures"].append({"name": name, "value": values[name], "origin": origin})
            said = {"origin": Phrase(f"commands.manual.{origin}"), "text": figure[result.lang]}
            result.show("commands.manual.figure", name=name, value=shown(values[name]), **said)
    if others:
        result.show("commands.manual.see_also", topics=" · ".join(titles[each] for each in others))
    return result


def _game(session: Session, name: str | None) -> Any:
    current = session.campaign.system if session.has_campaign else games.load("pool")
    return games.load(name) if name else current


def _overview(result: Result, commands: list[type[Command]]) -> None:
    """List the commands, one row for each first word, with its purpose or the second words that it takes."""
    sections = {"oracle.games": "game", "oracle.commands": "tools"}
    rows: dict[str, dict[str, list[Usage]]] = {"story": {}, "game": {}, "tools": {}}
    for command in commands:
        section = sections.get(".".join(command.__module__.split(".")[:2]), "story")
        rows[section].setdefault(_words(command.usage, result.lang)[0], []).append(command.usage)
    for section, families in rows.items():
        result.show(f"commands.manual.{section}")
        for first, family in families.items():
            seconds = [word for usage in family for word in _words(usage, result.lang)[1:]]
            parts = [getattr(usage, result.lang) for usage in family if " " not in usage.name]
            parts += ["… " + " | ".join(seconds)] if seconds else []
            result.show("commands.manual.row", name=first.ljust(14), text="  ".join(parts))
    result.show("commands.manual.footer")


def _words(usage: Usage, lang: Lang) -> list[str]:
    return (usage.alias if lang == "fr" else usage.name).split()


def _explain(result: Result, command: type[Command]) -> None:
    usage, lang = command.usage, result.lang
    result.show("commands.manual.synopsis", text=synopsis(command, lang))
    result.show("commands.manual.purpose", text=getattr(usage, lang), other=usage.name if lang == "fr" else usage.alias)
    for slot in slots(command):
        choices = ", ".join(slot.spelt(choice, lang) for choice in slot.choices)
        said = getattr(slot.param, lang) + (f" ({choices})" if choices else "")
        name = slot.label(lang) if slot.positional else slot.synopsis(lang).strip("[]")
        result.show("commands.manual.row", name=name.ljust(24), text=said)
