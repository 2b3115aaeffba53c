"""Controls that send an action."""

import json
from collections.abc import Iterable
from functools import lru_cache

from calculators.play.act import Action
from calculators.play.steps import Button, Control, Entry, Keypad, Menu
from calculators.view.controls import menu, text_box
from calculators.view.html import Html, tag

_encode = json.JSONEncoder(separators=(",", ":")).encode


def sends(action: Action) -> str:
    return _encode(action)


def button(shown: Button, style: str = "", disabled: bool = False) -> Html:
    return _button(shown.label, tuple(shown.action.items()), shown.on, style, disabled)


@lru_cache(8192)  # Buttons are most of a screen, and few differ from one tap to the next.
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


def opener(id: int, name: str, opened: bool) -> Html:
    """Only the open row's details are drawn, which keeps a long list quick."""
    return tag(
        "button.more",
        "Done" if opened else "Edit",
        type="button",
        data_opens=id,
        aria_expanded=str(opened).lower(),
        aria_label=f"{'Done with' if opened else 'Edit'} {name}",
    )


def widget(shown: Control) -> Html:
    if isinstance(shown, Button):
        return button(shown)
    if isinstance(shown, Keypad):
        keys = (
            button(Button(str(face), {**shown.action, "value": face}, face == shown.value))
            for face in range(1, shown.sides + 1)
        )
        pad = tag("div.keys.two-rows" if shown.sides > 6 else "div.keys", keys)
        return tag("fieldset.keypad", tag("legend", shown.label), pad)
    name = shown.action["do"]
    if isinstance(shown, Menu):
        label = None if shown.label else shown.options[""]
        box = menu(shown.options, shown.value, name=name, aria_label=label)
    else:
        box = text_box("" if shown.value is None else str(shown.value), shown.numeric, name=name)
    wide = isinstance(shown, Entry) and not shown.numeric
    return tag(
        "label.entry" + ".wide" * wide,
        tag("span", shown.label) if shown.label else None,
        box,
        data_field=name,
        data_action=sends(shown.action),
    )


def widgets(controls: Iterable[Control]) -> Html | None:
    made = [widget(each) for each in controls]
    return tag("div.controls", made) if made else None
