"""The two transcripts in examples/. `python -m tests.story.transcripts` plays them afresh and rewrites them."""

import os
import tempfile

from oracle import Session
from oracle.core.lines import line
from tests.story.players import deduce
from tests.support import EXAMPLES

STORIES = {
    "adventure-en": {"name": "Cable Street", "universe": "noir", "lang": "en", "seed": "9"},
    "aventure-fr": {"name": "Basses eaux", "universe": "horror", "lang": "fr", "seed": "2"},
}
HEADINGS = {
    "en": "Played offline, with no model: `oracle play examples/{name}.play`. The narration is in italics.",
    "fr": "Partie jouée hors ligne, sans modèle : `oracle play examples/{name}.play`. La narration est en italique.",
}


def render(name, lines):
    """Play the lines, and give what the player saw as Markdown, with the last result."""
    story, session = STORIES[name], Session(offline=True)
    blocks = [f"# {story['name']}", HEADINGS[story["lang"]].format(name=name)]
    session.play(lines[0])
    for typed in lines[1:]:
        result = session.play(typed)
        said = [
            f"**{each.text}**" if each.tag == "scene" else each.text for each in result.events if each.tag != "option"
        ]
        options = [each.text.strip() for each in result.events if each.tag == "option"]
        prose = f"*{result.narration.text}*" if result.narration else ""
        blocks += [f"`> {typed}`", "\\\n".join(said), prose, "\\\n".join(options).replace(")\\\n", ")\n")]
    session.close()
    return "\n\n".join(filter(None, blocks)) + "\n", result


def improvise(story):
    """The lines of a player who takes the first suggestion, but thinks before accusing."""
    session, read = Session(offline=True), []
    lines = [line("new", story["name"], **{key: story[key] for key in ("universe", "lang", "seed")})]
    result = session.play(lines[0])
    while "ending" not in result.fields:
        move = result.next[0]
        if move.startswith("case accuse"):
            move = line("case accuse", *deduce("\n".join(read), story["universe"], story["lang"]))
        lines.append(session.grammar.translate(move, story["lang"]))
        result = session.play(lines[-1])
        read += result.lines
    session.close()
    return lines


def apart(work, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ORACLE_RPG_DIR"] = folder
        return work(*arguments)


if __name__ == "__main__":
    for name, story in STORIES.items():
        lines = apart(improvise, story)
        (EXAMPLES / f"{name}.play").write_text("\n".join(lines) + "\n", encoding="utf-8")
        (EXAMPLES / f"{name}.md").write_text(apart(render, name, lines)[0], encoding="utf-8")
