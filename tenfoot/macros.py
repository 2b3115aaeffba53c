"""What a page may write between `{{` and `}}`: figures, tables and calculators from Python."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from jinja2 import Environment, StrictUndefined

from calculators import calculate
from calculators.core import words
from calculators.core.answers import Link
from calculators.core.catalog import find
from calculators.core.sources import RULE_SETS
from calculators.core.tables import Table
from calculators.view import forms, links, tables
from calculators.view.html import Html, tag
from calculators.view.tools.bridge import shell
from tenfoot import listings
from tenfoot.examples import ROUNDS, drawing, who_may_act

ROOT = "@root/"  # Stands for the way up to the top of the site, which only the page knows.


class _Package:
    """Makes `odnd.parry.PENALTY` import the module that it names."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getitem__(self, module: str) -> object:
        try:
            return import_module(f"calculators.{self._name}.{module}")
        except (AttributeError, LookupError, TypeError) as error:
            # Jinja would take these to mean that there is no such name, and hide them.
            raise ImportError(f"{self._name}/{module}.py has a mistake: {error}") from error


def _try_it(label: str, id: str, /, **inputs: object) -> Html:
    calculate(id, inputs)  # A link with a bad input fails the build.
    return tag("a", label, href=ROOT + links.address(Link(label, id, inputs)))


def _side_by_side(*shown: Table[Any]) -> Html:
    return tag("div.tables", map(tables.table, shown))


def environment(keep: Callable[[str], str]) -> Environment:
    """`keep` sets finished HTML aside, so that Markdown leaves it alone."""

    def finalize(value: object) -> object:
        if isinstance(value, Html):
            return keep(value)
        return words.number(value) if isinstance(value, int) else value

    jinja = Environment(
        undefined=StrictUndefined,
        finalize=finalize,
        comment_start_string="{##",  # Markdown has `{#` for anchors.
        comment_end_string="##}",
        trim_blocks=True,
    )
    jinja.filters.update(
        signed=words.signed, percent=words.percent, decimal=words.decimal, listed=words.listed
    )
    jinja.globals.update(
        {name: _Package(name) for name in (*RULE_SETS, "core", "play", "stats", "forecast")},
        calculator=lambda id: forms.form(find(id), ROOT),
        answer=lambda id, /, **inputs: calculate(id, inputs).values,
        try_it=_try_it,
        table=tables.table,
        tables=_side_by_side,
        matrix=tables.matrix,
        timeline=tables.timeline,
        worked_round=lambda sequence: drawing.draw(ROUNDS[sequence]()),
        who_may_act=who_may_act.grids,
        badge=lambda text: tag("span.badge", text),
        span=words.span,
        tool=shell,
        launcher=lambda rule_set: listings.launcher(rule_set, ROOT),
        reference=listings.reference,
    )
    return jinja
