"""Exact, explained answers for three sets of old-school combat rules.

The names in `__all__` are the whole public interface. Every subpackage is private.
"""

from collections.abc import Mapping as _Mapping

from calculators.core.answers import Answer
from calculators.core.catalog import find as _find
from calculators.core.errors import InputError

__all__ = ["Answer", "InputError", "calculate"]


def calculate(id: str, inputs: _Mapping[str, object] | None = None) -> Answer:
    """Answer one calculator, such as `calculate("adnd.to-hit", {"thac0": 20, "ac": "5"})`.

    An input is text, an int, a bool or a list. Left out or blank, it takes its default.
    Anything that cannot be read raises `InputError`.
    """
    return _find(id).run({} if inputs is None else inputs).answer()
