"""A character's sheet, in words."""

from bot.rules.core import armor, clock, formulas
from bot.rules.core.errors import unless_refused
from bot.rules.core.schools import SCHOOLS
from bot.rules.model import facts
from bot.rules.model.audience import Line, led
from bot.rules.model.item import Item
from bot.rules.model.sheet import ENCUMBRANCE, SCORES, Casting, Sheet
from bot.rules.resources.items import charges
from bot.rules.systems import SYSTEMS, timers
from bot.rules.systems.character import Character

VEILED = (
    "To keep your secret, other players cannot see your numbers until after a night's sleep. "
    "If one night does not refill your magic, it stays hidden for longer. `/caster reveal` shows everything now."
)


def _calling(casting: Casting, systems: bool) -> str:
    specialist = casting.school and casting.caster_class == "wizard"
    kind = SCHOOLS.specialists[casting.school].title if specialist else casting.caster_class
    return f"Level {casting.level} {kind}" + (f", {SYSTEMS[casting.system].spec.title}" if systems else "")


def calling(sheet: Sheet, *, systems: bool = True) -> str:
    """Return the character's classes and levels: `Level 5 wizard, Weaving`."""
    other = [f"Level {sheet.other_level} {sheet.other_class}"] if sheet.other_class else []
    return " · ".join([*other, *(_calling(sheet.castings[key], systems) for key in sorted(sheet.castings))])


def particulars(character: Character) -> dict[str, str]:
    """Return the parts of a sheet, each as one line."""
    sheet = character.sheet
    gear = [
        armor.show(sheet.armor, sheet.armor_plus),
        "shield" if sheet.shield else "",
        f"{ENCUMBRANCE[sheet.encumbrance]} encumbrance" if sheet.encumbrance else "",
        "without their spellbook" if not sheet.book else "",
        "trained to meditate or cogitate" if sheet.trained else "",
    ]
    player = "an NPC" if sheet.npc else f"played by <@{sheet.owner}>" if sheet.owner else "with no player"
    return {
        "who": f"{sheet.name}, {player}" + (", retired" if sheet.retired else ""),
        "calling": calling(sheet),
        "scores": " · ".join(str(character.body.gauge(name)) for name in SCORES if name in sheet.scores),
        "magic": character.summary(),
        "health": str(character.body.hp),
        "gear": ", ".join(filter(None, gear)).capitalize(),
    }


def remaining(character: Character) -> list[str]:
    """Return the magic that they have left, and their HP if those are tracked."""
    return [character.summary(), str(character.body.hp) if character.sheet.max_hp else ""]


def doing(sheet: Sheet) -> str:
    """Return their timer in a few words, or nothing."""
    return f"{timers.name(sheet.timer)}, {clock.span(timers.left(sheet))} to go" if sheet.timer else ""


def timer(character: Character) -> str:
    """Return their timer and what they will have when it ends, or nothing."""
    if not character.sheet.timer:
        return ""
    promised = timers.promise(character)
    return f"Timer: {doing(character.sheet)}." + (f" Then {promised}" if promised else "")


def veil(sheet: Sheet) -> str:
    """Return what to tell a player whose numbers are hidden by a secret cast, or nothing."""
    if "body" in sheet.veiled:
        return VEILED
    return (
        "Other players cannot see what you have left, as it would give a secret cast away. `/caster reveal` shows it."
        if sheet.veiled
        else ""
    )


def _spells(held: Item) -> str:
    if held.apart:
        left = ((name, held.left_for(name)) for name in held.spells)
        return ", ".join(f"{name} x{each}" if each > 1 else name if each else f"{name} (used)" for name, each in left)
    return ", ".join(f"{name} ({cost} charges)" if cost > 1 else name for name, cost in held.spells.items())


def item_parts(held: Item, sheet: Sheet) -> list[str]:
    """Return the item's name, charges, level, effect, duration and spells, as it works for this character."""
    level = held.level or sheet.level
    effects = unless_refused(formulas.dice_of, held.effect, level) or ()
    return [
        held.name,
        f"{charges(held)}{' a day' if held.daily else ''}",
        f"level {held.level}" if held.level else "",
        ", ".join(f"{label} {dice}" for label, dice in effects),
        held.lasts and f"lasts {facts.worked_out(held.lasts, level)}",
        _spells(held),
    ]


def powers(held: Item, sheet: Sheet) -> str:
    """Return what the item does for this character, and what it has left."""
    return " · ".join(filter(None, item_parts(held, sheet)[1:]))


def items(sheet: Sheet) -> list[Line]:
    return [led(held.name, f": {powers(held, sheet)}") for _, held in sorted(sheet.items.items())]


def item(held: Item) -> Line:
    return items(Sheet(1, "", other_level=1, items={"": held}))[0]
