"""What is kept between builds."""

import os

import pytest

from tenfoot.cache import KEPT_OF_A_KIND, cached


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TENFOOT_CACHE", str(tmp_path))


@pytest.mark.parametrize(
    "damage",
    [lambda whole: b"", lambda whole: whole[:-1], lambda whole: whole.replace(b"first", b"frost")],
    ids=["emptied", "cut short", "changed"],
)
def test_a_damaged_entry_is_made_again(tmp_path, damage):
    assert cached("used", "1.0", lambda: b"first") == b"first"
    assert cached("used", "1.0", lambda: b"second") == b"first"
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cached("used", "1.0", lambda: b"third") == b"third"
    assert cached("used", "1.0", lambda: b"fourth") == b"third"


def test_only_the_entries_longest_unused_are_pruned(tmp_path):
    (tmp_path / "used-cars.txt").write_text("not an entry")
    (tmp_path / "used-0.29.5-0123456789ab.json").write_text("from an earlier release")
    cached("pyodide", "1.0", lambda: b"another kind")
    for number in range(2 * KEPT_OF_A_KIND):
        for entry in tmp_path.iterdir():
            os.utime(entry, (0, entry.stat().st_mtime - 60))
        assert cached("used", "1.0", lambda number=number: b"made %d" % number) == b"made 0"
        cached("used", f"2.{number}", lambda: b"used once")
    assert len(list(tmp_path.glob("used-[0-9]*"))) == KEPT_OF_A_KIND
    assert not list(tmp_path.glob("*.json"))
    assert (tmp_path / "used-cars.txt").exists()
    assert cached("pyodide", "1.0", lambda: b"made again") == b"another kind"
