"""When a premise is set and what it bans, and the universe that suits it."""

import re
from dataclasses import dataclass, field

from oracle import bundled
from oracle.content import eras, motifs, packs
from oracle.content.eras import Era
from oracle.core.errors import Refusal
from oracle.core.inflections import singular
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.story.premise.words import phrases_in, split, vocabulary

MOST_BANS = 20
_LONGEST_BAN = 3  # words
_SURE = 3


@dataclass
class Dating:
    rest: str  # the text, less its dates and its bans
    year: int | None = None
    exact: bool = False  # the year was given in figures
    banned: list[str] = field(default_factory=list)


def read(text: str, lang: Lang) -> Dating:
    found = Dating(text.replace("’", "'"))
    _take_the_year(found, lang)
    _take_the_bans(found, lang)
    return found


def read_bans(text: str, lang: Lang) -> Dating:
    """An answer to what cannot exist, in which a bare list is a list of bans."""
    found = read(text, lang)
    found.banned += [each for each in _items(found.rest, lang) if _could_be_banned(each, lang)]
    return found


def apply(t: StoryTurn, dating: Dating, premise: str) -> None:
    """Keep it in the campaign. The universe changes if it belongs to another time, or if nobody chose it."""
    story, setup = t.state.story, t.state.setup
    era, before = (story.era or Era()).model_copy(deep=True), packs.load(setup.universe)
    era.banned = list(dict.fromkeys([*era.banned, *dating.banned]))
    if len(era.banned) > MOST_BANS:
        raise Refusal("story.premise.too_many_bans", limit=MOST_BANS)
    if dating.year is not None:
        era.year, era.period = dating.year, eras.period_of(dating.year)
    for each in era.banned:
        premise = re.sub(re.escape(each), " ", premise, flags=re.IGNORECASE)
    named = [each.motif for each in motifs.called_for(motifs.words_of(premise), t.lang)]
    named = [each for each in named if each.kind in ("person", "thing", "setting")]
    unchosen = setup.universe == packs.default_for(setup.system, t.lang) and not story.adventure
    if before.folder.bundled and not before.for_children:
        _move(t, era, premise, free=unchosen, dated=dating.year is not None)
    after = packs.load(setup.universe)
    if setup.name == before.title(t.lang):
        setup.name = after.title(t.lang)
    if any("magic" in eras.groups_of(each, t.lang) for each in era.banned):
        era.magic = False
    elif not after.magic and any("magic" in each.properties for each in named):
        era.magic = True
    elif after is not before and not unchosen and era.magic is None:
        era.magic = before.magic
    if era.period:
        era.spared = sorted(
            {*era.spared, *(each.id for each in named if each.periods and era.period not in each.periods)}
        )
    story.era = era if era != Era() else None


def _move(t: StoryTurn, era: Era, premise: str, *, free: bool, dated: bool) -> None:
    setup, data = t.state.setup, bundled.load("premise/settings")

    def score(row: dict[str, dict[str, str]]) -> int:
        words = row[t.lang]
        return _SURE * phrases_in(premise, words["sure"], t.lang) + phrases_in(premise, words["hints"], t.lang)

    rows = [row for row in data["settings"] if score(row) and _suits(row["universe"], era)]
    if not free and (not dated or _suits(setup.universe, era)):
        return
    if best := max(rows, key=score, default=None):
        setup.universe = best["universe"]
        if best["universe"] in data["unlisted"].split() and era.period is None:
            era.period, era.year = packs.load(best["universe"]).period, best.get("year")
    elif era.year is not None and dated:
        setup.universe = next(row["universe"] for row in data["by_year"] if era.year < row["until"])


def _suits(universe: str, era: Era) -> bool:
    also = bundled.load("premise/settings")["other_periods"].get(universe, "")
    return era.period in (None, packs.load(universe).period, *also.split())


def _take_the_year(found: Dating, lang: Lang) -> None:
    dates = vocabulary(lang)["dates"]

    def take(said: re.Match[str], year: int) -> None:
        """A name beside a date is that of a place: "Victorian London", « Paris, 1893 »."""
        before, after = found.rest[: said.start()], found.rest[said.end() :]
        if re.fullmatch(r"\s*(?:[A-ZÉ][\w-]+ ?){1,2},? *", before) and not after.lstrip()[:1].isalpha():
            before = f"{dates['placing']} {before}"
        elif re.match(r" [A-Z][a-z]", after) and lang == "en":
            after = f"{dates['placing']}{after}"
        found.rest, found.year = f"{before}  {after}", year

    for pattern, year in dates["named"].items():
        if said := re.search(rf"(?i)\b(?:{pattern})\b", found.rest):
            take(said, year)
    if said := re.search(dates["century"], found.rest):
        number = said["century"].lower()
        if century := int(number) if number.isdigit() else dates["centuries"].get(number):
            take(said, 100 * century - 50)
    if said := re.search(dates["year"], found.rest):
        take(said, int(said["year"]) * (-1 if said["before"] else 1))
        found.exact = not (said["decade"] or said["before"])
    elif said := re.search(dates["decade"], found.rest):
        take(said, 1905 + int(said["decade"]))


def _take_the_bans(found: Dating, lang: Lang) -> None:
    patterns = vocabulary(lang)["bans"]
    for pattern in (patterns["closing"], patterns["opening"]):
        at = 0
        while said := re.compile(pattern).search(found.rest, at):
            before, at = found.rest[: said.start()], said.end()
            # In the middle of a clause, "with no sword" describes the hero.
            apart = pattern == patterns["closing"] or not re.search(r"\w\s*$", re.sub(patterns["world"], ",", before))
            items = _items(said["what"], lang)
            bans = [each for each in items if eras.groups_of(each, lang) or (apart and _could_be_banned(each, lang))]
            bans = [_shortened(each, lang) for each in bans]
            if not bans and not apart and (first := _shortened(said["what"], lang)) != said["what"]:
                bans = [first]
            if bans:
                found.banned += bans
                tail = said["what"].partition(bans[-1])[2] if len(said["what"].split()) > _LONGEST_BAN else ""
                found.rest, at = f"{before} {tail} {found.rest[said.end() :]}", said.start()


def _shortened(said: str, lang: Lang) -> str:
    """The family that a longer phrase starts with: "magic a thief robs the king" bans magic."""
    words = said.split()
    if len(words) <= _LONGEST_BAN and eras.groups_of(said, lang):
        return said
    return words[0] if words and eras.groups_of(words[0], lang) else said


def _items(said: str, lang: Lang) -> list[str]:
    patterns = vocabulary(lang)["bans"]
    parts = (
        re.sub(patterns["trimmed"], "", each.strip(" .;:!'")).strip() for each in re.split(patterns["between"], said)
    )
    return [" ".join(each.lower().split()) for each in parts if each]


def _could_be_banned(item: str, lang: Lang) -> bool:
    words = split(item, lang)
    if not words or len(words) > _LONGEST_BAN or not re.fullmatch(r"[^\W\d_][\w' -]{1,39}", item):
        return False
    lacking = {singular(each, lang) for each in vocabulary(lang)["bans"]["lacks"].split()}
    return words[0].is_content and words[-1].is_content and not any(each.singular in lacking for each in words)
