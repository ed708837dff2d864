"""The spells that a caster knows."""

from collections.abc import Iterator
from itertools import groupby

from bot.rules.actions.homebrew import editing, lookup
from bot.rules.actions.time import resting
from bot.rules.core import formulas, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, Line, led
from bot.rules.model.report import Report
from bot.rules.model.rows import Question
from bot.rules.model.spells import Spell
from bot.rules.reading import lists, names
from bot.rules.resources.spellbook import Spellbook
from bot.rules.session import access, answers, finding, inbox, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems.character import Character
from bot.rules.views import facts as spell_facts
from bot.rules.views.cards import Card

MOST_GUESSES = 50
MOST_NOTES = 10


def _unlisted(book: Spellbook) -> list[str]:
    return sorted(name for key, name in book.casting.known.items() if key not in book.catalog.spells)


def refile(book: Spellbook) -> list[str]:
    """The caster's list has changed: follow each spell to its name there. One that is not there is kept."""
    known, catalog = book.casting.known, book.catalog
    for key in [key for key in known if key not in catalog.spells and key in catalog.by_key]:
        book.forget(key)
        known[catalog.by_key[key].key] = catalog.by_key[key].name
    missing = _unlisted(book)
    return (
        [f"Kept, but not on their spell list: {text.some(missing)}. `/spells add level:` lists one."] if missing else []
    )


def _books(character: Character) -> list[Spellbook]:
    return [system.book for system in character.need_magic()]


def _book_for(books: list[Spellbook], name: str) -> Spellbook:
    """Of a character with two classes: the one that could take the spell up, or else the first."""

    def fit(book: Spellbook) -> tuple[bool, bool, bool]:
        found = names.guess(name, book.catalog, lambda _: False)
        spell = found.spells[0] if found.clear else None
        return bool(spell and not spell.listed), bool(spell and not book.knows(spell)), found.clear

    return max(books, key=fit) if len(books) > 1 else books[0]


def _not_found(name: str, near: list[Spell]) -> str:
    return f"{name} ({text.listed((spell.name for spell in near[:2]), 'or')}?)" if near else name


def grant_all(session: Session, books: list[Spellbook], typed: str) -> tuple[list[Spell], list[str]]:
    """Grant what can be granted, and say what became of each name."""
    added, missing, notes, guesses = [], [], [], 0
    for name in (listed.name for listed in lists.read(typed, books[0].catalog)):
        book = _book_for(books, name)
        spell = book.catalog.get(name)
        if spell is None:
            guesses += 1
            found = names.guess(name, book.catalog, lambda _: False) if guesses <= MOST_GUESSES else names.Guess([])
            if not found.clear:
                missing.append(_not_found(name, found.spells))
                continue
            spell = found.spells[0]
            notes.append(f"Read “{name}” as {spell.name}.")
        try:
            if book.knows(spell):
                raise Refusal(f"{spell.name} is known already.")
            book.grant(spell, by_dm=session.is_dm)
            added.append(spell)
        except Refusal as refusal:
            notes.append(str(refusal))
    for book in books:
        limits.KNOWN.check(len(book.casting.known))
    lines = [f"Spells added: {text.some([spell.name for spell in added], 40)}"] if added else []
    if missing:
        lines.append(f"Not found: {text.some(missing, 20)}. Check the spelling, or use `/spells add` with `level:`.")
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"And {len(notes) - MOST_NOTES} more like these."]
    return added, lines + notes


def add(session: Session, typed: str, level: int | None, caster: str | None) -> None:
    access.need_sheet_rights(session)
    character, new = access.caster(session, caster), []
    if level is not None:
        books = _books(character)
        typed_names = (listed.name for listed in lists.read(typed, books[0].catalog, new=True))
        unlisted = [name for name in typed_names if not any(book.catalog.get(name) for book in books)]
        new = list(dict.fromkeys(map(editing.spell_name, unlisted)))
        for name in new:
            editing.put_unlisted(session, name, level)
        session.refresh()
        character = access.edit(session, character.sheet)
    added, lines = grant_all(session, _books(character), typed)
    if not added:
        raise Refusal(" ".join(lines))
    character.settle()
    if level is not None and not new:
        lines.append("`level:` was not used: those spells are listed already.")
    title = f"{character.sheet.name} adds {text.count(len(added), 'spell')}"
    entry = journal.post_entry(session, "sheet", title, lines, character.sheet)
    if new:
        news = f"New to the campaign, at level {level}: {text.some(new)}."
        entry.remarks = [Line(news, DMS if character.sheet.npc else ALL)]
        if not session.is_dm:
            inbox.ask(
                session, Question(entry.number, f"From {character.sheet.name}. {news} `/dm spell` edits or bans one.")
            )
            entry.pings = session.dms().mentions()
    journal.record(session, entry)


def learn(session: Session, typed: str, caster: str | None) -> None:
    character = access.caster(session, caster)
    book = _book_for(_books(character), text.unhinted(typed))
    spell = names.find(typed, book.catalog, lambda spell: not spell.listed and not book.knows(spell))
    if book.knows(spell):
        raise Refusal(f"{book.owner} knows {spell.name} already. `/spells list` shows the rest.")
    character.need_able()
    report = book.learn(spell, session.dice)
    if not session.dice.rolled:
        access.need_sheet_rights(session)
    resting.announce(session, character, report)


def forget(session: Session, typed: str, caster: str | None) -> None:
    access.need_sheet_rights(session)
    character, gone = access.caster(session, caster), []
    for name in (listed.name for listed in lists.read(typed, _books(character)[0].catalog, new=True)):
        book = character.system_for(name).book
        known = book.casting.known
        key = text.key(name) if text.key(name) in known else book.filed_as(book.find(name))
        if key not in known:
            raise Refusal(f"{book.find(name).name} is not among {book.owner}'s own spells. See `/spells list`.")
        gone.append(known[key])
        book.forget(key)
    resting.announce(session, character, Report(f"forgets {text.count(len(gone), 'spell')}", [text.some(gone, 40)]))


def _contents(book: Spellbook) -> Iterator[str]:
    for level, spells in groupby(book.entries(), lambda spell: spell.level):
        marked = ((spell.name, "banned" if spell.banned else book.mark(spell)) for spell in spells)
        yield f"Level {level}: {', '.join(f'{name} ({mark})' if mark else name for name, mark in marked)}"
    if unlisted := _unlisted(book):
        yield f"Not on their spell list: {', '.join(unlisted)}"


def listing(session: Session, caster: str | None) -> Card:
    sheet = finding.find(session, caster)
    books = [system.book for system in access.read(session, sheet).systems]
    lines: list[Line | str] = []
    for book in books:
        lines += [led(book.casting.caster_class.title()) if len(books) > 1 else "", *_contents(book)]
    shown = secrecy.about(session, sheet, lines if any(lines) else ["None yet. Use `/spells add` or `/spells learn`."])
    private = Line("These are private.", ALL & ~secrecy.guard(session, sheet), caster=sheet.id)
    return answers.show(session, f"{sheet.name}'s spells", [*shown, private])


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
        "Also called": ", ".join(spell.aliases),
        **{f"{label} at level {level}": dice for label, dice in formulas.dice_of(spell.effect, level)},
    }
    return [
        " · ".join(filter(None, kinds)),
        *(f"{label}: {value}" for label, value in parts.items() if value),
        *spell_facts.info(spell, level),
        formulas.scaled(spell.scaling, level),
        "Extra points make it stronger." if formulas.takes_points(spell.effect, spell.scaling) else "",
    ]


def info(session: Session, typed: str, caster: str | None) -> Card:
    sheet = access.control(session, finding.find(session, caster)) if caster else finding.active(session)
    if sheet is None or not sheet.castings:
        spell = lookup.any_spell(session, typed)
        return answers.show(session, spell.name, facts(spell, max(1, 2 * spell.level - 1)))
    name = text.unhinted(typed)
    system = access.read(session, sheet).system_for(name)
    book = system.book
    spell = book.catalog.get(name) or lookup.exact(session, name) or book.find(typed)
    known = f"{sheet.name} {'knows' if book.knows(spell) else 'does not know'} it."
    return answers.show(session, spell.name, [*facts(spell, system.level), *system.facts(spell), known])
