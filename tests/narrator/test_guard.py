from pathlib import Path

import pytest

from oracle.narrator.guard import Expectation, Fault, Guard, check

FACTS = ["6d6 against Threat 4: 1 success", "Brute: health 8 → 6", "Stress 3 → 4"]


def passages():
    for line in Path(__file__).with_name("passages.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("=="):
            _, lang, kind = line.split()
        elif not line.startswith("#"):
            outcome, text = line.split(" ", 1)
            action, _, text = text.rpartition(" ⇒ ")
            expected = Expectation(lang, outcome.strip("-") or None, ["Inès Valcourt"], FACTS, ["spiders"], action)
            yield pytest.param(text.replace("¶", "\n"), expected, kind, id=f"{kind}: {text[:60]}")


@pytest.mark.parametrize(("text", "expectation", "kind"), list(passages()))
def test_a_passage_gets_the_same_verdict_whole_or_streamed(text, expectation, kind):
    fault = check(text, expectation)
    assert (fault.kind if fault else "good") == kind, fault
    for size in (1, 5):
        guard = Guard(expectation)
        shown = "".join(guard.feed(text[at : at + size]) for at in range(0, len(text), size)) + guard.close()
        assert (guard.fault, guard.text) == (fault, shown)
        if fault is None:
            assert shown == text
        elif fault.evidence in text and fault.evidence:
            assert shown.count(fault.evidence) < text.count(fault.evidence)


def test_only_whole_checked_sentences_are_released():
    guard = Guard(Expectation("en"))
    assert guard.feed("The door op") == ""
    assert guard.feed("ens. You take") == "The door opens."
    assert guard.feed(" 3 damage. It is dark. It") + guard.close() == ""
    assert guard.fault == Fault("mechanics", "You take 3 damage.")
    assert "« You take 3 damage. »" in guard.fault.message("fr")


def test_a_doubtful_sentence_waits_for_the_turn_of_the_story():
    guard = Guard(Expectation("en", "failure"))
    assert guard.feed("You reach the top. Then ") == ""
    assert guard.feed("the ledge crumbles. You") == "You reach the top. Then the ledge crumbles."


def test_the_providers_word_that_a_reply_was_cut_is_believed():
    assert check("The door opens.", Expectation("en"), truncated=True).kind == "cut_off"


@pytest.mark.parametrize(
    ("text", "action"),
    [('"Open up," you say.', 'I knock and say "open up"'), ("You accept the purse.", "I accept his offer")],
)
def test_what_the_player_declared_may_be_told(text, action):
    assert check(text, Expectation("en")).kind == "agency"
    assert check(text, Expectation("en", action=action)) is None


def test_a_figure_is_repeated_only_of_the_same_thing():
    assert check("You take 2 damage.", Expectation("en", facts=["Threat 2"])).kind == "mechanics"
    assert check("You take two damage.", Expectation("en", facts=["2 damage"])) is None


@pytest.mark.parametrize("text", ["you and " * 50_000, "«" * 50_000, "9" * 50_000, " " * 50_000], ids=len)
def test_an_endless_sentence_is_rejected(text):
    assert check(text, Expectation("en", "success")).kind in ("cut_off", "empty")


def test_the_question_is_read_from_the_engines_own_line():
    asked = ["Is the door locked? (yes: 50%)"]
    assert check("The door is not locked.", Expectation("en", "yes", facts=asked)).kind == "contradiction"
    assert check("The door is not locked.", Expectation("en", "no", facts=asked)) is None


@pytest.mark.parametrize(
    ("lang", "topic", "harmless", "touching"),
    [
        ("en", "fire", "The fire door is ajar.", "The door is on fire."),
        ("fr", "fire", "La soupe cuit à petit feu.", "La soupe prend feu."),
        ("fr", "fire", "La berline roule sans feux.", "La berline est en feu."),
        ("fr", "drowning", "Il noie son café de lait.", "Il se noie dans le lac."),
        ("en", "rats", "A felt mouse lies on the bed.", "A mouse lies on the bed."),
        ("en", "children", "The stable boy is missing.", "The boy is missing."),
        ("en", "animals", "It is a dead end, crossed by cattle tracks.", "The cattle are dead."),
    ],
)
def test_an_idiom_touches_no_topic(lang, topic, harmless, touching):
    assert check(harmless, Expectation(lang, excluded=[topic])) is None
    assert check(touching, Expectation(lang, excluded=[topic])).kind == "topic"


@pytest.mark.parametrize("line", ["Brute: health 8 → 6", "Brute 2 · Health 8 → 6"])
def test_a_foes_loss_is_not_the_characters(line):
    foes = Expectation("en", pcs=["Inès"], facts=[line])
    assert check("You lose 2 health.", foes).kind == "mechanics"
    assert check("The brute loses 2 health.", foes) is None
    assert check("You lose 2 health.", Expectation("en", pcs=["Inès"], facts=["Inès: Health 8 → 6"])) is None


@pytest.mark.parametrize(
    ("lang", "action", "text"),
    [
        ("en", "I take the job", "You accept, and Dray slides an envelope over."),
        ("en", "I ask where the doctor is", '"Where is the doctor?" you ask.'),
        ("fr", "Je lui dis non", "Vous refusez, et son sourire s'amincit."),
    ],
)
def test_a_declaration_may_be_reworded(lang, action, text):
    assert check(text, Expectation(lang, action=action)) is None
    assert check(text, Expectation(lang, action="I wait")).kind == "agency"


def test_a_silver_lining_does_not_undo_a_failure():
    text = "The pick bends. At least you are unharmed, unseen and safe and sound."
    assert check(text, Expectation("en", "failure")) is None


def test_a_short_sentence_may_echo_but_not_loop():
    assert check("The bell tolls. " * 3, Expectation("en")) is None
    assert check("The bell tolls. " * 4, Expectation("en")).kind == "leak"


@pytest.mark.parametrize(
    ("lang", "scenery"),
    [
        ("en", "Night falls over the docks."),
        ("en", "Thunder rolls over the hills, and the lamps flicker."),
        ("en", "Smoke drifts across the yard as a siren wails in the distance."),
        ("fr", "La pluie bat les vitres et une sirène hurle au loin."),
        ("fr", "La brume monte du canal. Quelque part, un chien aboie."),
    ],
)
@pytest.mark.parametrize("outcome", ["success", "partial", "failure"])
def test_weather_and_far_noises_contradict_nothing(lang, scenery, outcome):
    assert check(scenery, Expectation(lang, outcome, ["Inès"])) is None
