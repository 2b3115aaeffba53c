"""AD&D's reaction roll, beside surprise."""

from typing import Any

from calculators.adnd.reaction import REACTIONS, Reaction
from calculators.play.model import Fight
from calculators.play.sequences import SEQUENCES
from calculators.view.html import tag
from calculators.view.tools.panels import Panel, check_link, frame, heading
from calculators.view.tools.showing import Showing
from calculators.view.tools.widgets import Entry, main_pair, showing, widgets

_MEANINGS = {row.value.name: row.value.meaning for row in REACTIONS.rows}


def reaction_panel(fight: Fight[Any], shown: Showing, root: str) -> Panel | None:
    if shown.panel != "reaction" or "react" not in SEQUENCES[fight.sequence].moves(fight):
        return None
    check, close, roll = fight.reaction.check, showing(panel=""), {"do": "react"}
    speaker = [
        Entry(
            field.label,
            getattr(fight.reaction, field.name),
            {"do": "speaker", "field": field.name},
            style="half",
            example=field.default,
            limits=field.limits,
        )
        for field in (Reaction.charisma, Reaction.modifier)
    ]
    lead, meaning = heading("Reaction", "High is good"), None
    if check:
        lead = heading(f"Reaction, rolled {check.roll}", check.result)
        meaning = tag("p.checks", check_link(check, root), f". {_MEANINGS.get(check.result, '')}")
    die = widgets([Entry(Reaction.roll.label, None, roll, style="die")], "controls.boxes")
    buttons = main_pair(("Roll again" if check else "Roll", roll), ("Done", close), bool(check))
    return Panel(frame("Reaction", lead, close, meaning, widgets(speaker, "sheet"), die), buttons)
