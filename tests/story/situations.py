"""Every directed situation that ships, and what is wrong with one beyond what the loader refuses."""

import re
import tomllib

from oracle import bundled
from oracle.content import motifs
from oracle.content.checking import known_tags
from oracle.content.situation import Situation, texts
from oracle.content.situation_checks import faults
from oracle.core.text import LANGS, SLOT

FILES = sorted([*bundled.RULES.glob("situations/*.toml"), *bundled.RULES.glob("universes/*/situations.toml")])
# French needs the slot's own form after these, to elide or contract: « d'Inès », « du phare », « aux tueurs ».
_BARE_PREPOSITION = re.compile(r"\b(?:de|à|que|du|au) \{(?!\w+_at)\w+(?::cap)?\}")
_NO_CAPITAL = re.compile(r"(?:^|[.!?] )\{\w+(?::(?:he|him|his|il|le|lui|eux))?\}")
_SENTENCES = ("opens", "settled", "failed", "left", "done", "starts", "use")


def rows_of(file):
    rows = tomllib.loads(file.read_text(encoding="utf-8"))
    return {id_: row for id_, row in rows.items() if row.get("beat", "thread") != "thread"}


def problems(row):
    situation = Situation.model_validate(row)
    found = [f"{'.'.join(map(str, where))}: {problem.word('en')}" for where, problem in faults(situation)]
    found += [f"unknown motif: {each}" for each in situation.motifs if each not in motifs.ids()]
    found += [f"unknown topic: {each}" for each in situation.tags.split() if each not in known_tags()]
    if not 2 <= len(situation.ways) <= 5:
        found.append("it needs two to five ways")
    if any(each.verb == "end" for each in situation.ways[0].do):
        found.append("the first way must not end the adventure, since Enter takes it")
    if situation.beat == "lead" and not any(each.verb == "progress" for each in situation.ways[0].do):
        found.append("the first way of a lead must bring progress")
    if situation.beat == "dilemma" and not {"first", "second"} <= {*SLOT.sub(r" \1 ", situation.en.opens[0]).split()}:
        found.append("a dilemma opens on {first} and {second}")
    if situation.beat == "aftermath" and not any(each.role == "story" for each in situation.when):
        found.append("an aftermath says which endings it follows")
    for lang in LANGS:
        for wording in [row[lang], *(way[lang] for way in row["ways"] if lang in way)]:
            sentences = list(texts([wording.get(part) for part in _SENTENCES]))
            found += [f"needs a capital: {each[0]}" for said in sentences for each in _NO_CAPITAL.finditer(said)]
            if lang == "fr":
                bare = (each[0] for said in texts(wording) for each in _BARE_PREPOSITION.finditer(said))
                found += [f"needs :de, :à or :que: {each}" for each in bare]
    return found
