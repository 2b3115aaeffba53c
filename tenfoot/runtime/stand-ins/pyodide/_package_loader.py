"""What Pyodide asks of its installer at start, the paths as objects. Nothing is ever installed."""

from collections import UserString

# For the snapshot, as in `webloop.py`.
from pyodide_js import loadedPackages  # type: ignore[import-not-found]  # noqa: F401

SITE_PACKAGES = UserString("/lib/python3.13/site-packages")
DSO_DIR = UserString("/usr/lib")


def init_loaded_packages() -> None:
    pass
