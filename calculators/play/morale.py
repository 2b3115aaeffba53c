"""Offers the AD&D morale check when a side's losses call for one."""

from typing import NamedTuple

from calculators.adnd.morale import HALF_LOST, QUARTER_LOST, TRIGGERS, Morale
from calculators.play.act import Act, handles
from calculators.play.roster import as_morale_inputs
from calculators.play.rounds import SETTING_UP
from calculators.play.state import SIDES, Combatant, Creature, Fight, Side, State, is_up, other


class Offer(NamedTuple):
    side: Side
    trigger: str
    why: str
    checks: list[tuple[list[Combatant], dict[str, object]]]  # Who, and `adnd.morale`'s inputs.


def _creatures(fight: Fight, side: Side) -> list[Creature]:
    return [
        creature
        for each in fight["combatants"]
        if each["side"] == side
        for creature in each["creatures"]
        if creature["out"] != "absent"
    ]


def _triggers(fight: Fight, side: Side) -> list[str]:
    creatures = _creatures(fight, side)
    lost, whole = sum(bool(each["out"]) for each in creatures), len(creatures)
    if lost == whole:
        return []  # Nobody is left to check.
    if whole == 1:  # A creature on its own counts its wounds.
        whole = creatures[0]["max_hp"] or 1
        lost = whole - (creatures[0]["hp"] or whole)
    shares = {"quarter-lost": QUARTER_LOST, "half-lost": HALF_LOST}
    met = [key for key, share in shares.items() if 100 * lost >= share * whole]
    for each in fight["combatants"]:
        gone = all(creature["out"] in ("down", "fled") for creature in each["creatures"])
        if gone and each["side"] == side and "leader" in each["marks"]:
            return [*met, "leader-lost"]
    return met


def watch_losses(fight: Fight) -> None:
    """After every action. Each trigger is offered once in a fight."""
    setting_up = (fight["round"], fight["at"]) == (0, SETTING_UP)
    for side in SIDES:
        nerve, met = fight["morale"][side], _triggers(fight, side)
        if setting_up:  # A side that is still growing uses up no trigger.
            nerve["offered"] = [key for key in nerve["offered"] if key in met]
        if new := [key for key in met if key not in nerve["offered"]]:
            nerve["offered"] += new
            old_wounds = setting_up and len(_creatures(fight, side)) == 1
            nerve["waiting"], nerve["roll"] = not old_wounds, None
        elif not met:
            nerve["waiting"] = False


def _battle(fight: Fight, side: Side) -> dict[str, object]:
    ours, theirs = ([each["out"] for each in _creatures(fight, s)] for s in (side, other(side)))
    return {
        "friends_killed": ours.count("down") or None,
        "friends_deserting": ours.count("fled") or None,
        "enemies_slain": theirs.count("down") or None,
        "enemies_deserting": theirs.count("fled") or None,
        "inflicting": "down" in theirs and "down" not in ours,
        "taking": "down" in ours and "down" not in theirs,
    }


def _why(fight: Fight, side: Side, trigger: str) -> str:
    label = TRIGGERS.row(trigger).label
    return (
        label.replace("the side", "its hit points") if len(_creatures(fight, side)) == 1 else label
    )


def offers(state: State) -> list[Offer]:
    fight, roster = state["fight"], state["roster"]
    retainers = {each["id"]: each for each in roster["retainers"]}
    found = []
    for side in SIDES:
        nerve = fight["morale"][side]
        if not nerve["waiting"] or not (met := _triggers(fight, side)):
            continue
        trigger = max(met, key=TRIGGERS.value)
        shared = _battle(fight, side) | {"trigger": trigger, "roll": nerve["roll"]}
        if "dmg_values" in roster["morale"]:
            shared["dmg_values"] = True
        ours = [each for each in fight["combatants"] if each["side"] == side]
        # Players decide for their own characters, so a party with retainers checks only those.
        hired = [each for each in ours if each["retainer"] in retainers and side == "party"]
        checks: dict[str, tuple[list[Combatant], dict[str, object]]] = {}
        for each in filter(is_up, hired or ours):
            retainer = retainers.get(each["retainer"] or 0)
            who = (
                as_morale_inputs(roster, retainer) if retainer else {"hd": each["hit_dice"] or None}
            )
            checks.setdefault(str(who), ([], who | shared))[0].append(each)
        if checks:
            found.append(Offer(side, trigger, _why(fight, side, trigger), list(checks.values())))
    return found


@handles("morale-roll")
def roll_morale(act: Act) -> None:
    act.fight["morale"][act.side()]["roll"] = act.typed_or_rolled(Morale.roll)


@handles("morale-done")
def close_offer(act: Act) -> None:
    act.fight["morale"][act.side()]["waiting"] = False
