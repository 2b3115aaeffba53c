"""A file that was edited by hand is refused, or else opens, draws and plays."""

import json
from random import Random

import pytest

from tests.play.files import CAMPAIGN, EXPORTED_2, STORED_2, changed
from tests.play.screen import read
from tests.play.table import TOOLS, ask, importing

JUNK = [..., None, True, -1, 0, 1, 7, 99, 499, 1.5, "", "x", "7", "all", [], [7], {}, {"x": "y"}]
ROWS = {"characters": (1, 2), "retainers": (3, 4), "encounters": (6, 9)}  # The campaign's ids.
SHOWN = [{}, {"panel": "foe", "log": True}, {"panel": "party"}, {"panel": "reaction"}]


def paths(value, path=""):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield f"{path}{key}"
        yield from paths(value[key], f"{path}{key}.")


def opens(text, random):
    reply = ask([text], None, None, showing={"working": True, "more": True})
    if reply["slot"]:
        assert "kept untouched" in reply["parts"]["kept"]
        return False
    rows = [{"row": row, "editing": editing} for row in range(1, 7) for editing in (False, True)]
    ask([text], None, None, "retainers", {"row": 5})
    for showing in (random.choice(SHOWN), random.choice(rows)):
        controls = read(ask([text], None, None, showing=showing)["parts"]).controls
        action = random.choice([each.action for each in controls if each.tag == "button"])
        for each in (action, {"do": "next"}):
            assert ask([text], each, lambda sides: random.randint(1, sides))["slot"] == 0
    return True


def test_any_one_value_of_a_campaign_replaced():
    random, outcomes = Random(0), set()

    def roll(sides):
        return random.randint(1, sides)

    for path in paths(json.loads(CAMPAIGN)):
        if path.startswith("fight.") and not path.endswith(("character", "retainer")):
            continue
        text = changed(path, random.choice(JUNK), CAMPAIGN)
        outcomes.add(opened := opens(text, random))
        added = ask([CAMPAIGN], importing(text.encode(), add=True), None)
        assert bool(added["refusal"]) is not opened, path
        for tool in TOOLS[1:] if opened else ():
            showing = {"row": random.choice(ROWS[tool])}
            controls = read(ask([text], None, None, tool, showing)["parts"]).controls
            buttons = [each.action for each in controls if each.tag == "button"]
            action = random.choice(buttons) if buttons else None
            assert ask([text], action, roll, tool, showing)["slot"] == 0
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "text", [EXPORTED_2, changed("undo", ..., STORED_2)], ids=["exported", "stored"]
)
def test_any_one_value_replaced(text):
    random = Random(len(text))
    every = [path for path in paths(json.loads(text)) if not path.startswith("fight.log.")]
    if "attempt" in every:  # The rest is the same in both.
        every = [path for path in every if path.startswith("attempt")] * 4
    outcomes = {opens(changed(path, random.choice(JUNK), text), random) for path in every}
    assert outcomes == {True, False}
