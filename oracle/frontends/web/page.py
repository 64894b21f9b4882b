"""Serves the page's HTML, its texts in either language and its static files. None of them holds campaign data."""

import mimetypes
from functools import lru_cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from oracle import bundled
from oracle.content import packs
from oracle.core.text import LANGS, Lang
from oracle.language import user_language

_HERE = Path(__file__).parent

router = APIRouter(include_in_schema=False)


def static_files() -> StaticFiles:
    # Some Windows registries call scripts plain text, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    return StaticFiles(directory=_HERE / "static")


@router.get("/")
async def page(request: Request) -> Response:
    asked = request.headers.get("accept-language", "")[:2].lower()
    lang = next((each for each in LANGS if each == asked), user_language())
    return HTMLResponse(_rendered(lang, tuple(packs.available())))


@lru_cache(maxsize=len(LANGS))
def _rendered(lang: Lang, universes: tuple[packs.Pack, ...]) -> str:
    catalogue = bundled.load("text/web/page")
    words = {each: {key: entry[each] for key, entry in catalogue.items()} for each in LANGS}
    templates = Environment(loader=FileSystemLoader(_HERE / "templates"), autoescape=True, undefined=StrictUndefined)
    styles = sorted(path.name for path in (_HERE / "static" / "css").glob("*.css"))
    looks = [{"id": pack.id, **pack.manifest.look.model_dump()} for pack in universes]
    return templates.get_template("page.html").render(lang=lang, words=words, styles=styles, looks=looks)
