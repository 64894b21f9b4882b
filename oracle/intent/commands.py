"""The commands that take the player's own words: `deed`, `look` and `talk`."""

from typing import Annotated

from pydantic import StringConstraints

from oracle.content import deeds
from oracle.core import names
from oracle.core.audience import sees
from oracle.core.dice import hashed
from oracle.core.errors import Refusal
from oracle.core.grammar import capitalised
from oracle.core.model import Name, Text
from oracle.engine.command import Action, Arg, Faces, Query, Usage
from oracle.engine.state import State
from oracle.games.contract import StoryTurn, game
from oracle.intent.deeds import playing
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Ruling, Speech, Unclear
from oracle.intent.sentence.phrases import phrases
from oracle.intent.sentence.tokens import tokens
from oracle.intent.talking import topics
from oracle.story.attempts import MOST_CHARACTERS, Consequence
from oracle.story.living import briefed, effects, furnishing, looking, present
from oracle.story.living.effects import Cast
from oracle.world import making
from oracle.world.entities import Entity

TEMPERS = ("open", "wary", "brusque", "nervous")
MOST_WAYS = 8
_LONGEST_NAME = 8  # words
_RULED_OUT = ("plain.tried_already", "plain.not_yours")  # these words are understood, and no roll makes them possible


class SafeDeed(Action):
    usage = Usage(
        "deed", "geste", "Do something that needs no roll", "Faire une chose qui ne demande aucun jet", acts="pc"
    )
    pc: Annotated[Name, Arg("Who acts", "Qui agit", "pj", "pc")]
    text: Annotated[
        Text,
        StringConstraints(max_length=MOST_CHARACTERS),
        Arg("What they do, in your own words", "Ce que fait le PJ, avec vos mots", "texte", rest=True),
    ]
    dice: Faces = []

    def run(self, t: StoryTurn) -> None:
        pc, played = self._play(t)
        if played[-1].kind == "attempt" or (played[-1].kind == "command" and not played[-1].way.do):
            raise Refusal("plain.needs_a_roll")
        if played[-1].kind in ("act", "talk", "look"):
            playing.let_others_act(t, pc)

    def ends_reroll(self, state: State) -> bool:
        return bool(state.pending and state.pending.owner and names.match(self.pc, [state.pending.owner]))

    def prepare(self, t: StoryTurn) -> Consequence:
        """For `check --to`. If the words hold no attempt, the roll decides them as a whole."""
        try:
            pc, played = self._play(t, for_a_roll=True)
        except Refusal as refusal:
            doubt = refusal.__cause__
            if not isinstance(doubt, Unclear) or doubt.question.key in _RULED_OUT:
                raise
            if t.brief.beats and doubt.question.key != "plain.how":
                raise
            pc, played = self.pc, []
        if played and played[-1].kind == "attempt":
            return playing.Attempted(ruling=played[-1])
        return playing.Attempted(ruling=playing.plain_attempt(t, pc))

    def _play(self, t: StoryTurn, *, for_a_roll: bool = False) -> tuple[str, list[Ruling]]:
        pc = names.resolve(self.pc, game(t).names(t.state, "pc"))
        if not t.context.intent:
            t.brief.intent = self.text
            t.say("plain.declared", text=self.text)
            t.brief.facts[-1:] = []  # the narrator gets these words as the intent
        try:
            return pc, playing.until_a_roll(t, pc, self.text, for_a_roll=for_a_roll)
        except Unclear as doubt:
            raise playing.refusal(doubt) from doubt


class Look(Query):
    usage = Usage(
        "look", "regarder", "See who and what is here, or one of them", "Voir ce qui est là, ou y regarder de près"
    )
    name: Annotated[
        Text | None, Arg("A person, a thing or a place", "Une personne, un objet ou un lieu", "nom", rest=True)
    ] = None

    def run(self, t: StoryTurn) -> None:
        world = t.state.world
        present.link_sheets(t)
        for entry in briefed.entries_here(t):
            briefed.entity(t, entry)
        one = self._named(t) if self.name else present.here(t)
        place = one if one and one.kind == "place" else present.here(t)
        held = one.id if one else None
        inside = [each for each in world.at(held) if each.shown_to(t.audience) and each.status != "absent"]
        people = [each for each in inside if each.kind == "person" and each.side != "hero"]
        things = [each for each in inside if each.kind == "thing"]
        known = t.state.listed("places", t.audience, MOST_WAYS + 1)
        ways = [each for each in sorted(known, key=lambda each: -each.seen) if each is not place][:MOST_WAYS]
        t.fields.update(
            here=place and _brief(place),
            people=[*map(_brief, people)],
            things=[*map(_brief, things)],
            ways=[*map(_brief, ways)],
        )
        if one:
            t.show("story.views.heading", text=capitalised(one.name))
            for said in dict.fromkeys(
                filter(
                    None, [one.text, self._detail(t, one), *(f.text for f in one.facts if sees(t.audience, f.audience))]
                )
            ):
                t.show("story.views.line", text=said)
        listed = (("people", people), ("things", things), ("ways", ways if one is place else []))
        for key, entities in (each for each in listed if each[1]):
            t.show(f"world.looking.listed_{key}", names=[looking.with_status(t, each) for each in entities])
        if not t.events:
            t.show("world.looking.listed_nothing")

    def _named(self, t: StoryTurn) -> Entity:
        assert self.name
        try:
            return making.find(t.state.world, self.name, t.lang, t.audience)
        except Refusal:
            finder = Referents(t, None)
            for phrase in phrases(tokens(self.name[:200], t.lang), t.lang)[:1]:
                if (
                    phrase.words
                    and (finder.known(phrase) or finder.heard(phrase.head, here=True))
                    and (one := finder.find(phrase))
                ):
                    return one
            raise

    def _detail(self, t: StoryTurn, one: Entity) -> str:
        return (
            furnishing.lasting(t, one, "looks")
            if one.kind in ("person", "place", "thing") and one.side != "hero"
            else ""
        )


def _brief(one: Entity) -> dict[str, str]:
    return {"id": one.id, "name": one.name}


class Talk(Action):
    """Words alone. A threat or a lie is remembered, but only `do` makes it an attempt."""

    usage = Usage("talk", "parler", "Say something to an NPC", "Dire quelque chose à un PNJ", aside=True)
    npc: Annotated[Name, Arg("Who you speak to", "À qui vous parlez", "pnj", "npc")]
    text: Annotated[Text, Arg("What you say", "Ce que vous dites", "texte", rest=True)]

    def run(self, t: StoryTurn) -> None:
        present.link_sheets(t)
        person, said = self._addressed(t)
        t.say("story.people.said", npc=person.name, text=said)
        t.brief.speaker, t.brief.intent = person.name, said
        t.state.world.name(person)
        pcs = game(t).names(t.state, "pc")
        finder, heard = Referents(t, present.hero(t, pcs[0]) if pcs else None), said[:MOST_CHARACTERS]
        topic = topics.act(heard, t.lang)
        if topic and (family := topic.row.get("family")):
            roles = {"target": person.id, **({"hero": finder.hero.id} if finder.hero else {})}
            way = next(each for each in deeds.ways("unrolled") if each.like == family)
            effects.apply(t, way.do, Cast(pc="".join(pcs[:1]), roles=roles, family=family, said=heard))
        if not t.fields.get("reply"):
            from oracle.intent.talking import answering  # slow to import, and `deed` and `look` do without

            answering.answer(t, finder, person, Speech(text=heard, asks="?" in heard), alone=True)
        t.fields.update(
            npc=person.name,
            temper=TEMPERS[hashed(t.state.setup.seed, "temper", names.fold(person.name)) % len(TEMPERS)],
        )

    def _addressed(self, t: StoryTurn) -> tuple[Entity, str]:
        """A name typed in full needs no quotes: `talk Marco Vidal Hello`."""
        world, words = t.state.world, [self.npc, *self.text.split(" ")]
        if not any(each.side != "hero" and each.shown_to(t.audience) for each in world.find("kind:person")):
            raise Refusal("story.people.nobody_to_talk_to")
        for count in range(min(len(words) - 1, _LONGEST_NAME), 1, -1):
            if (person := making.called(world, " ".join(words[:count]), t.lang, "person")) and person.shown_to("table"):
                return person, " ".join(words[count:])
        person = making.find(world, self.npc, t.lang, "table", "person")
        if person.side == "hero":
            raise Refusal("core.unknown_name", name=self.npc, names=[each.name for each in present.people(t)] or "—")
        return person, self.text
