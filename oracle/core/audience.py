"""Who may see what: `gm`, `table`, or `character:<name>`."""

GM = "gm"
TABLE = "table"


def character(name: str) -> str:
    return f"character:{name}"


def sees(viewer: str, meant_for: str) -> bool:
    return viewer == GM or meant_for in (TABLE, viewer)
