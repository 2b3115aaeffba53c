"""Any taps at all, fresh or stale, mixed with undo, reloads, exports and imports."""

import json
from copy import deepcopy
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from calculators.core.errors import InputError
from calculators.play import saving
from calculators.play.act import HANDLERS
from calculators.play.actions import apply
from tests.play.files import EXPORTED, REFUSED, STORED, changed
from tests.play.screen import Screen
from tests.play.table import Table, ask, importing

TOOLS = ("tracker", "retainers")
TYPED = ["", *"0123456", "10", "00", "18", "25", "999", "-3", "4+1", "3 4 5 6", "<b>", "９" * 201]
IN_PLAY = {
    *("mark", "fire", "burn", "cast", "hurt", "damage", "initiative"),
    *("shoot", "move", "begin-spell", "jump", "segment-die", "hold"),
}
SEEDS = st.integers(0, 2**32)


def dice(seed):
    random = Random(seed)
    return lambda sides: random.randint(1, sides)


def pick(controls, random):
    """Each kind of action is as likely as any other, however many controls send it."""
    kind = random.choice(sorted({action["do"] for action, _ in controls}))
    action, choices = random.choice([each for each in controls if each[0]["do"] == kind])
    return action if choices is None else {**action, "value": random.choice(choices or TYPED)}


class Referee(RuleBasedStateMachine):
    def __init__(self, sequence, done):
        super().__init__()
        self.sequence, self.done = sequence, done
        self.turns = count()
        self.earlier = []  # The state before each step that can still be undone.
        self.seen = {}  # Every control that was ever on the screen.

    @initialize(seed=SEEDS)
    def sit_down(self, seed):
        table = Table(self.sequence, slots=[EXPORTED if self.sequence == "swords" else STORED])
        self.slots = [changed("undo", [], table.slots[0])]
        self.state = table.state
        self.send(None, seed)

    def random(self, seed):
        """Hypothesis likes to repeat a seed, which should not repeat the taps."""
        return Random(f"{seed} {next(self.turns)}")

    def send(self, action, seed):
        """Whatever must hold after any request is checked here."""
        before, random = self.state, Random(seed)
        rows = [*before["fight"]["combatants"], *before["roster"]["retainers"], {"id": ""}]
        opened = str(random.choice(rows)["id"])
        reply = ask(self.slots, action, dice(seed), "tracker", opened)
        assert reply["slot"] == 0
        assert reply["save"] is None or not reply["refusal"]
        if reply["save"] is not None:
            self.slots = [reply["save"]]
            self.state, history = saving.load(reply["save"])
            self.done.add(action["do"])
            if action["do"] == "undo":
                assert self.state == self.earlier.pop()
            elif self.state != before:
                self.earlier.append(before)
            assert len(history) == len(self.earlier) <= 100
            assert len(json.dumps(history)) <= 200_000
        if action and action["do"] in HANDLERS:
            self.check_apply(before, action, seed, reply["refusal"])
        # The space makes it a text that Python has not just written, as after a reload.
        reloaded = [self.slots[0] + " "]
        drawn = {tool: ask(reloaded, None, None, tool, opened)["parts"] for tool in TOOLS}
        assert drawn["tracker"] == reply["parts"]
        self.controls = {tool: Screen(drawn[tool]).controls for tool in TOOLS}
        for tool in TOOLS:
            self.seen |= {repr(each): each for each in self.controls[tool]}
        return reply

    def check_apply(self, before, action, seed, refusal):
        given = deepcopy(before)
        try:
            outcome = apply(given, action, dice(seed))
        except InputError as error:
            outcome = str(error)
        assert outcome == (refusal or self.state)
        assert given == before

    @rule(seed=SEEDS, tool=st.sampled_from(("tracker", "tracker", "retainers")))
    def tap_what_is_shown(self, seed, tool):
        random = self.random(seed)
        for _ in range(3):
            action = pick(self.controls[tool], random)
            refusal = self.send(action, random.getrandbits(32))["refusal"]
            if "no longer" in refusal:  # Only choosing a menu's own heading may be in vain.
                assert action["value"] == ""

    @rule(seed=SEEDS)
    def play_on(self, seed):
        """Next, and then something that the sequence itself offers at that step."""
        random = self.random(seed)
        for _ in range(4):
            refusal = self.send({"do": "next"}, random.getrandbits(32))["refusal"]
            assert not refusal or not self.state["fight"]["combatants"]
            if own := [each for each in self.controls["tracker"] if each[0]["do"] in IN_PLAY]:
                self.send(pick(own, random), random.getrandbits(32))

    @rule(seed=SEEDS)
    def tap_something_stale(self, seed):
        self.send(pick(list(self.seen.values()), self.random(seed)), seed)

    @rule(
        kind=st.sampled_from(("add", "hire")),
        name=st.text(max_size=6) | st.sampled_from(("Orc x3", "Rat ×501", "Ogre")),
        side=st.sampled_from(("party", "foe")),
        seed=SEEDS,
    )
    def add(self, kind, name, side, seed):
        self.send({"do": kind, "name": name, "side": side}, seed)

    @rule(steps=st.integers(1, 3))
    def undo(self, steps):
        for _ in range(steps):
            possible = bool(self.earlier)
            assert bool(self.send({"do": "undo"}, 0)["refusal"]) is not possible

    @rule(encoding=st.sampled_from(("utf-8", "utf-8-sig", "utf-16")))
    def export_to_another_phone(self, encoding):
        text, other = self.send({"do": "export"}, 0)["download"]["text"], Table()
        assert not other.send(importing(text.encode(encoding)))
        assert other.state == self.state

    @rule(text=st.sampled_from((EXPORTED, STORED)))
    def import_and_think_again(self, text):
        before = self.state
        assert not self.send(importing(text.encode()), 0)["refusal"]
        if self.state != before:
            self.undo(1)

    @rule(name=st.sampled_from(("cut short", "newer", "an id twice")))
    def import_a_bad_file(self, name):
        assert self.send(importing(REFUSED[name][0]), 0)["refusal"]


@pytest.mark.parametrize("sequence", ["odnd", "swords", "adnd-group", "adnd-individual"])
def test_any_actions(sequence):
    done = set()
    run_state_machine_as_test(
        lambda: Referee(sequence, done),
        settings=settings(
            derandomize=True,
            deadline=None,
            database=None,
            max_examples=5,
            stateful_step_count=16,
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert done >= {"next", "undo"}
