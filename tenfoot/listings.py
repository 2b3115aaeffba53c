"""Lists made from the calculators' declarations, so that a new one appears in them unasked."""

from typing import Any

from calculators.core.catalog import Calculator, every_calculator
from calculators.core.fields import Field, Flag
from calculators.core.words import listed
from calculators.view.html import Html, tag


def _anchor(calculator: Calculator) -> str:
    """The id of its form, and of its section in the reference."""
    return calculator.id.replace(".", "-")


def launcher(rule_set: str, root: str) -> Html:
    """Attacks come first, as the roll most often made; the rest go by name."""
    found = [each for each in every_calculator() if each.id.startswith(f"{rule_set}.")]
    found.sort(key=lambda each: (not each.id.endswith(".to-hit"), each.title))
    links = (tag("a", each.title, href=f"{root}{each.page}#{_anchor(each)}") for each in found)
    return tag("div.tiles", links)


def _input_row(field: Field[Any]) -> str:
    accepts = "a flag" if isinstance(field, Flag) else field.accepts
    if when := field.when:
        word = "Unless" if when.unless else "Only when"
        accepts += f". {word} `{when.name}` is {listed(when.values, 'or') or 'blank'}"
    default = f" Default: `{field.default}`." if field.default else ""
    default = " Default: a sample." if field.has_lines else default
    return f"| `{field.name}` | {field.label}: {accepts}.{default} |"


def reference() -> str:
    """Markdown: a section for each calculator."""
    lines = []
    for each in every_calculator():
        values = ", ".join(f"`{name}`" for name in each.run({}).values)
        lines += [
            f'### <a id="{_anchor(each)}"></a>`{each.id}`\n',
            f"{each.rule_set}: {each.title}, on `{each.page}`. Values: {values}.\n",
            "| Input | Accepts |\n|---|---|",
            *map(_input_row, each.inputs.fields.values()),
            "",
        ]
    return "\n".join(lines)
