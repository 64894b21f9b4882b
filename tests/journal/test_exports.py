import json
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from oracle import Refusal, Session
from oracle.api.rights import Player
from oracle.core.lines import quote
from oracle.journal.exports import md
from oracle.journal.records import Narration, digest, dumps
from tests.support import oracle

FORMATS = ("md", "html", "lonelog", "json")
STORY = (
    "pc add Inès --stat DEX=3",
    "note OPEN_NOTE --pin",
    "note HIDDEN_NOTE --secret --pin",
    "scene The old mill",
    "check Inès DEX --difficulty 1 --dice 5,1,2",
    "keep",
    "roll 2d6 --dice 3,4",
)
MARKUP = [
    "<script>alert(1)</script> <img src=x> &amp;",
    "[a](http://x) ![b](c) [[wiki]] [^1] *em* __strong__ `code` ~~gone~~ a\\*b",
    "# heading",
    "- item",
    "1. item",
    "> quote",
    "---",
    "```",
    "[ref]: http://x",
    "{{ 7*7 }} {text} {note 2} {note}",
]


def exported(play, form, *flags):
    return play(f"export --format {form} {' '.join(flags)}")["document"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("mode", ["solo", "gm"])
def test_each_note_stands_once_and_no_secret_without_the_flag(table, mode):
    play = table(*STORY, "note UNDONE_NOTE", "undo", mode=mode, seed="CANARY-SEED")
    for form in FORMATS:
        public, full = exported(play, form), exported(play, form, "--secrets")
        assert (public.count("OPEN_NOTE"), full.count("OPEN_NOTE"), full.count("HIDDEN_NOTE")) == (1, 1, 1), form
        assert "[5] 1 2" in public, form
        assert not re.search("HIDDEN_NOTE|UNDONE_NOTE|CANARY-SEED|--dice|patch|digest", public), form


@pytest.mark.parametrize("text", MARKUP)
def test_markdown_shows_text_as_it_was_typed(text):
    page = Page(MarkdownIt().enable(["strikethrough", "table"]).render(md.escaped(text)))
    assert (page.tags, page.text.strip()) == ({"p"}, text)


def test_obsidians_own_markup_is_escaped_too():
    assert md.escaped("#tag ==mark== %%hide%% $x$ [[a]]") == r"\#tag \==mark\== \%%hide\%% \$x\$ \[[a]]"


@pytest.mark.parametrize("form", ["md", "html", "lonelog"])
def test_no_text_becomes_markup_in_a_document(table, form):
    play = table(f"pc add {quote(MARKUP[0])}", f"scene {quote(MARKUP[0])}", name=MARKUP[0])
    play(*(f"note {quote(text)}" for text in MARKUP))
    with play.campaign.journal.writing():
        play.campaign.journal.add_narration(2, Narration("\n".join(MARKUP), "model"))
    document = exported(play, form)
    page = Page(document if form == "html" else MarkdownIt().render(document))
    assert not page.tags & {"script", "img", "a", "ol", "link"}
    assert all(page.text.count(text) >= 2 for text in MARKUP)


@pytest.mark.parametrize(("lang", "pc", "note"), [("en", "[PC:Inès|", "(note: "), ("fr", "[PJ:Inès|", "(note : ")])
def test_lonelog_has_its_symbols_and_its_languages_tags(table, lang, pc, note):
    document = exported(table(*STORY, lang=lang), "lonelog")
    assert re.search(r"^@ Inès.*\nd: .*\[5\] 1 2.* -> ", document, re.MULTILINE)
    assert "### S2 *The old mill*" in document and pc in document and f"{note}OPEN_NOTE)" in document


def test_the_shell_prints_the_document_alone(table):
    play = table(*STORY)
    assert oracle("-c", play.campaign.path, "export").stdout == exported(play, "md")
    printed = oracle("-c", play.campaign.path, "--json", "export", "--format", "json", "--secrets").stdout
    assert json.loads(printed) == play("export --format json --secrets").json()


def test_an_export_replaces_an_export_but_never_a_campaign(table, tmp_path):
    play, other = table(*STORY), table()
    for _ in range(2):
        assert "document" not in play(f"export -o {tmp_path}/book.html").fields
    assert (tmp_path / "book.html").read_text().startswith("<!doctype html>")
    other(f"backup {tmp_path}/copy.md")
    (tmp_path / "link.md").symlink_to(play.campaign.path)
    for target in (play.campaign.path, f"{play.campaign.path}-wal", other.campaign.path, "copy.md", "link.md"):
        assert play.refused(f"export -o {tmp_path / target}").code == "over_a_campaign"
    assert play.refused(f"export -o {tmp_path}").code == "cannot_write"
    assert play("verify")["ok"]


def test_a_remote_guest_gets_neither_files_nor_secrets(table, tmp_path):
    play = table(*STORY, mode="gm")
    play.session.player = Player(remote=True)
    assert "HIDDEN_NOTE" in exported(play, "md", "--secrets")
    assert play.refused(f"export -o {tmp_path}/a.md").code == "forbidden"
    for play.session.player in (Player("table"), Player("character", "Inès")):
        assert play.refused("export --secrets").code == "forbidden"


def test_an_import_is_identical_down_to_redo_undo_and_the_next_roll(table, tmp_path):
    play = table(*STORY, *(f"note {quote(text)}" for text in MARKUP), "note a", *["roll 3d20"] * 40, seed=None)
    play("campaign rename Saga", "undo", "undo", f"export --secrets -o {tmp_path}/all.json")
    copy = Session(tmp_path / "copy.oracle")
    copy.play(f"import {tmp_path}/all.json")
    for sql in ("SELECT * FROM turns", "SELECT turn, text, source FROM narrations ORDER BY turn, id"):
        assert copy.campaign.journal.query(sql) == play.campaign.journal.query(sql)
    for line in ("redo", "roll 9d100", "undo", "undo", "undo", "check Inès DEX", "peek", "log", "search mill"):
        assert copy.play(line).json() == play(line).json()
    assert play.refused(f"import {play.campaign.path}").code == "already_a_campaign"


def test_an_export_that_another_program_wrote_again_imports_the_same(table, tmp_path):
    play = table(*STORY, "check Inès DEX --difficulty 1")
    whole = exported(play, "json", "--secrets")
    # As JavaScript and jq do, 0.0 becomes 0.
    document = json.loads(whole, parse_float=lambda said: int(float(said)) if said.endswith(".0") else float(said))
    (tmp_path / "again.json").write_text(json.dumps(document, sort_keys=True, indent=3))
    copy = Session(tmp_path / "copy.oracle")
    copy.play(f"import {tmp_path}/again.json")
    assert copy.campaign.journal.query("SELECT * FROM turns") == play.campaign.journal.query("SELECT * FROM turns")


@pytest.mark.parametrize(
    "typed", ['"ONCE \\"x\\" {note 1}"', "ONCE --pin note", '"a ONCE" "b c"', "ONCE e\u0301te\u0301"]
)
def test_a_note_stands_once_however_it_was_typed(table, tmp_path, typed):
    play = table(f"note {typed}", f"export --secrets -o {tmp_path}/all.json")
    assert (tmp_path / "all.json").read_text(encoding="utf-8").count("ONCE") == 1
    copy = Session(tmp_path / "copy.oracle")
    copy.play(f"import {tmp_path}/all.json")
    assert copy.campaign.journal.record(1) == play.campaign.journal.record(1)


def resealed(change):
    """An edit by someone who knows how the digests are made."""

    def edit(document):
        change(document["history"])
        chained = ""
        for row in document["history"]:
            row["digest"] = chained = digest(chained, dumps(row["body"]))

    return edit


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


EDITS = [
    ("newer_format", lambda d: d.update(version=3)),
    ("not_an_export", lambda d: d.update(format="other")),
    ("no_history", lambda d: d.pop("history")),
    ("unplayable", lambda d: d["history"].clear()),
    ("damaged", lambda d: d["history"].pop(1)),
    ("damaged", lambda d: d["history"][1]["body"].update(line="edited")),
    ("damaged", lambda d: d["history"][1]["body"].update(line="{note 77}")),
    ("damaged", lambda d: d["history"][1].update(narrations=[{"text": "She died.", "source": "user"}])),
    ("damaged", lambda d: d["history"][1].update(at=10**30)),
    ("damaged", lambda d: d["history"][1].update(narrations=[{"text": "\ud800", "source": "user"}])),
    ("damaged", lambda d: [row.update(request_id="twice") for row in d["history"]]),
    ("damaged", resealed(lambda h: h[1]["body"].update(events=[[1, 2]]))),
    ("damaged", resealed(lambda h: h[1]["body"].update(fields={"deep": nested(100)}))),
    ("damaged", resealed(lambda h: h[2]["body"].update(dice=[["x", 6, [7], False]]))),
    ("damaged", resealed(lambda h: h[2]["body"].update(kind="undo", target=0))),
    ("damaged", resealed(lambda h: h[2]["body"].update(patch=[["run", [], 1]]))),
    ("unplayable", resealed(lambda h: h[0]["body"]["patch"][0][3]["setup"].update(system="os"))),
    ("unplayable", resealed(lambda h: h[0]["body"]["patch"][0][3]["setup"].update(universe="../text"))),
]


def test_a_damaged_or_hostile_export_is_refused_and_leaves_no_file(table, tmp_path):
    whole = exported(table("pc add Inès", "roll d6"), "json", "--secrets")
    cases = [("not_an_export", each) for each in ("", "[]", "7", whole[:-40], "[" * 100_000, "9" * 9000)]
    for code, edit in EDITS:
        document = json.loads(whole)
        for row in document["history"]:
            row["body"] = json.loads(row["body"])
        edit(document)
        for row in document.get("history", []):
            row["body"] = json.dumps(row["body"])
        cases.append((code, json.dumps(document)))
    for at, (code, content) in enumerate(cases):
        (tmp_path / "bad.json").write_text(content)
        with pytest.raises(Refusal) as caught:
            Session(tmp_path / "new" / "a.oracle").play(f"import {tmp_path}/bad.json")
        assert caught.value.code == code, at
        assert not list((tmp_path / "new").glob("*"))
