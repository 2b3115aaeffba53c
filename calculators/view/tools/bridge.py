"""The frame that both tools share, and the reply to each of their requests."""

from typing import Any

from calculators.core.errors import InputError
from calculators.core.fields import Choice
from calculators.core.inputs import Roll
from calculators.play.act import Action
from calculators.play.model import SIDES, Fight
from calculators.play.storage import format, session
from calculators.play.storage.format import Saved
from calculators.play.storage.undo import parts_changed
from calculators.view.controls import chip, control, text_box
from calculators.view.forms import fault
from calculators.view.html import Html, join, tag
from calculators.view.tools import showing
from calculators.view.tools.roster import retainers
from calculators.view.tools.tracker import tracker
from calculators.view.tools.widgets import Button, button, sends
from calculators.view.tools.words import words

_SCREENS = {"tracker": tracker, "retainers": retainers}
_MOST_NEWS = 6  # Lines, and the last: the log has the rest.
_ADDS = {"tracker": "add", "retainers": "hire"}


def _saved_data() -> Html:
    chooser = tag(
        "input", type="file", accept=".json,application/json", data_limit=format.LARGEST_FILE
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
        tag("div", data_part="log"),
        tag("div", data_part="foot"),
        _saved_data(),
        tag("div", data_part="older"),
        tag(
            "div.bar",
            tag("p.notice", id=f"{name}-refusal", data_refusal=True, role="alert"),
            tag("p.news", data_news=True),
            tag("p.news.where", data_part="where"),
            tag("div", data_part="panel"),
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


def _undo_button(saved: Saved, tool: str) -> Html:
    """The two tools share one history, so it says when it would reach into the other."""
    elsewhere, attacking = (
        "roster" if tool == "tracker" else "fight",
        session.cancels_attack(saved.state),
    )
    changed = {"fight"} if attacking else parts_changed(saved.undo)
    label = f"Undo in {elsewhere}" if changed == {elsewhere} else "Undo"
    return button(Button(label, {"do": "undo"}, None, "undo", not (saved.undo or attacking)))


def _likely_side(fight: Fight[Any], action: Action | None) -> str:
    """Where the next name probably belongs, or "" to leave the choice as it is."""
    if action is None or action["do"] == "new-fight":
        return "foe" if fight.combatants else "party"
    return ""


def _taken_back(before: Saved, after: Saved) -> list[str]:
    was, now = before.state.fight.log, after.state.fight.log
    lines = [text for _, text in was[len(now) :]] if was[: len(now)] == now else []
    return [f"Undone: {lines[0]}"] if lines else []


def use_tool(request: dict[str, Any], roll: Roll) -> dict[str, object]:
    saved, slot, kept = session.open_slots(request["slots"])
    action, shown = request["action"], showing.Showing(**request["showing"])
    save, download, refusal, at_fault, news = None, None, "", None, list[str]()
    try:
        if action and action["do"] == "export":
            download = {"name": "tenfoot.json", "text": format.for_export(saved)}
        elif action and action["do"] != "show":
            before, (saved, news) = saved, session.after(saved, action, roll, words)
            news = _taken_back(before, saved) if action["do"] == "undo" else news
            save = session.text_to_store(saved)
        shown = showing.after(shown, action) if action else shown
    except InputError as error:
        refusal, at_fault = str(error), error.field
    undo = _undo_button(saved, request["tool"])
    parts, spoken, in_view = _SCREENS[request["tool"]](saved.state, shown, request["root"], undo)
    # Data that could not be opened is the first thing shown, until play has moved on.
    fresh = save is None and slot == len(request["slots"])
    parts["kept" if fresh else "older"] = _kept(kept)
    return {
        "parts": parts,
        "showing": shown._asdict(),
        "inView": in_view,
        "toTop": bool(action and action["do"] in showing.NEW_STEP and not refusal),
        "slot": slot,
        "save": save,
        "refusal": refusal,
        "field": at_fault,
        "news": " ".join(news[:_MOST_NEWS] + news[_MOST_NEWS:][-1:]),
        "spoken": spoken,
        "side": "" if refusal else _likely_side(saved.state.fight, action),
        "download": download,
    }
