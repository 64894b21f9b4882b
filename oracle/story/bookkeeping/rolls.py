"""`roll` and `odds`."""

from fractions import Fraction
from typing import Annotated, Any

from oracle.core.model import Text
from oracle.engine.command import Action, Arg, Faces, Query, Usage
from oracle.engine.turn import Turn
from oracle.notation import distribution, parse, report, roll
from oracle.notation.chart import chart, percent
from oracle.notation.odds import DEPTH

_Dice = Annotated[Text, Arg("Dice, such as 2d6+1 or 4d6kh3", "Des dés, comme 2d6+1 ou 4d6kh3", "formule", rest=True)]


class Roll(Action):
    usage = Usage(
        "roll", "lancer", "Roll any dice", "Lancer n'importe quels dés", aside=True, anywhere=True, players=True
    )
    expr: _Dice
    dice: Faces = []

    def run(self, t: Turn[Any]) -> None:
        result = roll(parse(self.expr), t.dice)
        key, args = report.sentence(result)
        if name := t.audience.partition(":")[2]:
            t.say("story.rolls.thrower", name=name)
        t.say(key, **args)
        t.fields.update(report.fields(result))


class Odds(Query):
    usage = Usage(
        "odds", "chances", "Chart the exact odds of a roll", "Tracer les chances exactes d'un jet", anywhere=True
    )
    expr: _Dice

    def run(self, t: Turn[Any]) -> None:
        expression = parse(self.expr)
        found = distribution(expression)
        mean = f"{float(found.mean()):.2f}".rstrip("0").rstrip(".").replace("-", "−")
        t.show("story.rolls.odds", dice=expression.text, mean=mean.replace(".", ",") if t.lang == "fr" else mean)
        t.show("story.rolls.chart", text="\n".join(chart(found, t.lang)))
        if found.tail:
            t.show("story.rolls.tail", chance=percent(found.tail, t.lang), depth=DEPTH)
        t.fields.update(
            expression=expression.text,
            distribution={str(total): _fraction(chance) for total, chance in found.chances().items()},
            tail=_fraction(found.tail),
            mean=_fraction(found.mean()),
        )


def _fraction(value: Fraction) -> str:
    return f"{value.numerator}/{value.denominator}"
