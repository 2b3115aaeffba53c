"""Puts a finished build in its folder without harming anything else there."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tenfoot.errors import BuildError

MARKER = ".tenfoot"  # Lists the files that the build wrote: the only ones the next may remove.
_STAGING = ".tenfoot-"


def _files(folder: Path) -> list[str]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(path.as_posix() for path in paths)


def _ours(folder: Path) -> set[str]:
    marker = folder / MARKER
    return set(marker.read_text(encoding="utf-8").splitlines()) if marker.is_file() else set()


def _visible(folder: Path) -> set[str]:
    return {name for name in _files(folder) if not name.startswith(".")}


def _write_marker(folder: Path, names: set[str]) -> None:
    (folder / MARKER).write_bytes("".join(f"{name}\n" for name in sorted(names)).encode())


def mark(site: Path) -> None:
    _write_marker(site, _visible(site))


def _left_by_killed_builds(target: Path) -> set[Path]:
    return {path for path in target.glob(f"{_STAGING}????????") if path.is_dir()}


def check(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise BuildError(f"{target} is a file: name a new or empty folder.")
    if set(target.glob("*")) - _left_by_killed_builds(target) and not (target / MARKER).is_file():
        raise BuildError(f"{target} holds files that Tenfoot did not make: name an empty folder.")


def check_before_emptying(site: Path) -> None:
    """Plain `mkdocs build` deletes all that is visible in its folder."""
    if foreign := _visible(site) - _ours(site):
        raise BuildError(f"{site} holds files that Tenfoot did not make, such as {min(foreign)}.")


def publish(built: Path, target: Path) -> None:
    """Copy `built` into `target`, once sure that nothing is in the way."""
    before, new = _ours(target), _visible(built)
    for name in sorted(new):
        path = target / name
        taken = path.is_dir() or (path.exists() and name not in before)
        if taken or any((target / parent).is_file() for parent in Path(name).parents):
            raise BuildError(f"Something that Tenfoot did not make is in the way of {path}.")
    target.mkdir(parents=True, exist_ok=True)
    for leftover in _left_by_killed_builds(target):
        shutil.rmtree(leftover)
    # On the target's own disk first, so that a full one stops this before anything is replaced.
    with TemporaryDirectory(prefix=_STAGING, dir=target) as staged:
        for name in new:
            Path(staged, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(built / name, Path(staged, name))
        _write_marker(target, before | new)  # So that the next build can tidy up after a crash.
        for name in sorted(new, key=lambda name: name == "sw.js"):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            Path(staged, name).replace(target / name)
    for name in (before & _visible(target)) - new:
        (target / name).unlink()
        with suppress(OSError):  # A folder goes only once it is empty.
            for parent in Path(name).parents[:-1]:
                (target / parent).rmdir()
    _write_marker(target, new)
