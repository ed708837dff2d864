"""What an edit changed on a sheet, in a line: `level 6 → 4 · INT 17 → 18`."""

from bot.rules.core import armor
from bot.rules.model.sheet import ENCUMBRANCE, SCORES
from bot.rules.systems import SYSTEMS
from bot.rules.systems.character import Character

NOTHING = "none"

Snapshot = dict[tuple[str, str], str]  # Each value, by the class that it belongs to, if any, and by its label.


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"


def snapshot(character: Character) -> Snapshot:
    """Return every field that `/caster edit` can set, in words."""
    sheet = character.sheet
    found = {("", "name"): sheet.name, ("", "class"): " and ".join(sheet.classes)}
    classes = {
        each.caster_class: (each.level, SYSTEMS[each.system].spec.title, each.school)
        for each in sheet.castings.values()
    }
    if sheet.other_class:
        classes[sheet.other_class] = sheet.other_level, "", ""
    for name, (level, system, school) in classes.items():
        found |= {(name, "level"): str(level), (name, "system"): system, (name, "school"): school}
    body = {
        **{name.upper(): str(character.body.gauge(name)).partition(" ")[2] for name in SCORES if name in sheet.scores},
        "max HP": str(sheet.max_hp or ""),
        "player": "NPC" if sheet.npc else f"<@{sheet.owner}>" if sheet.owner else "",
        "armor": armor.show(sheet.armor, sheet.armor_plus),
        "shield": _yes(sheet.shield),
        "encumbrance": ENCUMBRANCE[sheet.encumbrance],
        "has spellbook": _yes(sheet.book),
        "trained": _yes(sheet.trained),
    }
    return found | {("", label): value for label, value in body.items()}


def _labelled(fields: Snapshot, *, by_class: bool) -> dict[str, str]:
    return {f"{whose} {label}" if whose and by_class else label: value for (whose, label), value in fields.items()}


def changes(before: Snapshot, after: Snapshot) -> str:
    """Return the fields that differ, or nothing. Where there are several classes, each one's fields name it."""
    by_class = any(len({whose for whose, _ in each if whose}) > 1 for each in (before, after))
    was, now = _labelled(before, by_class=by_class), _labelled(after, by_class=by_class)
    return " · ".join(
        f"{label} {was.get(label) or NOTHING} → {value or NOTHING}" if label in was else f"{label} {value}"
        for label, value in now.items()
        if was.get(label, "") != value
    )
