"""Puts a finished build in its folder without harming anything else there."""

from contextlib import suppress
from pathlib import Path

from tenfoot.errors import BuildError

MARKER = ".tenfoot"  # Lists the files that the build wrote: the only ones the next may remove.


def _files(folder: Path) -> list[str]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(path.as_posix() for path in paths)


def mark(site: Path) -> None:
    written = (name for name in _files(site) if not name.startswith("."))
    (site / MARKER).write_bytes("".join(f"{name}\n" for name in written).encode())


def check(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise BuildError(f"{target} is a file: name a new or empty folder.")
    if target.exists() and any(target.iterdir()) and not (target / MARKER).is_file():
        raise BuildError(f"{target} holds files that Tenfoot did not make: name an empty folder.")


def publish(built: Path, target: Path) -> None:
    """Move `built` into `target`, on the same disk. The service worker goes last."""
    marker = target / MARKER
    before = set(marker.read_text(encoding="utf-8").splitlines()) if marker.exists() else set()
    new = sorted(_files(built), key=lambda name: name == "sw.js")
    for name in new:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (built / name).replace(target / name)
    for name in before.intersection(_files(target)).difference(new):
        (target / name).unlink()
        with suppress(OSError):  # A folder goes only once it is empty.
            for parent in Path(name).parents[:-1]:
                (target / parent).rmdir()
