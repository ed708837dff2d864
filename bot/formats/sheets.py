"""Format 1's sheets, which had one class, with its fields on the sheet itself."""

from typing import get_args

from msgspec import json

from bot.formats.plain import Old
from bot.formats.spells import Lists
from bot.rules.model.sheet import FIRST, Casting, Night, Sheet, Timer, WorkKind
from bot.rules.resources.doses import Dose
from bot.rules.systems import SYSTEMS


def _held(amounts: dict[str, int]) -> dict[str, int]:
    return {name: amount for name, amount in amounts.items() if amount}


def _funds(old: Old) -> dict[str, int]:
    return _held({"found reagents": old.pop("found", 0), "gold": old.pop("gold", 0)})


def _reagents(state: Old, names: dict[str, str]) -> Old:
    def dose(old: Old) -> Dose:
        new = Dose(**old)
        new.spell = names.get(new.spell, new.spell)
        return new

    def brewing(old: Old) -> Old:
        paid = _funds(dict(old)) | {f"component {name}": 1 for name in old.get("rare", ())}
        return {"dose": dose(old["dose"]), "paid": paid}

    funds = _funds(state)
    return state | {
        "funds": funds,
        "rare": _held(state.get("rare", {})),
        "doses": list(map(dose, state.get("doses", ()))),
        "brewing": list(map(brewing, state.get("brewing", ()))),
    }


def _state(system: str, state: Old, casting: Casting, lists: Lists, names: dict[str, str]) -> object:
    match system:
        case "reagents":
            state = _reagents(state, names)
        case "spellpoints":
            state["casts"] = {
                casting.known.get(key) or lists.name(key, system, "wizard"): count
                for key, count in state.get("casts", {}).items()
            }
        case "mana":
            for field in "bound", "binding":
                state[field] = {names.get(name, name): mana for name, mana in state.get(field, {}).items()}
    shape = SYSTEMS[system].State
    return json.decode(json.encode(shape(**state)), type=shape)


def _casting(old: Old, lists: Lists) -> Casting:
    """Take the class's fields out of the old sheet, and return them as a Casting."""
    casting = Casting(old.pop("system"), old.pop("caster_class"), old.pop("level"), old.pop("school", ""))
    known, names = dict(old.pop("known", {})), {}
    for key, spell in lists.respelled(known, casting.system, casting.caster_class).items():
        names[known.pop(key)] = known[spell.key] = spell.name
    casting.known = known
    states = {casting.system: {}} | old.pop("magic", {})
    for system, stored in states.items():
        state = dict(stored)
        casting.failed = state.pop("failed", {}) | casting.failed  # The present system is first, and its word stands.
        casting.states[system] = _state(system, state, casting, lists, names)
    return casting


def sheet(stored: Old, lists: Lists) -> Sheet:
    old = dict(stored)
    casting, veiled, timer = _casting(old, lists), old.pop("veiled", False), old.pop("timer", None)
    new = Sheet(**old, castings={FIRST: casting}, veiled=("body", "magic") if veiled else ())
    if timer:
        new.timer = Timer(**timer, casting=FIRST if timer["kind"] in get_args(WorkKind) else "")
        if new.timer.kind == "sleep" and new.timer.done:
            new.night = Night(slept=new.timer.done)
    return new
