"""Reading a dice expression. Text that has two possible meanings is refused, with a clear spelling for each."""

import re
import unicodedata
from functools import lru_cache

from oracle.core.errors import Refusal
from oracle.notation import limits
from oracle.notation.tree import ENDLESS, Expression, Group, Node, Operation, Pool, overlap, pools


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


# Each character is replaced by exactly one, so that error positions still match the typed text.
_PLAIN = str.maketrans("−–—‑‐×·÷’İıſ", "-----**/'Iis")
_SIGNS = {"+": "+", "plus": "+", "-": "−", "minus": "−", "moins": "−", "/": "÷"}
_SIGNS |= {"*": "×", "x": "×", "fois": "×", "times": "×", ">=": "≥", "<=": "≤", "==": "="}
_END = r"(?![^\W\d]|')"  # the end of a word, so that `2 dégâts` and `2 d'acide` are not read as dice
_COMPARE = r">=|<=|==|[≥≤<>=]"
_CONDITION = rf"\[ ?(?:{_COMPARE})? ?[0-9]+ ?\]|(?:{_COMPARE})?[0-9]+"
_SIDES = rf"[0-9]+|%|f(?:udge|ate)?(?:{_END}|(?=k[hl0-9]|d[hl]|cs))"

_PREFIX = _pattern(r"[/!](?:roll|r) |!(?=[0-9d])")
_DICE = _pattern(rf" ?([0-9]*)(?:dés?|d)(?:({_SIDES})|(?<=[0-9]d)(?:{_END}|(?=k)))")
# Only the first dice may be written with spaces: in `1d20+2 d4`, a sign is more likely missing.
_SPREAD_DICE = _pattern(
    rf"(?:([0-9]+) |(?=d)|([0-9]+)(?=d[éi]))(?:dés?|dice|die|des?(?= [0-9à])|d)"
    rf"(?:(?: à)? ?({_SIDES})(?: faces)?|(?<!^d){_END})"
)
_NUMBER = _pattern(r" ?([0-9]+)")
_ADD = _pattern(r" ?([-+]|(?:plus|minus|moins)(?= ?(?:[0-9(]|d[0-9%])))")
_MULTIPLY = _pattern(r" ?([*/]|(?:x|fois|times)(?= ?(?:[0-9(]|d[0-9%])))")
_COMPARISON = _pattern(rf" ?({_COMPARE})")
_UNARY = _pattern(r" ?([-+])")
_OPEN, _CLOSE = _pattern(r" ?\("), _pattern(r" ?\)")
_TAG = _pattern(r" ?\[([^\W\d][^\[\]0-9]*)\]")
_KEEP = _pattern(rf" ?(kh|kl|k|dh|dl|(?<! )d(?=[0-9]))([0-9]+|{_END})")
_EXPLODE = _pattern(rf" ?(!!|!)({_CONDITION})?|(e)({_CONDITION})")
_REROLL = _pattern(rf" ?(ro|rr|r)({_CONDITION})")
_COUNT = _pattern(rf" ?(?:cs|c)({_CONDITION})")
_TARGET = _pattern(rf" ?((?:{_COMPARE}) ?[0-9]++)(?!d)")
_MODIFIER = _pattern(r" ?[-+*/] ?[0-9]++(?!d)")
_LABEL = _pattern(r" ?#(.*)| (?:: ?)?([^\W\d].*|[(\"«“] ?[^\W\d].*)|: ?([^\W\d].*)")
_MECHANICS = _pattern(
    r"\b[0-9]*d[0-9%]|\b[0-9]+df?\b|(?:[+*/≥≤<>=]|\B-|\b(?:x|plus|minus|moins|fois|times)) ?[0-9]|-[0-9]+$"
    r"|^(?:[a-z]{1,2}[0-9]|(?:[a-z]|df|kh|kl|ro|rr|cs|plus|minus|moins)$)|^(?:mi|ma|min|max) ?[0-9]"
    r"|\b(?:drop|keep|reroll|garder|relancer) (?:the |les? )?(?:[0-9]|low|high|best|worst|meilleur|pire)"
)
_ADVANTAGE = _pattern(r"\b(?:(?:dis)?adv(?:antage)?|(?:d[ée]s)?avantage)\b|^dis$")


def parse(text: str) -> Expression:
    """Read an expression and its trailing label, or raise a Refusal that says where it went wrong."""
    if len(text) > limits.MAX_LENGTH:
        raise Refusal("notation.too_long", most=limits.MAX_LENGTH)
    return _parse(text)


@lru_cache(maxsize=512)
def _parse(text: str) -> Expression:
    typed = " ".join(unicodedata.normalize("NFC", text).split())
    if prefix := _PREFIX.match(typed):
        typed = typed[prefix.end() :]
    if not typed:
        raise Refusal("notation.no_expression")
    reader = _Reader(typed)
    root = reader.comparison(0)
    limits.check(root)
    return Expression(typed[: reader.at], reader.label(root), root)


class _Reader:
    """Recursive descent: comparison, sum, product, atom."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.plain = typed.translate(_PLAIN)
        self.at = 0
        self.summed = False  # true once a term other than a count of successes has been read

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.plain, self.at):
            self.at = found.end()
        return found

    def stuck(self) -> Refusal:
        if rest := self.typed[self.at :].strip():
            return Refusal("notation.unreadable_dice", rest=rest[:40])
        return Refusal("notation.unfinished_dice", text=self.typed[-40:])

    def comparison(self, depth: int) -> Node:
        node = self.sum(depth)
        if found := self.take(_COMPARISON):
            return Operation(_sign(found), node, self.sum(depth))
        return node

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while found := self.take(_ADD):
            node = Operation(_sign(found), node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.signed(depth)
        while found := self.take(_MULTIPLY):
            node = Operation(_sign(found), node, self.signed(depth))
        return node

    def signed(self, depth: int) -> Node:
        before = self.plain[: self.at]
        found = _UNARY.match(self.plain, self.at)
        if found and before.endswith(found[1]):
            raise self.stuck()
        self.take(_UNARY)
        node = self.atom(depth)
        self.take(_TAG)
        return Group(node, negative=True, bracketed=False) if found and found[1] == "-" else node

    def atom(self, depth: int) -> Node:
        if self.take(_OPEN):
            if depth >= limits.MAX_NESTING:
                raise Refusal("notation.too_deep", most=limits.MAX_NESTING)
            self.summed = False
            inner = self.comparison(depth + 1)
            if not self.take(_CLOSE):
                raise self.stuck()
            self.summed = True
            return Group(inner)
        start = self.at
        if start == 0 and (found := self.take(_SPREAD_DICE)):
            return self.modified(_pool(found[1] or found[2], found[3]), start)
        if found := self.take(_DICE):
            return self.modified(_pool(found[1], found[2]), start)
        if found := self.take(_NUMBER):
            self.summed = True
            return int(found[1])
        raise self.stuck()

    def modified(self, pool: Pool, start: int) -> Pool:
        while pool.digits == 1 and (changed := self.modifier(pool, start)):
            pool = changed
        limits.check_pool(pool, self.since(start))
        self.summed |= pool.success is None
        return pool

    def modifier(self, pool: Pool, start: int) -> Pool | None:
        """The pool with its next modifier, if one follows. Each kind may be given once."""
        dice = self.since(start)
        if pool.keep is None and (found := self.take(_KEEP)):
            kind, number = found[1].lower(), int(found[2] or 1)
            keep = number if kind[0] == "k" else pool.number - number
            return pool._replace(keep=keep, lowest=kind in ("kl", "dh"), compound=pool.explode is not None)
        if pool.success is None and (found := self.take(_COUNT)):
            return pool._replace(success=_faces(found[1]))
        if pool.success is None and (found := self.take(_TARGET)):
            return self.targeted(pool, dice, found)
        if pool.fudge:
            return None
        if pool.explode is None and (found := self.take(_EXPLODE)):
            if found[2] and found[2][0] in "<>≥≤":
                raise Refusal("notation.ambiguous_explosion", dice=dice, test=found[2])
            faces = _faces(found[2] or found[4] or str(pool.sides))
            return pool._replace(explode=faces, compound=found[1] == "!!")
        if pool.reroll is None and (found := self.take(_REROLL)):
            if found[1].lower() == "r":
                raise Refusal("notation.ambiguous_reroll", dice=dice, test=found[2])
            return pool._replace(reroll=_faces(found[2]), insist=found[1].lower() == "rr")
        return None

    def targeted(self, pool: Pool, dice: str, found: re.Match[str]) -> Pool:
        """Read a target number.

        `5d6>=5` counts dice, but `2d6>=7` and `3+d20>=15` may mean the total, and are refused.
        """
        success = _faces(found[1])
        reach = range(1, ENDLESS) if pool.compound else pool.faces
        idle = len(overlap(success, reach)) in (0, len(reach))
        several = (pool.keep or pool.number) > 1 or pool.explode
        if self.summed or _MODIFIER.match(self.plain, self.at) or (several and (idle or pool.fudge)):
            whole = self.typed[: found.start()]
            raise Refusal("notation.ambiguous_target", whole=whole, dice=dice, test=found[1].replace(" ", ""))
        return pool._replace(success=success)

    def since(self, start: int) -> str:
        return self.typed[start : self.at].strip()

    def label(self, root: Node) -> str:
        if self.at == len(self.plain):
            return ""
        found = _LABEL.fullmatch(self.plain, self.at)
        if not found:
            raise self.stuck()
        label = self.typed[found.start(found.lastindex or 0) :].strip()
        if found[1] is None:
            if _MECHANICS.search(found[2] or found[3]):
                raise self.stuck()
            if _ADVANTAGE.search(label) and not any(pool.keep for pool in pools(root)):
                raise Refusal("notation.ambiguous_advantage", label=label[:40])
        return label


def _sign(found: re.Match[str]) -> str:
    return _SIGNS.get(found[1].lower(), found[1])


def _pool(number: str | None, sides: str | None) -> Pool:
    count = int(number or 1)
    if sides in ("66", "666"):
        return Pool(count, 6, digits=len(sides))
    if sides and sides[0] in "fF":
        return Pool(count, 3, fudge=True)
    return Pool(count, 100 if sides == "%" else int(sides or 6))


def _faces(condition: str) -> range:
    plain = condition.strip("[]").replace(" ", "")
    sign = plain.rstrip("0123456789")
    value = min(int(plain[len(sign) :]), limits.MAX_TOTAL)
    return {
        "≥": range(value, ENDLESS),
        ">": range(value + 1, ENDLESS),
        "≤": range(-1, value + 1),
        "<": range(-1, value),
    }.get(_SIGNS.get(sign, sign), range(value, value + 1))
