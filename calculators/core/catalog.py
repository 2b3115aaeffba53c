"""Finds calculators by id: `odnd.to-hit` lives in `odnd/to_hit.py`, and loads on first use.

Forecasts need the tracker, which no rule set may import: `odnd.forecast` is in `forecast/odnd.py`.
"""

import re
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, TypeVar

from calculators.core.answers import Result
from calculators.core.errors import InputError
from calculators.core.inputs import Inputs
from calculators.core.sources import RULE_SETS
from calculators.core.starts import starts
from calculators.core.words import listed, quoted

Given = TypeVar("Given", bound=Inputs)


class Calculator(NamedTuple):
    id: str
    title: str
    page: str
    inputs: type[Inputs]
    rule: Callable[[Any], Result]
    starts: Mapping[str, str]  # Where house rules have its form start.
    borrows: tuple[str, ...]  # House-rule keys of other sections, or how they begin.

    @property
    def rule_set(self) -> str:
        return RULE_SETS[self.id.partition(".")[0]]

    @property
    def is_forecast(self) -> bool:
        return self.id.endswith(".forecast")

    def run(self, raw: Mapping[str, object]) -> Result:
        return self.rule(self.inputs(raw))


_loaded: dict[str, Calculator] = {}


def calculator(
    title: str, page: str, inputs: type[Given], borrows: tuple[str, ...] = ()
) -> Callable[[Callable[[Given], Result]], Callable[[Given], Result]]:
    """Declare a file's calculator. Its id is the file's folder and name."""

    def declare(rule: Callable[[Given], Result]) -> Callable[[Given], Result]:
        folder, name = rule.__module__.replace("_", "-").split(".")[1:]
        id = f"{name}.{folder}" if folder == "forecast" else f"{folder}.{name}"
        own = {} if folder == "forecast" else starts(id, inputs)  # A forecast's are no house rules.
        _loaded[id] = Calculator(id, title, page, inputs, rule, own, borrows)
        return rule

    return declare


def find(id: object) -> Calculator:
    name = id if isinstance(id, str) else ""
    if name not in _loaded and re.fullmatch(rf"({'|'.join(RULE_SETS)})\.[a-z0-9-]{{1,40}}", name):
        rule_set, file = name.replace("-", "_").split(".")
        folder, file = (file, rule_set) if file == "forecast" else (rule_set, file)
        if find_spec(f"calculators.{folder}") and find_spec(f"calculators.{folder}.{file}"):
            import_module(f"calculators.{folder}.{file}")
    if name not in _loaded:
        known = listed((each.id for each in every_calculator()), "or")
        raise InputError(f"There is no calculator {quoted(str(id))}. Use {known}.")
    return _loaded[name]


def every_calculator() -> list[Calculator]:
    from pkgutil import iter_modules  # No page needs it to start.

    for package in (f"calculators.{folder}" for folder in (*RULE_SETS, "forecast")):
        if find_spec(package):  # A phone has the forecasts only once it has asked for one.
            for module in iter_modules(import_module(package).__path__):
                import_module(f"{package}.{module.name}")
    return [_loaded[id] for id in sorted(_loaded)]
