import pytest

from tests.world.library import GAMES, LANGS, Library


@pytest.fixture(params=GAMES)
def system(request):
    return request.param


@pytest.fixture(params=LANGS)
def lang(request):
    return request.param


@pytest.fixture
def game(table, system, lang):
    """The library, played solo."""
    return Library(table, system, lang)


@pytest.fixture
def gm(table, system, lang):
    """The library, with a GM."""
    return Library(table, system, lang, mode="gm")
