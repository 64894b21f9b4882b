"""The page, in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from oracle import bundled
from tests.support import ROOT
from tests.web.browsers import LAPTOP, PHONE, find_chromium, launch

expect.set_options(timeout=30_000)
INES = "pc add Inès --stat DEX=4"
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("no Chromium on PATH: install it to run the browser tests")
    with sync_playwright() as playwright, launch(playwright) as launched:
        yield launched


@pytest.fixture
def visit(browser, host):
    """Open a page. Any script error, breach of the content policy or request to elsewhere fails the test."""
    contexts, faults = [], []

    def open_page(served, token=None, size=LAPTOP, locale="en"):
        contexts.append(browser.new_context(viewport=size, locale=locale, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: served.url not in sent.url and faults.append(sent.url))
        page.goto(f"{served.url}/#token={token or served.gm}")
        expect(page.locator("main")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def press(page, selector):
    with page.expect_response("**/play"):
        page.locator(selector).first.click()
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")


def say(page, text):
    page.locator(".say input").fill(text)
    press(page, ".say button")


def test_a_solo_chase_from_the_first_obstacle_to_the_escape(visit, host):
    served = host(INES, "npc add Berline --threat 1", "chase start --against Berline --obstacle Pont --obstacle Quai")
    page = visit(served)
    expect(page.locator(".track [aria-current] .name")).to_have_text("Pont")
    expect(page.locator(".move .odds").first).to_have_text(f"{1 - (4 / 6) ** 4:.0%}")
    page.locator(".move .round").first.click()
    page.get_by_text("More options").click()
    page.get_by_label("Faces of your own dice").fill("5,1,6,2")
    press(page, "dialog [type=submit]")
    expect(page.locator(".turn .die")).to_have_count(4)
    expect(page.locator(".turn .die.hit")).to_have_count(2)
    expect(page.locator(".track .done .name")).to_have_text(["Pont"])
    press(page, "[data-key=undo]")
    expect(page.locator(".turn .die, .track .done")).to_have_count(0)
    press(page, "[data-key=redo]")
    expect(page.locator(".turn .die")).to_have_count(4)
    for _ in range(12):
        if page.locator(".track").count():
            press(page, ".choices button")
    assert served.campaign.view()["chase"]["status"] == "escaped"
    expect(page.locator(".turn .prose").last).to_have_text(served.campaign.journal.narration(served.campaign.turn).text)


def test_a_gm_draws_three_complications_and_the_players_see_only_the_one_made_fact(visit, host):
    served = host(INES, mode="gm")
    gm, players = visit(served), visit(served, served.table, PHONE)
    press(gm, "text=Complications")
    expect(gm.locator(".offer")).to_have_count(3)
    first, second, third = (option.text for option in served.campaign.state().offer.options)
    press(gm, "[data-key='choose 2']")
    expect(players.locator(".story")).to_contain_text(second)
    assert first not in players.inner_text("body") and third not in players.inner_text("body")


def test_the_players_link_shows_no_canary_until_the_gm_reveals_it(visit, host):
    spies = ("pc add Ana --trait Spy=3 --secret ANA-CANARY", "pc add Bo --trait Spy=3 --secret BO-CANARY")
    served = host(*spies, "case start --truth TRUTH-CANARY", system="conspirations", mode="gm")
    gm = visit(served)
    assert served.gm not in gm.url
    gm.get_by_label("Invite the players").click()
    links = [gm.get_by_role("textbox", name=name).input_value() for name in ("All the players", "Ana")]
    gm.keyboard.press("Escape")
    players, ana = (visit(served, link.partition("token=")[2]) for link in links)
    say(gm, "/note --secret NOTE-CANARY")
    say(gm, "/note in the open")
    for page, expected in ((players, set()), (ana, {"ANA"}), (gm, {"ANA", "BO", "NOTE", "TRUTH"})):
        expect(page.locator(".story")).to_contain_text("in the open")
        page.get_by_text("Suspects and clues").click()
        assert set(re.findall(r"([A-Z]+)-CANARY", page.content())) == expected
        page.keyboard.press("Escape")
    assert players.locator(".say, .move").count() == 0
    assert [page.get_by_role("button", name="Roll dice").count() for page in (players, ana)] == [0, 1]
    press(gm, ".note.secret .reveal")
    expect(players.locator(".story")).to_contain_text("NOTE-CANARY")


def test_a_click_moves_a_token_and_the_keyboard_attacks(visit, host):
    fight = "conflict start Orc --map plain --at Aénor=B2 --at Orc=E2 --surprise pc --lead 3"
    served = host("pc add Aénor --like knight", "npc add Orc --health 99 --ac 1", fight, system="segments", mode="gm")
    page = visit(served)
    expect(page.locator(".timeline .active th")).to_contain_text("Aénor")
    press(page, ".step[aria-label^='Move to D2']")
    assert served.campaign.state().find("Aénor").square == (3, 1)
    expect(page.locator(".token[data-name='Aénor']")).to_have_attribute("transform", "translate(140 60)")
    page.locator(".step[aria-label^='Move to F2']").focus()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".token.target")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".turn").last).to_contain_text("Aénor attacks Orc")


def test_a_newcomer_starts_an_adventure_in_french_on_a_phone_and_finds_it_again(visit, host):
    page = visit(host(empty=True), size=PHONE, locale="fr")
    page.get_by_role("radio", name="Western").check()
    page.get_by_role("button", name="Prendre place").click()
    hero = bundled.load("universes/western/fr/world")["hero"]["name"]
    expect(page.locator(".story")).to_contain_text(hero)
    expect(page.locator(".offer").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("link", name="Campagnes").click()
    page.get_by_role("link", name=hero).click()
    expect(page.locator(".story")).to_contain_text(hero)


def test_plain_words_only_propose_until_enter_accepts(visit, host):
    served = host(INES)
    page = visit(served)
    say(page, "I jump over the wall")
    expect(page.locator(".proposal")).to_contain_text("DEX")
    assert served.campaign.turn == 1
    page.locator(".say input").press("Enter")
    expect(page.locator(".turn .die")).to_have_count(4)
    assert "I jump over the wall" in served.campaign.journal.record(2).body()


def test_a_safe_line_just_happens_and_its_changes_follow_its_prose(visit, host):
    served = host(INES, "list add people Nora", 'list add things "the envelope" --at Inès')
    page = visit(served)
    say(page, "I give Nora the envelope")
    turn = page.locator(".turn[data-turn='4']")
    expect(turn.locator(".prose")).to_contain_text("You give Nora the envelope.")
    expect(turn.locator(".prose + .changes")).to_contain_text("Nora has the envelope.")
    expect(page.locator(".say input")).to_have_value("")
    assert page.locator(".proposal").count() == 0 and turn.inner_text().count("Nora has the envelope.") == 1
    stakes = served.play("do I sneak past Nora").json()["proposal"]["stakes"]
    say(page, "I sneak past Nora")
    for stake in stakes.values():
        expect(page.locator(".proposal")).to_contain_text(stake)
    assert served.campaign.turn == 4
    page.reload()
    expect(turn.locator(".prose + .changes")).to_contain_text("Nora has the envelope.")


def test_the_box_answers_the_questions_of_a_guided_creation(visit, host):
    served = host("create start Ana", system="conspirations")
    say(visit(served), "A night nurse")
    assert served.campaign.journal.record(2).line == 'create answer "A night nurse"'


def test_prose_streams_in_and_can_be_told_again(model, visit, host):
    page = visit(host(INES))
    page.locator(".say input").fill("/check Inès DEX --dice 6,6,6,6")
    page.keyboard.press("Enter")
    expect(page.locator(".prose.streaming")).to_contain_text("Rain hammers")
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
    model.go.set()
    expect(page.locator(".prose[data-source=model]")).to_have_text(model.OPENING + model.ENDING)
    page.get_by_role("switch").click()
    expect(page.get_by_role("switch")).to_have_text("Offline")
    press(page, "[data-key=quill]")
    expect(page.locator(".prose[data-source=tables]")).to_have_count(1)


def test_markup_stays_text_in_the_story_the_sheets_and_the_journal(visit, host):
    served = host(f'pc add "{MARKUP}"', f'note --pin "{MARKUP}"', "note un cœur élimé", name=MARKUP)
    page = visit(served)
    for place in (".title h1", ".sheet h3", ".line.note", "[data-panel=pins] p"):
        expect(page.locator(place).first).to_contain_text(MARKUP)
    page.get_by_role("button", name="Journal").click()
    expect(page.locator(".entries article")).to_have_count(3)
    assert page.locator("img").count() == 0
    page.get_by_role("searchbox").fill("elime")
    expect(page.locator(".entries mark")).to_have_text(["élimé"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Markdown").click()
    assert "un cœur élimé" in Path(download.value.path()).read_text(encoding="utf-8")


@pytest.mark.parametrize("system", ["pool", "conspirations", "segments"])
def test_every_command_has_a_form_whose_fields_are_labelled(visit, host, system):
    served = host("start", system=system, mode="gm")
    commands = served.call("commands").json()["commands"]
    opened = visit(served).evaluate(
        """async (commands) => {
          const { openForm } = await import("./static/js/forms.js");
          const table = { commands, me: {}, board: { names: { pc: ["Inès"] } }, preview: async () => null };
          return commands.map(({ name }) => {
            openForm(table, name);
            const box = document.querySelector("dialog");
            const controls = [...box.querySelectorAll("input, select, textarea")];
            const labelled = controls.filter((each) => each.labels[0].textContent.trim()).length;
            box.remove();
            return labelled;
          });
        }""",
        commands,
    )
    assert {"check", "attack", "case accuse", "undo"} <= {command["name"] for command in commands}
    assert [each["name"] for each, count in zip(commands, opened, strict=True) if count < len(each["fields"])] == []


def test_every_word_that_the_page_names_is_in_its_catalogue():
    source = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "oracle/frontends/web/static/js").glob("*.js")
    )
    assert set(re.findall(r'\bt\("(\w+)"', source)) - set(bundled.load("text/web/page")) == set()
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML", source)
