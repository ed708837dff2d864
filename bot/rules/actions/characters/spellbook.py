"""The spells that a caster knows."""

from itertools import groupby

from bot.rules.actions.homebrew import editing, lookup
from bot.rules.actions.time import resting
from bot.rules.core import formulas, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, Line
from bot.rules.model.rows import Question
from bot.rules.model.spells import Spell
from bot.rules.reading import lists, names
from bot.rules.session import access, answers, finding, inbox, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems.base import Act, AnyMagic
from bot.rules.views.cards import Card

MOST_GUESSES = 50
MOST_NOTES = 10


def _unlisted(magic: AnyMagic) -> list[str]:
    return sorted(name for key, name in magic.sheet.known.items() if key not in magic.catalog.spells)


def refile(magic: AnyMagic) -> list[str]:
    """The caster's list has changed: follow each spell to its name there. One that is not there is kept."""
    known, catalog = magic.sheet.known, magic.catalog
    for key in [key for key in known if key not in catalog.spells and key in catalog.by_key]:
        magic.forget(key)
        known[catalog.by_key[key].key] = catalog.by_key[key].name
    missing = _unlisted(magic)
    return (
        [f"Kept, but not on their spell list: {text.some(missing)}. `/spells add level:` lists one."] if missing else []
    )


def _not_found(name: str, near: list[Spell]) -> str:
    return f"{name} ({text.listed((spell.name for spell in near[:2]), 'or')}?)" if near else name


def grant_all(session: Session, magic: AnyMagic, typed: str) -> tuple[list[Spell], list[str]]:
    """Grant what can be granted, and say what became of each name."""
    added, missing, notes, guesses = [], [], [], 0
    for name in lists.split(typed, magic.catalog):
        spell = magic.catalog.get(name)
        if spell is None:
            guesses += 1
            found = names.guess(name, magic.catalog, lambda _: False) if guesses <= MOST_GUESSES else names.Guess([])
            if not found.clear:
                missing.append(_not_found(name, found.spells))
                continue
            spell = found.spells[0]
            notes.append(f"Read “{name}” as {spell.name}.")
        try:
            if magic.knows(spell):
                raise Refusal(f"{spell.name} is known already.")
            magic.grant(spell, by_dm=session.is_dm)
            added.append(spell)
        except Refusal as refusal:
            notes.append(str(refusal))
    limits.KNOWN.check(len(magic.sheet.known))
    lines = [f"Spells added: {text.some([spell.name for spell in added], 40)}"] if added else []
    if missing:
        lines.append(f"Not found: {text.some(missing, 20)}. Check the spelling, or use `/spells add` with `level:`.")
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"And {len(notes) - MOST_NOTES} more like these."]
    return added, lines + notes


def add(session: Session, typed: str, level: int | None, caster: str | None) -> None:
    access.need_sheet_rights(session)
    magic, new = access.caster(session, caster), []
    if level is not None:
        unlisted = [name for name in lists.split(typed, magic.catalog) if not magic.catalog.get(name)]
        new = list(dict.fromkeys(map(editing.spell_name, unlisted)))
        for name in new:
            editing.put_unlisted(session, name, level)
        session.refresh()
        magic = access.read(session, magic.sheet)
    added, lines = grant_all(session, magic, typed)
    if not added:
        raise Refusal(" ".join(lines))
    magic.settle()
    if level is not None and not new:
        lines.append("`level:` was not used: those spells are listed already.")
    title = f"{magic.sheet.name} adds {text.count(len(added), 'spell')}"
    entry = journal.post_entry(session, "sheet", title, lines, magic.sheet)
    if new:
        news = f"New to the campaign, at level {level}: {text.some(new)}."
        entry.remarks = [Line(news, DMS if magic.sheet.npc else ALL)]
        if not session.is_dm:
            inbox.ask(
                session, Question(entry.number, f"From {magic.sheet.name}. {news} `/dm spell` edits or bans one.")
            )
            entry.pings = session.dms().mentions()
    journal.record(session, entry)


def learn(session: Session, typed: str, caster: str | None) -> None:
    magic = access.caster(session, caster)
    spell = names.find(typed, magic.catalog, lambda spell: not spell.listed and not magic.knows(spell))
    if magic.knows(spell):
        raise Refusal(f"{magic.sheet.name} knows {spell.name} already. `/spells list` shows the rest.")
    act = magic.learn(spell, session.dice)
    if not session.dice.rolled:
        access.need_sheet_rights(session)
    resting.announce(session, magic, act)


def forget(session: Session, typed: str, caster: str | None) -> None:
    access.need_sheet_rights(session)
    magic = access.caster(session, caster)
    known, gone = magic.sheet.known, []
    for name in lists.split(typed, magic.catalog):
        key = text.key(name) if text.key(name) in known else magic.find(name).key
        if key not in known:
            raise Refusal(f"{magic.find(name).name} is not among {magic.sheet.name}'s own spells. See `/spells list`.")
        gone.append(known[key])
        magic.forget(key)
    resting.announce(session, magic, Act(f"forgets {text.count(len(gone), 'spell')}", [text.some(gone, 40)]))


def listing(session: Session, caster: str | None) -> Card:
    sheet = finding.find(session, caster)
    magic = access.read(session, sheet)
    lines = []
    for level, spells in groupby(magic.repertoire(), lambda spell: spell.level):
        marked = ((spell.name, "banned" if spell.banned else magic.mark(spell)) for spell in spells)
        lines.append(f"Level {level}: {', '.join(f'{name} ({mark})' if mark else name for name, mark in marked)}")
    lines += [f"Not on their spell list: {', '.join(_unlisted(magic))}"] if _unlisted(magic) else []
    shown = secrecy.about(session, sheet, lines or ["None yet. Use `/spells add` or `/spells learn`."])
    return answers.show(
        session,
        f"{sheet.name}'s spells",
        [*shown, Line("These are private.", ALL & ~secrecy.guard(session, sheet), caster=sheet.id)],
    )


def facts(spell: Spell, level: int) -> list[str]:
    kinds = [
        f"Level {spell.level}",
        f"{spell.listed} list" if spell.listed else "",
        ", ".join(spell.schools),
        "banned" if spell.banned else "",
    ]
    parts = {
        "Components": ", ".join(spell.components),
        "Cannot do without": ", ".join(spell.needs),
        "Casting time": spell.casting_time,
        "Duration": spell.duration,
        "Also called": ", ".join(spell.aliases),
        **{f"{label} at level {level}": dice for label, dice in formulas.dice_of(spell.effect, level)},
    }
    return [
        " · ".join(filter(None, kinds)),
        *(f"{label}: {value}" for label, value in parts.items() if value),
        formulas.scaled(spell.scaling, level),
        "Extra points make it stronger." if formulas.takes_points(spell.effect, spell.scaling) else "",
    ]


def info(session: Session, typed: str, caster: str | None) -> Card:
    sheet = access.control(session, finding.find(session, caster)) if caster else finding.active(session)
    if sheet is None:
        spell = lookup.any_spell(session, typed)
        return answers.show(session, spell.name, facts(spell, max(1, 2 * spell.level - 1)))
    magic = access.read(session, sheet)
    spell = magic.catalog.get(text.unhinted(typed)) or lookup.exact(session, text.unhinted(typed)) or magic.find(typed)
    known = f"{sheet.name} {'knows' if magic.knows(spell) else 'does not know'} it."
    return answers.show(session, spell.name, [*facts(spell, sheet.level), *magic.facts(spell), known])
