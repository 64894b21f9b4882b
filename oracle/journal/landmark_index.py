"""Marking a turn as a landmark or a secret note when it is written. landmarks.py reads the marked turns."""

LANDMARK, SECRET_NOTE = 1, 2  # the values of the `landmark` column

# What to look for in a turn's JSON. Quotes within a text are escaped there, so no text can pass for one of these.
_MARKS = {
    LANDMARK: ('"table","scene",true', '"table","note",true', '["story","verdict"'),
    SECRET_NOTE: ('"gm","note",true',),
}
STANDS = "kind = 'play' AND undone = 0"

# Format 1 has no `landmark` column. Its bodies are not compressed, so SQL can look for the marks in them.
IN_PLAIN_BODY = {
    kind: "(" + " OR ".join(f"instr(body, '{mark}')" for mark in marks) + ")" for kind, marks in _MARKS.items()
}
INDEXES = [
    f"CREATE INDEX turns_landmarks ON turns (number) WHERE {STANDS} AND landmark = {LANDMARK}",
    f"CREATE INDEX turns_secret_notes ON turns (kind, undone, landmark) WHERE landmark = {SECRET_NOTE}",
]


def kind_of(body: str) -> int:
    return next((kind for kind, marks in _MARKS.items() if any(mark in body for mark in marks)), 0)
