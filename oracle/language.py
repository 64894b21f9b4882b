"""The user's language, for when no campaign sets one."""

import os

from oracle.core.text import Lang


def user_language() -> Lang:
    for variable in ("ORACLE_RPG_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if chosen := os.environ.get(variable):
            return "fr" if chosen.lower().startswith("fr") else "en"
    import locale

    return "fr" if (locale.getlocale()[0] or "").lower().startswith("fr") else "en"
