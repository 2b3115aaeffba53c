"""A referee's table: plays through the page's own way in, with scripted dice. Needs no pytest."""

import json
from binascii import b2a_base64

from calculators.play import saving
from calculators.play.rounds import current_step
from calculators.play.state import new_state
from calculators.play.steps import Button, Keypad, Menu
from calculators.view.bridge import reply


def ask(slots, action, roll, tool="tracker", opened=""):
    request = {"tool": tool, "slots": slots, "action": action, "opened": opened, "root": "/"}
    return json.loads(reply(json.dumps(request), roll))


def importing(content):
    return {"do": "import", "size": len(content), "content": b2a_base64(content).decode()}


def label(control):
    return control.label or control.options[""]


class Table:
    def __init__(self, sequence="odnd", party=(), foes=(), slots=(), tool="tracker"):
        self.slots, self.tool, self._state = list(slots), tool, None
        self.send(None)
        if sequence != "odnd":
            self.do("sequence", value=sequence)
        for side, names in (("party", party), ("foe", foes)):
            for name in names:
                self.do("add", name=name, side=side)

    def send(self, action, dice=()):
        """Every scripted die must be rolled, and no other."""
        left = list(dice)

        def roll(sides):
            assert left, f"{action} rolled a d{sides} too many"
            assert left[0] <= sides, f"a d{sides} cannot show {left[0]}"
            return left.pop(0)

        self.reply = ask(self.slots, action, roll, self.tool)
        assert not left, f"{action} did not roll {left}"
        if self.reply["save"] is not None:
            slot = self.reply["slot"]
            self.slots[slot : slot + 1], self._state = [self.reply["save"]], None
        return self.reply["refusal"]

    def _action(self, kind, who, more):
        return {"do": kind, **({"id": self.find(who)["id"]} if who else {}), **more}

    def do(self, kind, who=None, /, dice=(), **more):
        refusal = self.send(self._action(kind, who, more), dice)
        assert not refusal, refusal

    def refused(self, kind, who=None, /, **more):
        before = list(self.slots)
        refusal = self.send(self._action(kind, who, more))
        assert refusal, f"{kind} was accepted"
        assert self.slots == before
        return refusal

    def next(self, *dice):
        self.do("next", dice=dice)

    def skip(self, steps):
        for _ in range(steps):
            self.next()

    def tap(self, who, wanted, value=None):
        """Uses a control that is on offer: a combatant's, or (with None) the step's own."""
        controls = self.cue(who).controls if who else [*self.step.controls, *self.step.jumps]
        found = [each for each in controls if label(each) == wanted]
        assert found, f"no {wanted} among {list(map(label, controls))}"
        control = found[0]
        if isinstance(control, Menu):
            value = {text: key for key, text in control.options.items()}[value]
        if isinstance(control, Keypad):
            assert 1 <= value <= control.sides
        more = {} if isinstance(control, Button) else {"value": value}
        refusal = self.send({**control.action, **more})
        assert not refusal, refusal

    def exported(self):
        self.do("export")
        return self.reply["download"]["text"]

    @property
    def state(self):
        if self._state is None:
            stored = self.slots[self.reply["slot"] :]
            self._state = saving.load(stored[0]).state if stored else new_state()
        return self._state

    @property
    def step(self):
        return current_step(self.state["fight"])

    @property
    def where(self):
        return self.state["fight"]["round"], self.step.title

    @property
    def lines(self):
        return [f"{head}: {text}" for head, text in self.step.lines]

    @property
    def acting(self):
        cues, everyone = self.step.cues, self.state["fight"]["combatants"]
        return [each["name"] for each in everyone if each["id"] in cues and cues[each["id"]].acts]

    def find(self, name):
        """On the roster's page a retainer, and otherwise a combatant."""
        fight, roster = self.state["fight"], self.state["roster"]
        among = roster["retainers"] if self.tool == "retainers" else fight["combatants"]
        return next(each for each in among if each["name"] == name)

    def cue(self, name):
        return self.step.cues[self.find(name)["id"]]

    def says(self, name):
        return self.cue(name).text

    def may(self, name):
        return [label(each) for each in self.cue(name).controls]

    def pressed(self, name):
        return [each.label for each in self.cue(name).controls if getattr(each, "on", None)]

    def each(self, name, key):
        return [creature[key] for creature in self.find(name)["creatures"]]
