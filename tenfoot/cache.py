"""Downloads and compiled Python, kept between builds."""

import hashlib
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path


def digest(files: Mapping[str, bytes]) -> str:
    """A short name that changes whenever any of the files does."""
    summary = hashlib.sha256()
    for name, content in sorted(files.items()):
        summary.update(name.encode() + b"\0" + hashlib.sha256(content).digest())
    return summary.hexdigest()[:12]


def location(name: str) -> Path:
    return Path(os.environ.get("TENFOOT_CACHE") or user_cache_path("tenfoot")) / name


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """An entry appears whole or not at all, even when two builds race."""
    path = location(name)
    if not path.exists():
        content = make()
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            partial = Path(folder, name)
            partial.write_bytes(content)
            partial.replace(path)
    return path.read_bytes()
