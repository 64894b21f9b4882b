"""Listing the ready-made heroes, foes, maps and gear."""

from oracle.core.text import Phrase, word
from oracle.engine.command import Query, Usage
from oracle.games.segments.characters import sheets
from oracle.games.segments.characters.cards import item_text
from oracle.games.segments.items.stock import stock, stock_item
from oracle.games.segments.map.loading import shipped_maps
from oracle.games.segments.state import (
    SegmentsTurn,
)


class Roster(Query):
    usage = Usage(
        "roster",
        "catalogue",
        "List the ready heroes, foes, maps and gear",
        "Lister les héros, adversaires, cartes et objets tout prêts",
    )

    def run(self, t: SegmentsTurn) -> None:
        for side, key in (("pc", "heroes"), ("npc", "foes")):
            found = {name: each for name, each in sheets.ready().items() if each.get("side", "pc") == side}
            t.fields[key] = list(found)
            t.show(f"segments.people.roster_{key}")
            for each in found.values():
                said = Phrase("segments.people.roster_sheet", level=each["level"], concept=each["concept"][t.lang])
                t.show("story.views.row", label=each["name"][t.lang], text=said)
        t.fields.update(maps=shipped_maps(), items=list(stock(t.state.rules)))
        t.show("segments.people.roster_maps", maps=[word(f"segments.sites.{key}", t.lang) for key in shipped_maps()])
        t.show("segments.people.roster_items")
        for key in t.fields["items"]:
            t.show("story.views.line", text=item_text(stock_item(t.state.rules, key, t.lang)))
