"""(state, action) -> state."""

import json

from calculators.core.inputs import Roll
from calculators.play.act import HANDLERS, Act, Action
from calculators.play.morale import watch_losses  # Its imports register every handler.
from calculators.play.state import State


def apply(state: State, action: Action, roll: Roll) -> State:
    """Returns a new state, or raises `InputError`. `roll` supplies any die that was not typed."""
    act = Act(json.loads(json.dumps(state)), action, roll)  # The quickest deep copy there is.
    act.pick("do", HANDLERS)(act)
    watch_losses(act.state["fight"])
    return act.state
