"""What is done before a snapshot is taken, so that no visit after it has to."""

from importlib import import_module
from pkgutil import walk_packages

import calculators


def warm_up() -> None:
    """Import every module, of every archive that is mounted."""
    for module in walk_packages(calculators.__path__, "calculators."):
        import_module(module.name)
