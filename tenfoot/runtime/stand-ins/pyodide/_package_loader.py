"""What Pyodide asks of its installer at start, the paths as objects. Nothing is ever installed."""

from collections import UserString

SITE_PACKAGES = UserString("/lib/python3.13/site-packages")
DSO_DIR = UserString("/usr/lib")


def init_loaded_packages() -> None:
    pass
