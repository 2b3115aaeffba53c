"""The frame that both tools share, and the reply to each of their requests."""

from typing import Any

from calculators.core.errors import InputError
from calculators.core.fields import Choice
from calculators.core.inputs import Roll
from calculators.play import saving, session
from calculators.play.act import Action
from calculators.play.state import SIDES, Fight
from calculators.play.steps import Button
from calculators.play.undo import parts_changed
from calculators.view.controls import chip, control, text_box
from calculators.view.forms import fault
from calculators.view.html import Html, join, tag
from calculators.view.tools.roster import retainers
from calculators.view.tools.tracker import tracker
from calculators.view.tools.widgets import button, sends

_SCREENS = {"tracker": tracker, "retainers": retainers}
_ADDS = {"tracker": "add", "retainers": "hire"}


def _saved_data() -> Html:
    chooser = tag(
        "input", type="file", accept=".json,application/json", data_limit=saving.LARGEST_FILE
    )
    return tag(
        "div.controls.data",
        button(Button("Export", {"do": "export"})),
        tag("label.chip", chooser, tag("span", "Import"), data_action=sends({"do": "import"})),
        chip("Keep screen on", type="checkbox", data_awake=True),
    )


def shell(name: str) -> Html:
    """As built: the Name field works at once, and the rest is drawn from what was saved."""
    side = Choice("Side", "party", {str(key): label for key, label in SIDES.items()})
    side.name = "side"
    adder = tag(
        "form.adder",
        tag("label", "Name", for_=f"{name}-name"),
        tag("div", text_box("", False, id=f"{name}-name", name="name", dir="auto")),
        tag("button.roll", "Add", type="submit"),
        control(side, side.default, name) if name == "tracker" else None,
        data_action=sends({"do": _ADDS[name]}),
    )
    return tag(
        "aside.tool",
        fault(),
        tag("noscript", tag("p.notice", "This tool needs scripts. The rule pages do not.")),
        tag("p.notice", data_notice=True, role="status"),
        tag("div", data_part="kept"),
        adder,
        tag("div", data_part="head"),
        tag("div", tag("p.aside.opening", "Opening what you saved…"), data_part="list"),
        tag("div", data_part="foot"),
        _saved_data(),
        tag("div", data_part="older"),
        tag(
            "div.bar",
            tag("p.notice", id=f"{name}-refusal", data_refusal=True, role="alert"),
            tag("div", data_part="bar"),
        ),
        tag("p.spoken", aria_live="polite", data_spoken=True),
        data_tool=name,
        data_state="static",
        data_search_exclude=True,
        aria_label=name.capitalize(),
    )


def _kept(kept: dict[int, str]) -> Html:
    return join(
        tag(
            "div.notice",
            tag("p", f"Some saved data is not in use, because {cause}. It is kept untouched."),
            tag("button", "Download it", type="button", data_slot=slot),
        )
        for slot, cause in kept.items()
    )


def _undo_button(history: list[Any], tool: str) -> Html:
    """The two tools share one history, so it says when it would reach into the other."""
    elsewhere = "roster" if tool == "tracker" else "fight"
    label = f"Undo in {elsewhere}" if parts_changed(history) == {elsewhere} else "Undo"
    return button(Button(label, {"do": "undo"}), "undo", disabled=not history)


def _likely_side(fight: Fight, action: Action | None) -> str:
    """Where the next name probably belongs, or "" to leave the choice as it is."""
    combatants = fight["combatants"]
    if action and action["do"] == "add":
        return combatants[-1]["side"] if combatants else ""
    if action is None or action["do"] == "new-fight":
        return "foe" if combatants else "party"
    return ""


def use_tool(request: dict[str, Any], roll: Roll) -> dict[str, object]:
    saved, slot, kept = session.open_slots(request["slots"])
    action, save, download, refusal = request["action"], None, None, ""
    if action and action["do"] == "export":
        download = {"name": "tenfoot.json", "text": saving.for_export(saved.state)}
    elif action:
        try:
            saved = session.after(saved, action, roll)
            save = session.text_to_store(saved)
        except InputError as error:
            refusal = str(error)
    undo = _undo_button(saved.undo, request["tool"])
    parts, spoken = _SCREENS[request["tool"]](saved.state, request["opened"], request["root"], undo)
    # Data that could not be opened is the first thing shown, until play has moved on.
    fresh = save is None and slot == len(request["slots"])
    parts["kept"], parts["older"] = (_kept(kept), Html()) if fresh else (Html(), _kept(kept))
    return {
        "parts": parts,
        "slot": slot,
        "save": save,
        "refusal": refusal,
        "spoken": spoken,
        "side": "" if refusal else _likely_side(saved.state["fight"], action),
        "download": download,
    }
