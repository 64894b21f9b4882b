import pytest

from oracle.narrator import newcomers, templates

ASK = "ask Is it late?"


def override(name, source):
    templates.own_folder("en").mkdir(parents=True, exist_ok=True)
    (templates.own_folder("en") / f"{name}.jinja").write_bytes(source if isinstance(source, bytes) else source.encode())


def test_both_languages_have_the_same_templates():
    assert templates.shipped("en").keys() == templates.shipped("fr").keys()


def test_a_users_template_replaces_its_namesake_alone(table, model):
    override("system", "Speak like a pirate, in {{ words * 2 }} words.")
    assert table()(ASK).notices == []
    system, user = model.bodies[0]["messages"]
    assert system["content"] == "Speak like a pirate, in 140 words." and "Is it late?" in user["content"]


@pytest.mark.parametrize("name", ["system", "narrate", "memory"])
@pytest.mark.parametrize(
    "source",
    [
        "{{ typo }}",
        "{% if %}",
        "{{ tone.__class__.__name__ }}",
        "{{ excluded.append('x') }}",
        "{% include '../../config.toml' %}",
        "{{ 'a' * 10 ** 9 }}",
        "{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}",
        b"\xff\xfe\xe9",
    ],
)
def test_a_faulty_template_is_named_and_the_standard_one_serves(table, model, name, source):
    game = table(ASK, "undo")
    override(name, source)
    result = game(ASK)
    assert result.narration.source == "model" and model.prompts[1] == model.prompts[0]
    [notice] = result.notices
    assert str(templates.own_folder("en")) in notice
    assert f"{name}.jinja" in notice or isinstance(source, bytes)


def test_the_story_is_never_read_as_a_template(table, model):
    table("note --pin {{ 7 * 7 }} {% raw %}", "style --tone {{tone}}", ASK)
    assert "{{ 7 * 7 }} {% raw %}" in model.prompts[0] and "{{tone}}" in model.prompts[0]


@pytest.mark.parametrize(
    ("lang", "prose", "expected"),
    [
        ("en", "Rain falls. A docker, Silas Crane, waves at Inès.", ['adopt "Silas Crane"']),
        ("en", "Smoke hangs over Tanner Street. You wait until Monday.", ['adopt "Tanner Street" --place']),
        ("en", 'Nothing moves. "Come in," says the guard. Marco nods.', []),
        ("en", "Lights burn in the Blue Parrot.", ['adopt "Blue Parrot" --place']),
        (
            "fr",
            "Vous croisez la fille d'Élise Morvan, rue des Tanneurs.",
            ['adopt "Élise Morvan"', "adopt Tanneurs --place"],
        ),
        ("fr", "Soudain, INES crie. « Attendez », dit Ines.", []),
    ],
)
def test_new_names_are_noticed(lang, prose, expected):
    assert newcomers.offers(prose, "Inès Marco", lang) == expected
