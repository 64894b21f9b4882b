"""Making an entity from a name, and finding one by its name."""

import re
from collections.abc import Iterable
from hashlib import blake2b

from oracle.content import motifs
from oracle.core import names
from oracle.core.grammar import Gender
from oracle.core.text import Lang
from oracle.world import nouns
from oracle.world.entities import Entity, Kind
from oracle.world.store import World

_KINDS: dict[str, Kind] = {"setting": "place", "person": "person", "occasion": "thing", "thing": "thing"}


def entity(kind: Kind, name: str, lang: Lang, *, gender: Gender | None = None, aliases: Iterable[str] = ()) -> Entity:
    """An entity that is not in the world yet. Its motif is looked up only when a rule needs it."""
    parts = nouns.naming(name, lang)
    words = nouns.callings(name, lang).union(*(nouns.callings(each, lang) for each in aliases))
    gender = gender or nouns.gender_by_article(parts.article)
    if gender is None and lang == "fr" and kind != "person":
        gender = nouns.gender_by_ending(parts.head)
    return Entity(
        id=nouns.slug(name, lang),
        kind=kind,
        name=name,
        gender=gender or "n",
        plural=parts.plural,
        words=sorted(words),
        attitude=0 if kind == "person" else None,
    )


def answer_id(key: str) -> str:
    """The id of the row that keeps the oracle's answer to the question with this key."""
    return f"answer-{blake2b(key.encode(errors='replace'), digest_size=8).hexdigest()}"


def role_words(role: str, lang: Lang) -> set[str]:
    """What a person may be called after their role: "editor" for "the night editor, who…"."""
    first = re.split(r"[,.;:]", role)[0].strip()
    return {nouns.naming(first, lang).head} - {""} if nouns.naming(first, lang).article or " " not in first else set()


def match_of(name: str, lang: Lang, kind: Kind | None = None) -> motifs.Match | None:
    """The motif that a name's head calls for: "the coal wharf" is a harbour, and no mine."""
    words = motifs.words_of(nouns.naming(name, lang).bare)
    head = nouns.head_at(words, lang)
    found = [each for each in motifs.called_for(words, lang) if each.start <= head < each.end]
    return next((each for each in found if _KINDS.get(each.motif.kind) in ([kind] if kind else _KINDS.values())), None)


def kind_of(match: motifs.Match | None) -> Kind:
    return _KINDS[match.motif.kind] if match else "thing"


def motif_of(one: Entity, lang: Lang) -> str:
    """By its name; else by its other words, and for a person by their role."""
    if one.motif or one.kind not in ("person", "place", "thing"):
        return one.motif
    role = one.text.split(",")[0][:60] if one.kind == "person" else ""
    proper = one.kind == "person" and not nouns.naming(one.name, lang).article and one.name[:1].isupper()
    for name in filter(None, [role, *([] if proper and " " in one.name else [one.name])]):
        if match := match_of(name, lang, one.kind):
            return match.motif.id
    # A nickname is weaker evidence: thugs may be called gorillas. A place may be known by a later word of its name.
    others = [] if proper else [match_of(word, lang, one.kind) for word in one.words]
    if one.kind == "place":
        others += motifs.called_for(motifs.words_of(nouns.naming(one.name, lang).bare), lang)
    fitting = (each.motif for each in others if each and _KINDS.get(each.motif.kind) == one.kind)
    return next((each.id for each in fitting if "animal" not in each.properties), "")


def called(world: World, name: str, lang: Lang, kind: Kind | None = None) -> Entity | None:
    """The entity of exactly this name, case and accents aside. One that is still in play comes first."""
    head = nouns.naming(name, lang).head
    alike = world.find(f"word:{head}") if head else []
    if (by_id := world.get(nouns.slug(name, lang))) and by_id not in alike:
        alike.append(by_id)
    same = [each for each in alike if kind in (None, each.kind) and names.fold(each.name) == names.fold(name)]
    return min(same, key=lambda each: each.gone, default=None)


def find(
    world: World, name: str, lang: Lang, audience: str, kind: Kind | None = None, *, in_play: bool = False
) -> Entity:
    """The entity that a command names, by id, by name or by part of its name. It refuses if there is none."""

    def fitting(entities: Iterable[Entity | None]) -> list[Entity]:
        shown = [each for each in entities if each and each.shown_to(audience) and kind in (None, each.kind)]
        return [each for each in shown if not (in_play and each.gone)]

    if exact := fitting([called(world, name, lang, kind), world.get(name)]):
        return exact[0]
    alike = fitting(each for word in nouns.callings(name, lang) for each in world.find(f"word:{word}"))
    kinds = [kind] if kind else ["person", "place", "thing", "thread", "faction"]
    if not names.match(name, [each.name for each in alike]):
        if len(unique := {each.id: each for each in alike}) == 1 and " " not in nouns.naming(name, lang).bare:
            return next(iter(unique.values()))
        alike = fitting(each for one in kinds for each in world.find(f"kind:{one}", 200))
    return names.find(name, sorted(alike, key=lambda each: (not each.gone, each.seen)))
