"""A referee's table: plays through the page's own way in, with scripted dice. Needs no pytest."""

import json
import re
from binascii import b2a_base64

from calculators.play.engine import MOVES, new_state
from calculators.play.storage import format, session
from calculators.view.bridge import reply
from calculators.view.tools.bridge import shell
from tests.play.screen import read

SEQUENCES = ("odnd", "swords", "adnd-group", "adnd-individual")
TOOLS = ("tracker", "retainers", "characters", "encounters")


def ask(slots, action, roll, tool="tracker", showing=()):
    request = {
        "tool": tool,
        "slots": slots,
        "action": action,
        "showing": dict(showing),
        "root": "/",
    }
    return json.loads(reply(json.dumps(request), roll))


def importing(content, add=False):
    action = {"do": "import", "size": len(content), "content": b2a_base64(content).decode()}
    return action | {"add": True} if add else action


def adding(tool, text, **more):
    """What the tool's Name field sends."""
    sends = re.search(r'<form[^>]* data-action="([^"]*)"', shell(tool))[1]
    return json.loads(sends.replace("&quot;", '"')) | {"name": text, **more}


def _name_and_place(who):
    """ "Orc #2" is the second of the orcs."""
    name, _, number = who.partition(" #")
    return name, int(number) - 1 if number else None


class Table:
    """`tap` and `aim` use only what is on the screen. `do` sends an action, for setting a scene."""

    def __init__(self, sequence="odnd", party=(), foes=(), slots=(), tool="tracker"):
        self.slots, self.tool, self.showing, self.taps = list(slots), tool, {}, 0
        self._state = None
        self.send(None)
        if sequence != "odnd":
            self.do("sequence", value=sequence)
        for side, names in (("party", party), ("foe", foes)):
            for name in names:
                self.do("add", name=name, side=side)

    def send(self, action, dice=()):
        """Every scripted die must be rolled, and no other. A pair is (sides, face)."""
        left = list(dice)

        def roll(sides):
            assert left, f"{action} rolled a d{sides} too many"
            die = left.pop(0)
            wanted, face = die if isinstance(die, tuple) else (sides, die)
            assert face <= sides == wanted, f"{action} rolled a d{sides} for {die}"
            return face

        refusal = self.send_rolling(action, roll)
        assert not left, f"{action} did not roll {left}: {refusal}"
        return refusal

    def send_rolling(self, action, roll):
        self.reply, self._page = ask(self.slots, action, roll, self.tool, self.showing), None
        self.showing = self.reply["showing"]
        if self.reply["save"] is not None:
            slot = self.reply["slot"]
            self.slots[slot : slot + 1], self._state = [self.reply["save"]], None
        return self.reply["refusal"]

    def _action(self, kind, who, more):
        name, place = _name_and_place(who or "")
        about = {"id": self.find(name).id} if who else {}
        return {"do": kind, **about, **({} if place is None else {"place": place}), **more}

    def do(self, kind, who=None, /, dice=(), **more):
        refusal = self.send(self._action(kind, who, more), dice)
        assert not refusal, refusal

    def refused(self, kind, who=None, /, **more):
        before = list(self.slots)
        refusal = self.send(self._action(kind, who, more))
        assert refusal, f"{kind} was accepted"
        assert self.slots == before
        return refusal

    def sheet(self, who, hp=None, level=None, **figures):
        """`level` is a class and level, and `hp` is full hit points."""
        for field, value in (figures | ({"class": level} if level else {})).items():
            self.do("sheet", who, field=field, value=str(value))
        if hp:
            self.do("full-hp", who, value=str(hp))

    # Using the screen.

    def go(self, tool, **showing):
        """Opens another tool's page."""
        self.tool, self.showing = tool, showing
        self.send(None)
        return self

    def enter(self, text, dice=(), **more):
        self.taps += 1
        refusal = self.send(adding(self.tool, text, **more), dice)
        assert not refusal, refusal

    def _use(self, control, value=None, dice=()):
        action, choices = control.action, control.choices
        if choices is not None:
            action["value"] = choices[value] if choices else str(value)
        self.taps += 2 if control.tag == "select" else 1
        return self.send(action, dice)

    def _control(self, among, label, value):
        for each in among:
            if each.label == label and not (each.is_key and each.text != str(value)):
                return each
        return None

    def _line(self, who):
        name, place = _name_and_place(who)
        if place is None:
            return self.row(name).all("button.who")[0]
        chips = self.row(name).all("button.creature")
        return next(each for each in chips if each.text.split()[0].strip("★") == f"#{place + 1}")

    def aim(self, who):
        """One tap on a row, or on one creature's chip."""
        assert not self._use(self._line(who))

    def _reach(self, who, label, value):
        """Opens the row, and then its Edit, only if the control is not yet in view."""
        name, place = _name_and_place(who)

        def look(label):
            return self._control(self.row(name).controls, label, value)

        if self.tool == "tracker":
            row, shown = self.find(name).id, (self.showing["row"], self.showing["place"])
            is_open = shown == (row, place)
            if not is_open and not (shown == (None, place) and look(label)):
                self.aim(who)
        edit = look("Edit") or look(f"Edit {name}")
        if edit and not look(label):
            self._use(edit)
        return look(label), self.row(name).controls

    def attempt(self, who, label, value=None, dice=()):
        """As `tap`, but returns any refusal."""
        if who:
            control, among = self._reach(who, label, value)
        else:
            parts = [each for each in self.page.children if "part-list" not in each.classes]
            among = [each for part in parts for each in part.controls]
            control = self._control(among, label, value)
        assert control, f"no {label} {value or ''} among {[each.label for each in among]}"
        return self._use(control, value, dice)

    def tap(self, who, label, value=None, dice=()):
        """A button, box, menu or keypad by its label: in someone's row, or (with None) outside."""
        refusal = self.attempt(who, label, value, dice)
        assert not refusal, refusal

    def press(self, *labels):
        for label in labels:
            self.tap(None, label)

    def type(self, label, value):
        self.tap(None, label, value)

    def next(self, *dice):
        self.tap(None, "Next", dice=dice)

    def skip(self, steps):
        for _ in range(steps):
            self.next()

    @property
    def jumps(self):
        return next(each for each in self.page.all("select") if each.action["do"] == "jump")

    def jump(self, to):
        words = {key: text for text, key in self.jumps.choices.items()}
        assert not self._use(self.jumps, words[str(to)])

    def roll(self, *dice):
        self.tap(None, "Roll", dice=dice)

    def attack(self, who, target, *chips):
        self.tap(who, "Attack")
        self.aim(target)
        self.press(*chips)

    def land(self, *dice):
        self.roll(*dice)
        self.press("Apply")

    def morale_button(self, side):
        buttons = (each for heading in self.page.all(".heading") for each in heading.controls)
        return next((each for each in buttons if each.action.get("panel") == side), None)

    def open_morale(self, side):
        assert not self._use(self.morale_button(side))

    def exported(self):
        self.do("export")
        return self.reply["download"]["text"]

    # Reading the screen.

    @property
    def page(self):
        self._page = self._page or read(self.reply["parts"])
        return self._page

    def row(self, name, page=None):
        rows = [each for each in (page or self.page).within(hidden=True) if "row" in each.classes]
        return next(each for each in rows if each.attributes["aria-label"] == name)

    def names(self, side):
        rows = self.page.all(".row")
        return [each.attributes["aria-label"] for each in rows if side in each.classes]

    @property
    def title(self):
        return "".join(self.page.all(".part-head")[0].texts("h2"))

    @property
    def where(self):
        return self._latest.fight.round, self.title

    @property
    def lines(self):
        pairs = zip(self.page.texts("dt"), self.page.texts("dd"), strict=True)
        return [f"{head}: {text}" for head, text in pairs]

    @property
    def turn(self):
        """Whose attack is next."""
        return next((each.attributes["aria-label"] for each in self.page.all(".acts")), None)

    @property
    def lit(self):
        return [each.attributes["aria-label"] for each in self.page.all(".lit")]

    def says(self, name):
        return "".join(self.row(name).all("button.who")[0].texts("small"))

    def hp(self, name):
        return self.row(name).texts("span.hp")[0]

    def opened(self, who):
        """The controls that a tap on this row would show."""
        name, place = _name_and_place(who)
        showing = {"row": self.find(name).id, "place": place}
        page = read(ask(self.slots, None, None, self.tool, showing)["parts"])
        return self.row(name, page).all(".open")[0].controls

    def _own(self, who):
        return [each for each in self.opened(who) if each.action["do"] not in (*MOVES, "show")]

    def may(self, who):
        """What the sequence itself offers them."""
        return [each.label for each in self._own(who)]

    def pressed(self, who):
        return [each.label for each in self._own(who) if each.is_pressed]

    @property
    def panel(self):
        return self.page.all(".part-panel")[0]

    @property
    def headline(self):
        return "".join(self.panel.texts(".big"))

    @property
    def needs(self):
        """The roll needed, as the headline has it."""
        return self.headline.partition(" · ")[0].removeprefix("Needs ")

    @property
    def offered(self):
        return list(dict.fromkeys(each.label for each in self.panel.controls))

    @property
    def chips(self):
        return [each.text for each in self.panel.controls if each.is_pressed and not each.is_key]

    @property
    def boxes(self):
        return {each.label: each.attributes["value"] for each in self.panel.all("input")}

    @property
    def working(self):
        page = read(ask(self.slots, None, None, self.tool, {"working": True})["parts"])
        return page.all("ol.working")[0].texts("li")

    @property
    def scores(self):
        """Each retainer's loyalty and morale."""
        return {
            row.attributes["aria-label"]: tuple(
                int(text.replace("−", "-")) for text in row.all("p.scores")[0].texts("b")
            )
            for row in self.page.all(".row")
        }

    @property
    def digest(self):
        """What the calculators' chips are made from."""
        return ask(self.slots, None, None, "characters")["characters"]

    @property
    def news(self):
        return self.reply["news"]

    @property
    def log(self):
        """Each round's lines, under its heading."""
        page = read(ask(self.slots, None, None, self.tool, {"log": True})["parts"])
        part = page.all(".part-log")[0]
        return dict(zip(part.texts("h3"), (ul.texts("li") for ul in part.all("ul")), strict=True))

    # Reading what was saved.

    @property
    def state(self):
        if self._state is None:
            stored = self.slots[self.reply["slot"] :]
            self._state = format.load(stored[0]).state if stored else new_state()
        return self._state

    @property
    def _latest(self):
        """As `state`, but without reading it all back, which would slow every tap."""
        return session.open_slots(self.slots).saved.state

    def find(self, name):
        """Among those that this tool lists."""
        state = self._latest
        if self.tool == "encounters":
            return next(each for each in state.encounters if each.name == name)
        saved = {"retainers": state.roster.retainers, "characters": state.roster.characters}
        among = saved.get(self.tool, state.fight.combatants)
        return next(each for each in among if each.sheet.name == name)

    def each(self, name, key):
        return [getattr(creature, key) for creature in self.find(name).creatures]
