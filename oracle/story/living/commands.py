"""Seeing the whole world, correcting it, and clocks."""

from typing import Annotated, Any

from pydantic import Field

from oracle.core.audience import GM, TABLE, sees
from oracle.core.errors import Refusal
from oracle.core.grammar import capitalised
from oracle.core.model import Name, Text
from oracle.engine.command import Action, Arg, Flag, Query, Usage
from oracle.games.contract import StoryTurn
from oracle.story.living import looking, placing, present, telling, threads
from oracle.story.state import KINDS, Known
from oracle.world import making
from oracle.world.entities import COLDEST, WARMEST, Entity, Fact

MOST_SEGMENTS = 24
_Entity = Annotated[Name, Arg("Its name or its id", "Son nom ou son identifiant", "nom")]
_FactNumber = Annotated[
    int | None, Field(ge=1), Flag("One of its facts, by number", "Un de ses faits, par numéro", "fait")
]


class ShowWorld(Query):
    usage = Usage("world", "monde", "See everything that is known", "Voir tout ce que l'on sait")

    def run(self, t: StoryTurn) -> None:
        present.link_sheets(t)
        t.fields["entities"] = listed = []
        for list_name, kind in KINDS.items():
            known = [each for each in t.state.world.find(f"kind:{kind}", None) if each.shown_to(t.audience)]
            if known:
                t.show("story.views.heading", text=t.word(f"story.lists.{list_name}"))
            for one in sorted(known, key=lambda each: each.born):
                listed.append(seen := described(t, one, t.audience))
                t.show("story.views.line", text=self._heading(t, one))
                for number, fact in enumerate(seen["facts"], 1):
                    t.show("world.looking.fact", number=number, text=fact)
        if not listed:
            t.show("story.lists.empty")

    def _heading(self, t: StoryTurn, one: Entity) -> str:
        holder = t.state.world.get(one.at)
        parts = [capitalised(looking.with_status(t, one))]
        parts += [telling.attitude_word(t, one)] if one.attitude is not None else []
        parts += [holder.name] if holder and holder.shown_to(t.audience) else []
        parts += ["●" * one.filled + "○" * (one.size - one.filled)] if one.size else []
        parts += [t.word("world.looking.hidden")] if one.audience != TABLE else []
        return " · ".join(parts)


def described(t: StoryTurn, one: Entity, audience: str) -> dict[str, Any]:
    """An entity as this audience may know it. A holder that they may not know of is left out."""
    holder = t.state.world.get(one.at)
    return {
        "id": one.id,
        "kind": one.kind,
        "name": one.name,
        "at": holder.id if holder and holder.shown_to(audience) else None,
        "status": one.status,
        "attitude": one.attitude,
        "facts": _known(t, one, audience),
    }


def _entry(t: StoryTurn, one: Entity) -> Entity | Known:
    """Whatever keeps its description and its secret. A faction's are with its plan."""
    return next((each for each in t.state.story.factions if one.kind == "faction" and each.name == one.name), one)


def _known(t: StoryTurn, one: Entity, audience: str) -> list[str]:
    """Its facts, its description and its secret, in the order in which `world` numbers them."""
    entry = _entry(t, one)
    facts = [each.text for each in one.facts if sees(audience, each.audience)]
    return [each for each in dict.fromkeys([*facts, entry.text, entry.secret * (audience == GM)]) if each]


def _find(t: StoryTurn, name: str) -> Entity:
    present.link_sheets(t)
    return t.state.world.touch(making.find(t.state.world, name, t.lang, t.audience))


def _numbered(t: StoryTurn, one: Entity, number: int, audience: str) -> str:
    known = _known(t, one, audience)
    if number > len(known):
        raise Refusal("world.errors.no_such_fact", name=one.name, count=len(known))
    return known[number - 1]


def _facts_saying(t: StoryTurn, one: Entity, said: str) -> list[Fact]:
    """A description or a secret becomes a fact first, so that it can be struck out, hidden or revealed like one."""
    entry = _entry(t, one)
    if entry.text == said:
        entry.text = ""
        one.facts.append(Fact(relation="noted", text=said, source="gm"))
    if entry.secret == said:
        entry.secret = ""
        one.facts.append(Fact(relation="secret", text=said, source="gm", audience=GM))
    return [each for each in one.facts if each.text == said]


class Correct(Action):
    usage = Usage(
        "world set",
        "monde fixer",
        "Correct a person, place, thing or thread",
        "Corriger une personne, un lieu, un objet ou un fil",
        aside=True,
    )
    name: _Entity
    at: Annotated[Name | None, Flag("Where it is, or who has it", "Où cela se trouve, ou qui l'a", "chez")] = None
    status: Annotated[Name | None, Flag("Such as gone, locked or none", "Par exemple gone, locked ou none", "état")] = (
        None
    )
    attitude: Annotated[int | None, Field(ge=COLDEST, le=WARMEST), Flag("From -2 to 2", "De -2 à 2")] = None
    rename: Annotated[Name | None, Flag("Its new name", "Son nouveau nom", "renommer")] = None
    fact: Annotated[Text | None, Flag("Something that is true of it", "Un fait qui le concerne", "fait")] = None
    secret: Annotated[bool, Flag("That fact is for the GM alone", "Ce fait est pour le MJ seul")] = False
    forget: Annotated[
        int | None, Field(ge=1), Flag("A fact to strike out, by number", "Un fait à rayer, par numéro", "oublier")
    ] = None

    def run(self, t: StoryTurn) -> None:
        one = _find(t, self.name)
        if not self.model_fields_set - {"name", "secret"}:
            raise Refusal("world.errors.nothing_to_set")
        if self.forget:
            self._forget(t, one, _numbered(t, one, self.forget, t.audience))
        if self.at:
            placing.put_by_hand(t, one, making.find(t.state.world, self.at, t.lang, t.audience))
        if self.status == "gone":
            placing.destroy(t, one)
        elif self.status:
            telling.set_status(t, one, None if self.status in ("none", "aucun") else self.status, by_hand=True)
        if self.attitude is not None:
            self._feel(t, one, self.attitude)
        if self.rename:
            self._rename(t, one, self.rename)
        if self.fact:
            telling.learn(
                t, one, Fact(relation="noted", text=self.fact, source="gm", audience=GM if self.secret else TABLE)
            )
            (t.secret if self.secret or one.audience != TABLE else t.say)("world.changes.known", text=self.fact)
        t.show("world.errors.corrected", name=one.name)

    def _forget(self, t: StoryTurn, one: Entity, said: str) -> None:
        """The oracle forgets it too, so that it can be asked again."""
        t.state.world.unsay(said)
        for fact in _facts_saying(t, one, said):
            one.facts.remove(fact)
            # A yes to "does she own it?" also answered "who owns it?".
            for key in (fact.relation, fact.relation.replace(f"whether {one.id} ", "who ")):
                answer = t.state.world.get(making.answer_id(key))
                if answer and (key == fact.relation or any(each.value == one.id for each in answer.facts)):
                    answer.facts = []

    def _feel(self, t: StoryTurn, one: Entity, attitude: int) -> None:
        if one.attitude is None:
            raise Refusal("world.errors.no_attitude", name=one.name)
        telling.shift_attitude(t, one, attitude - one.attitude)

    def _rename(self, t: StoryTurn, one: Entity, name: str) -> None:
        if one.sheet or one.kind == "faction" or one.side in ("patron", "suspect"):
            raise Refusal("world.errors.named_elsewhere", name=one.name)
        if (other := making.called(t.state.world, name, t.lang, one.kind)) and other is not one:
            raise Refusal("core.name_taken", name=other.name)
        one.name, one.words = name, making.entity(one.kind, name, t.lang).words
        if one.id == t.state.world.here:
            t.state.story.scene.place = name


class Hide(Action):
    usage = Usage(
        "world hide",
        "monde cacher",
        "Keep an entity or a fact from the players",
        "Cacher aux joueurs un élément ou un fait",
        aside=True,
    )
    name: _Entity
    fact: _FactNumber = None

    def run(self, t: StoryTurn) -> None:
        one = _find(t, self.name)
        if self.fact is None and (one.sheet or one.id == t.state.world.here):
            raise Refusal("world.errors.in_plain_view", name=one.name)
        if self.fact is None:
            one.audience = GM
        else:
            for fact in _facts_saying(t, one, _numbered(t, one, self.fact, t.audience)):
                fact.audience = GM
                t.state.world.unsay(fact.text)
        t.secret("world.changes.hidden", name=one.name)


class Reveal(Action):
    usage = Usage(
        "world reveal",
        "monde révéler",
        "Show the players an entity, a fact or a secret",
        "Révéler aux joueurs un élément, un fait ou un secret",
        aside=True,
    )
    name: _Entity
    fact: _FactNumber = None
    secret: Annotated[bool, Flag("Its secret too", "Son secret aussi")] = False

    def run(self, t: StoryTurn) -> None:
        present.link_sheets(t)
        one = t.state.world.touch(making.find(t.state.world, self.name, t.lang, GM))
        if one.audience != TABLE:
            one.audience = TABLE
            telling.change(t, "revealed", it=one)
        # Hidden facts count here even for a solo player, who could otherwise never get back one that they hid.
        if self.fact and (said := _numbered(t, one, self.fact, GM)) not in _known(t, one, TABLE):
            for fact in _facts_saying(t, one, said):
                fact.audience = TABLE
            telling.change(t, "known", text=said)
        holder = _entry(t, one)
        if self.secret and holder.secret:
            said, holder.secret = t.word("story.lists.entry", name=one.name, text=holder.secret), ""
            telling.learn(t, one, Fact(relation="secret", text=said, source="gm"), announce=True)
        if not t.events:
            t.show("world.errors.nothing_hidden", name=one.name)


class AddClock(Action):
    usage = Usage("clock add", "horloge ajouter", "Start a clock", "Lancer une horloge", aside=True)
    name: Annotated[Name, Arg("What happens when it is full", "Ce qui arrive quand elle est pleine", "nom")]
    size: Annotated[
        int, Field(ge=1, le=MOST_SEGMENTS), Arg("Its number of segments", "Son nombre de segments", "taille")
    ]
    secret: Annotated[bool, Flag("For the GM alone", "Pour le MJ seul")] = False

    def run(self, t: StoryTurn) -> None:
        world = t.state.world
        if (clock := making.called(world, self.name, t.lang, "thread")) and clock.size and not clock.gone:
            raise Refusal("core.name_taken", name=clock.name)
        if clock is None or clock.gone:
            clock = world.add(making.entity("thread", self.name, t.lang))
        clock.size, clock.properties, clock.audience = self.size, ["clock"], GM if self.secret else TABLE
        telling.change(t, "clock", thread=clock, filled=0, size=clock.size)
        _report(t, clock)


class Tick(Action):
    usage = Usage(
        "clock tick", "horloge avancer", "Fill segments of a clock", "Remplir des segments d'une horloge", aside=True
    )
    name: Annotated[Name, Arg("The clock", "L'horloge", "nom")]
    count: Annotated[
        int,
        Field(ge=-MOST_SEGMENTS, le=MOST_SEGMENTS),
        Arg("How many; fewer than 0 empties them", "Combien ; en dessous de 0, on les vide", "nombre"),
    ] = 1

    def run(self, t: StoryTurn) -> None:
        clock = making.find(t.state.world, self.name, t.lang, GM, "thread", in_play=True)
        if not clock.size:
            raise Refusal("world.errors.not_a_clock", name=clock.name)
        threads.advance(t, t.state.world.touch(clock), self.count)
        _report(t, clock)


def _report(t: StoryTurn, clock: Entity) -> None:
    """A turn's fields are stored where the players can read them, so a secret clock goes only to whoever asked."""
    fields = t.fields if clock.audience == TABLE else t.private_fields
    fields["clock"] = {"name": clock.name, "filled": clock.filled, "size": clock.size}
