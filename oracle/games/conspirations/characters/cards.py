"""What is shown of a character and of the fight, depending on who is looking."""

from collections.abc import Iterator

from oracle.core.text import Lang, Phrase, word
from oracle.games.conspirations.characters import hidden, sheets
from oracle.games.conspirations.combat import rounds
from oracle.games.conspirations.health import wounds
from oracle.games.conspirations.items import weapons
from oracle.games.conspirations.state import ConspirationsState, Item, Person, Trait, Wound
from oracle.games.display import Card, Gauge, Panel

_TEXTS = ("motivation", "matters", "background", "finances")


def card(state: ConspirationsState, person: Person, audience: str) -> Card:
    lang, person = state.setup.lang, hidden.as_seen_by(person, audience)
    gauges = [
        Gauge(word("conspirations.cards.health", lang), person.health, person.max_health),
        Gauge(word("conspirations.cards.psyche", lang), person.psyche, person.max_psyche),
    ]
    rows = [(word(f"conspirations.cards.{key}", lang), said) for key, said in _rows(state, person) if said]
    rows += [(each.question.rstrip(" ?"), each.answer) for each in person.questionnaire]
    fields = person.model_dump(mode="json", exclude={"name", "side", "secret", "refill", "shown"})
    fields["conditions"] = conditions(person)
    if person.secret and sheets.knows_secret(person, audience):
        rows.append((word("conspirations.cards.secret", lang), person.secret))
        fields["secret"] = person.secret
    return Card(person.name, person.side, gauges, rows, fields)


def conditions(person: Person) -> list[str]:
    body = "dying" if person.dying else "out" if person.health <= 0 else "wounded"
    mind = "breakdown" if person.psyche <= 0 else "shaken"
    return [body] * (2 * person.health <= person.max_health) + [mind] * (2 * person.psyche <= person.max_psyche)


def _rows(state: ConspirationsState, person: Person) -> Iterator[tuple[str, str | None]]:
    lang = state.setup.lang
    yield "concept", person.concept
    yield "condition", ", ".join(word(f"conspirations.cards.{each}", lang) for each in conditions(person))
    for trait in person.traits:
        yield "power" if trait.kind == "power" else trait.role, trait_label(trait, lang)
    for flaw in person.flaws:
        yield "exposed" if flaw.exposed else "flaw", _signed(flaw.name, flaw.sign)
    yield "wounds", " · ".join(f"{n}. {_wound(each, lang)}" for n, each in enumerate(person.wounds, 1))
    yield "items", ", ".join(item_label(state, item) for item in person.items)
    if person.side == "pc" or person.experience:
        left = max(0, person.experience - person.experience_used)
        yield "experience", word("conspirations.cards.experience_dice", lang, dice=person.experience, left=left)
    for field in _TEXTS:
        yield field, getattr(person, field)
    yield "contacts", " · ".join(person.contacts)
    if pledge := person.contribution:
        key = "conspirations.cards.pledge_done" if pledge.done else "conspirations.cards.pledge_due"
        yield "pledge", word(key, lang, name=pledge.name)


def _signed(said: str, sign: str | None) -> str:
    return f"{said} — {sign}" if sign else said


def trait_label(trait: Trait, lang: Lang) -> str:
    tags = [trait.kind] * (trait.kind not in ("standard", "power")) + ["physical"] * trait.physical
    tags += ["fighting"] * trait.fighting
    said = ", ".join(word(f"conspirations.cards.{tag}", lang) for tag in tags)
    return _signed(f"{trait.name} {trait.dice}" + (f" ({said})" if said else ""), trait.sign)


def _wound(wound: Wound, lang: Lang) -> str:
    notes = [Phrase("conspirations.cards.points", points=wound.points)]
    if wound.part:
        notes.append(Phrase("conspirations.cards.serious", part=wounds.part_name(wound.part)))
    if wound.treated:
        notes.append(Phrase(f"conspirations.cards.{wound.treated}"))
    return word("core.verbatim", lang, text=notes)


def item_label(state: ConspirationsState, item: Item) -> str:
    notes = [f"×{weapons.factor_of(state.rules, item)}"] if item.weapon or item.factor else []
    if weapons.is_ranged(item):
        notes.append(f"{state.rules.ranges[weapons.REACHES[item.weapon]][-1]} m")
    if item.armour:
        notes.append(word(f"conspirations.gear.{item.armour}", state.setup.lang))
    return f"{item.name} ({', '.join(notes)})" if notes else item.name


def fight_panel(state: ConspirationsState) -> list[Panel]:
    fight, lang = state.fight, state.setup.lang
    if fight is None:
        return []
    due, lines = [person.name for person in rounds.up(state)], []
    for each in fight.fighters:
        person = state.person(each.name)
        marks = {"desperate": each.desperate, "covered": each.cover, "off_balance": each.off_balance, "fled": each.fled}
        notes = [word(f"conspirations.cards.{key}", lang) for key in [*conditions(person), *filter(marks.get, marks)]]
        said = f"{'▶' if each.name in due else '·'} {each.initiative} {each.name} {person.health}/{person.max_health}"
        lines.append(f"{said} ({', '.join(notes)})" if notes else said)
    order = [{"name": each.name, "initiative": each.initiative} for each in fight.fighters]
    data = {"status": "running", "round": fight.round, "up": due, "order": order}
    return [Panel("conflict", word("conspirations.cards.fight", lang, round=fight.round), lines, data=data)]
