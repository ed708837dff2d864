"""The DM's standing modifiers, as they apply to a character and are used up."""

from operator import attrgetter

from bot.rules.core import text
from bot.rules.model.plan import Mod
from bot.rules.model.rows import MODIFIERS, Modifier
from bot.rules.model.sheet import Sheet, Timer
from bot.rules.model.spells import Spell
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS
from bot.rules.systems.base import AnySystem

_ONCE = attrgetter("once")


def minutes_left(session: Session, modifier: Modifier) -> int | None:
    """Return a modifier's minutes to run: None if it has no end, and 0 if it has ended or its character is gone."""
    sheet = session.sheet(modifier.caster)
    if modifier.caster and sheet is None:
        return 0
    return None if modifier.ends is None else max(0, modifier.ends - (sheet.elapsed if sheet else session.date()))


def _age(row: tuple[str, Modifier]) -> int:
    return int(row[0])


def current(session: Session) -> list[tuple[str, Modifier]]:
    """Return the modifiers that have not ended, oldest first, each with its key."""
    rows = session.draft.all(MODIFIERS).items()
    return sorted((row for row in rows if minutes_left(session, row[1]) != 0), key=_age)


def is_hidden(session: Session, label: str) -> bool:
    """Return whether a hidden modifier has this label."""
    return any(each.hidden and text.key(each.label) == text.key(label) for _, each in current(session))


def _on(session: Session, modifier: Modifier, sheet: Sheet) -> bool:
    if modifier.caster not in (0, sheet.id) or sheet.id in modifier.used_by:
        return False
    return modifier.ends is None or bool(minutes_left(session, modifier))


def on_caster(session: Session, sheet: Sheet) -> list[tuple[str, Modifier]]:
    """Return the modifiers that now apply to a character, each with its key."""
    return [row for row in current(session) if _on(session, row[1], sheet)]


def on_spell(
    session: Session, sheet: Sheet, spell: Spell, to: str, system: AnySystem | None = None
) -> list[tuple[str, Modifier]]:
    """Return the modifiers on a character's roll or cost for a spell.

    `system` is the casting that pays; without it, any of theirs will do.
    """
    found = []
    for key, each in session.draft.all(MODIFIERS).items():
        fits = each.to == to and _on(session, each, sheet) and (not each.only or _covers(each.only, spell))
        if fits and (not each.unit or _pays_in(session, sheet, each.unit, system)):
            found.append((key, each))
    return sorted(found, key=_age) if len(found) > 1 else found


def _pays_in(session: Session, sheet: Sheet, unit: str, system: AnySystem | None) -> bool:
    """Return whether the casting, or else any of the character's, counts its prices in this unit."""
    specs = [system.spec] if system else [SYSTEMS[casting.system].spec for casting in sheet.castings.values()]
    renamed = (session.house.option(spec.unit_option).lower() for spec in specs if spec.unit_option)
    return any(spec.unit == unit for spec in specs) or unit in renamed


def of_level(level: int) -> str:
    """Return a spell level as `Modifier.only` holds it."""
    return f"level {level}"


def _covers(only: str, spell: Spell) -> bool:
    return only in (of_level(spell.level), *spell.school_names()) or text.key(only) in (
        spell.key,
        *map(text.key, spell.aliases),
    )


def use_on_spell(session: Session, sheet: Sheet, spell: Spell, to: str, system: AnySystem) -> None:
    """Use up the modifiers for the next cast that apply to this one."""
    if any(map(_ONCE, session.draft.all(MODIFIERS).values())):
        use(session, sheet, on_spell(session, sheet, spell, to, system))


def as_mods(rows: list[tuple[str, Modifier]]) -> list[Mod]:
    return [Mod(each.label, each.value, "hidden" if each.hidden else "dm") for _, each in rows]


def use(session: Session, sheet: Sheet, rows: list[tuple[str, Modifier]]) -> list[Mod]:
    """Use up those of the modifiers that are for the next cast, and return them all.

    One for everyone counts once for each character.
    """
    for key, modifier in rows:
        if modifier.once:
            waiting = {other.id for other in session.party()} - {sheet.id, *modifier.used_by}
            if modifier.caster or not waiting:
                session.draft.drop(MODIFIERS, key)
            else:
                session.draft.edit(MODIFIERS, key).used_by.append(sheet.id)
    return as_mods(rows)


def reserve(timer: Timer, rows: list[tuple[str, Modifier]]) -> list[Mod]:
    """Return the modifiers, and have the timer use them up once its work bears fruit.

    Work that is given up at no cost must not shed one.
    """
    timer.reserves += [key for key, modifier in rows if modifier.once and key not in timer.reserves]
    return as_mods(rows)


def use_reserved(session: Session) -> None:
    """Use up what each timer reserved, once it has borne fruit."""
    for caster, timer in session.timers.items():
        if timer.reserves and timer.done >= timer.bears_fruit and (sheet := session.sheet(caster)):
            use(session, sheet, [row for row in on_caster(session, sheet) if row[0] in timer.reserves])
            timer.reserves = []
    session.timers = {}
