"""Markdown and HTML made plain, with their dice and links to tables as `[[…]]`."""

import html
import re

from oracle.content.importers.draft import MAX_TEXT

_BREAK = re.compile(r"</?(?:p|br|div|li|ul|ol|h[1-6]|t[dhr]|table|hr|section)\b[^<>]{0,500}>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|font|img|su[bp]|code|small|tbody|thead|blockquote)\b[^<>]{0,2000}>")
_LINK = re.compile(r"(?<!\[)!?\[([^\[\]]{1,300})\]\([^()\s]{1,500}\)")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3})(?=\S)([^*_]{1,500})(?<=\S)\1(?!\w)")
_ROLLER = re.compile(r"`dice: ?(?:\[\[([^`\[\]]{1,200})\]\]|([^`|]{1,200}))[^`]{0,50}`")
_WIKILINK = re.compile(r"\[\[([^\[\]|#^]{0,200})(?:#?(\^[\w-]{1,60})|#([^\[\]|]{1,200}))?(?:\|[^\[\]]{0,200})?\]\]")


def from_html(text: str) -> str:
    if len(text) > 10 * MAX_TEXT:
        return text  # a text this long is refused later, so it is not worth processing
    return html.unescape(re.sub(r"&#[0-9]{9,}", "", _TAG.sub("", _BREAK.sub(" ", text))))


def from_markdown(text: str) -> str:
    if len(text) > 10 * MAX_TEXT:
        return text
    text = _ROLLER.sub(lambda found: f"[[{found[1] or found[2]}]]", text)
    text = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", _WIKILINK.sub(_reference, text)))
    return from_html(re.sub(r"\\([-\\`*_{}\[\]()#+.!|])", r"\1", text))


def _reference(link: re.Match[str]) -> str:
    """`[[Note^block]]` and `[[Note#Heading]]` point within a note."""
    note, block, heading = link.groups()
    return f"[[{block}|{note or block[1:]}]]" if block else f"[[{heading or note}]]"
