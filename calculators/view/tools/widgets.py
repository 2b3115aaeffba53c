"""Controls that send an action."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol

from calculators.core.sheets import Sheet
from calculators.play.act import Action
from calculators.play.storage.undo import as_text as sends
from calculators.view.controls import lines_box, menu, stepper, text_box
from calculators.view.html import Html, join, tag

__all__ = ["sends"]


class Holder(Protocol):
    """A combatant, a character, a retainer or a prepared foe."""

    @property
    def id(self) -> int: ...
    @property
    def sheet(self) -> Sheet: ...


class Button(NamedTuple):
    label: str
    action: Action
    on: bool | None = None  # None unless it is a switch.
    style: str = ""
    disabled: bool = False


class Keys(NamedTuple):
    """A choice of one, all in view. The action's `value` is the key."""

    label: str
    options: Mapping[str, str]
    value: str
    action: Action
    style: str = ""


class Menu(NamedTuple):
    label: str
    options: Mapping[str, str]
    value: str
    action: Action
    style: str = ""  # "bare" is for one whose choices say what it is.


class Entry(NamedTuple):
    label: str
    value: object
    action: Action
    numeric: bool = True
    style: str = ""
    example: str | None = None
    limits: tuple[int, int] | None = None  # Adds − and +, since keypads may have no minus.
    live: bool = False  # Sends every keystroke.
    fault: bool = False


Control = Button | Keys | Menu | Entry


def about(each: Holder, kind: str, place: int | None = None, **more: object) -> Action:
    return {"do": kind, "id": each.id, **({} if place is None else {"place": place}), **more}


def showing(**changes: object) -> Action:
    """Changes what is open, and nothing that is saved."""
    return {"do": "show", **changes}


def switch(label: str, action: Action, on: bool) -> Button:
    return Button(label, {**action, "on": not on}, on)


def keypad(label: str, sides: int, value: int | None, action: Action) -> Keys:
    faces = {str(face): str(face) for face in range(1, sides + 1)}
    return Keys(label, faces, str(value), action, "die.two-rows" if sides > 6 else "die")


def button(shown: Button) -> Html:
    return _button(shown.label, tuple(shown.action.items()), shown.on, shown.style, shown.disabled)


@lru_cache(1024)  # Few buttons differ from one tap to the next.
def _button(
    label: str, action: tuple[tuple[str, object], ...], on: bool | None, style: str, disabled: bool
) -> Html:
    return tag(
        f"button.{style}",
        label,
        type="button",
        data_action=sends(dict(action)),
        aria_pressed=None if on is None else str(on).lower(),
        disabled=disabled,
    )


def forecast_button(encounter: int | None = None) -> Html:
    """It sends no action: the script loads the forecast, which the tools do without."""
    return tag("button.plain", "Forecast", type="button", data_forecast=encounter or "null")


def main_button(label: str, detail: str, action: Action, style: str = "next") -> Html:
    return tag(
        f"button.{style}",
        label,
        " ",
        tag("small", detail),
        type="button",
        data_action=sends(action),
    )


def main_pair(
    first: tuple[str, Action], last: tuple[str, Action], done: bool, detail: str = ""
) -> Html:
    """Roll and what follows it. Both are always there, so a second tap lands on the same one."""
    return join(
        main_button(first[0], "", first[1], "main" if done else "main.roll"),
        main_button(last[0], detail, last[1], "main.roll" if done else "main"),
    )


def _id(action: Action) -> str:
    """Lets a redraw find the box that is being typed in, wherever it now stands."""
    return "-".join(str(action[key]) for key in sorted(action))


def widget(shown: Control) -> Html:
    if isinstance(shown, Button):
        return button(shown)
    if isinstance(shown, Keys):
        keys = (
            button(Button(label, {**shown.action, "value": key}, key == shown.value))
            for key, label in shown.options.items()
        )
        return tag(
            f"fieldset.keypad.{shown.style}", tag("legend", shown.label), tag("div.keys", keys)
        )
    name = shown.action.get("field", shown.action["do"])
    id = f"box-{_id(shown.action)}-{shown.style}"
    if isinstance(shown, Menu):
        box = menu(shown.options, shown.value, name=name, id=id)
    elif "lines" in shown.style.split("."):
        box = lines_box(name=name, id=id, placeholder=shown.example)
    else:
        box = text_box(
            "" if shown.value is None else str(shown.value),
            shown.numeric,
            name=name,
            id=id,
            placeholder=shown.example,
            data_live=shown.live,
            data_fault=shown.fault,
        )
        box = stepper(shown.limits, box) if shown.limits else box
    return tag(
        f"div.entry.{shown.style}",
        tag("label", shown.label, for_=id),
        box,
        id=f"{id}-entry",
        data_field=name,
        data_action=sends(shown.action),
    )


def widgets(controls: Iterable[Control], style: str = "controls") -> Html | None:
    made = [widget(each) for each in controls]
    return tag(f"div.{style}", made) if made else None
