"""The frame of whatever is being rolled, which sits above the bar."""

from typing import NamedTuple

from calculators.core.answers import Link
from calculators.play.act import Action
from calculators.play.model import Check
from calculators.view.html import Content, Html, tag
from calculators.view.links import address
from calculators.view.tools.widgets import sends


class Screen(NamedTuple):
    parts: dict[str, Html]
    spoken: str
    in_view: str = ""  # The id of what should be scrolled to.


class Panel(NamedTuple):
    html: Html
    buttons: Html | None = None  # They take the place of Next.
    spoken: str = ""


def frame(label: str, lead: Content, close: Action, *body: Content, extra: Content = None) -> Html:
    shut = tag("button.close", "✕", type="button", aria_label="Close", data_action=sends(close))
    return tag(
        "section.panel", tag("div.lead", lead, extra, shut), body, aria_label=label, id="panel"
    )


def heading(above: str, headline: str) -> Html:
    return tag("div", tag("p.above", above), tag("p.big", headline))


def check_link(check: Check, root: str) -> Html:
    """The result, which leads to its working."""
    link = Link("", check.calculator, check.inputs | {"roll": str(check.roll)})
    return tag("a", check.result, href=root + address(link))
