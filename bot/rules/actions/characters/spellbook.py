"""The spells that a caster knows."""

from collections.abc import Iterator
from itertools import groupby

from bot.rules.actions.casting import itemcasts
from bot.rules.actions.characters import choosing
from bot.rules.actions.characters.choosing import Pick
from bot.rules.actions.homebrew import editing, fields, lookup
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
from bot.rules.views import factlines, rolls
from bot.rules.views.cards import Card

ACCEPT = "Accept the guesses"


def _unlisted(book: Spellbook) -> list[str]:
    return sorted(name for key, name in book.casting.known.items() if key not in book.catalog.spells)


def refile(book: Spellbook) -> list[str]:
    """File each known spell under its name on the caster's new list, and return what to say.

    A spell that is not on that list is kept.
    """
    known, catalog = book.casting.known, book.catalog
    for key in [key for key in known if key not in catalog.spells and key in catalog.by_key]:
        book.forget(key)
        known[catalog.by_key[key].key] = catalog.by_key[key].name
    missing = _unlisted(book)
    return (
        [f"Kept, but not on their spell list: {text.some(missing)}. `/spells add level:` puts one on it."]
        if missing
        else []
    )


def refile_all(character: Character) -> list[str]:
    return [line for system in character.systems for line in refile(system.book)]


def _books(character: Character) -> list[Spellbook]:
    return [system.book for system in character.need_magic()]


def _need_room(books: list[Spellbook]) -> None:
    for book in books:
        limits.KNOWN.check(len(book.casting.known))


def _grant(session: Session, books: list[Spellbook], picks: list[Pick]) -> tuple[list[Spell], list[str], list[str]]:
    """Grant the spells, and return those added, the lines that tell of it, and the guesses at the unclear names."""
    added, notes = [], []
    for pick in picks:
        if pick.spell is None or pick.spell in added:
            continue
        notes.append(pick.note())
        try:
            reopened = pick.book.reopen(pick.spell)
            if not pick.book.knows(pick.spell):
                pick.book.grant(pick.spell, by_dm=session.is_dm)
            elif not reopened:
                raise Refusal(f"{pick.spell.name} is known already.")
            added.append(pick.spell)
            notes.append(pick.book.drawback(pick.spell))
            if not pick.book.body.sheet.npc:
                editing.reveal(session, pick.spell.key)
        except Refusal as refusal:
            notes.append(str(refusal))
    _need_room(books)
    lines = [f"Spells added: {text.some([spell.name for spell in added], 40)}" if added else "", choosing.doubts(picks)]
    if guesses := choosing.guessed(picks):
        lines.append(f"The button adds {text.some(guesses, choosing.MOST_GUESSES)}.")
    return (
        added,
        [*filter(None, lines), *text.first_few(notes), *(line for book in books for line in book.tidy())],
        guesses,
    )


def grant_all(session: Session, books: list[Spellbook], typed: str) -> tuple[list[Spell], list[str]]:
    """Grant what can be granted, and say what became of each name. The post gets a button for the guesses."""
    added, lines, guesses = _grant(session, books, choosing.read(books, typed))
    _offer_on_post(session, books, guesses)
    return added, lines


def _offer_on_post(session: Session, books: list[Spellbook], guesses: list[str]) -> None:
    if guesses:
        answers.offer_on_post(session, ACCEPT, _choice("add", books, guesses))


def _choice(offer: str, books: list[Spellbook], spells: list[str]) -> tuple[str, str, str]:
    return offer, str(books[0].body.sheet.id), "; ".join(spells)


def add_offered(session: Session, caster: str, typed: str) -> Card | None:
    """Add the spells that a button offered as guesses."""
    session.typed = f"/spells add spells:{typed}"
    return add(session, typed, None, finding.offered(session, caster))


def learn_offered(session: Session, caster: str, typed: str) -> Card | None:
    """Try to learn the spells that a button offered as guesses."""
    session.typed = f"/spells learn spell:{typed}"
    return learn(session, typed, finding.offered(session, caster))


def _list_new(session: Session, books: list[Spellbook], typed: str, level: int) -> dict[str, int]:
    """Put each unlisted name on the campaign's list. `Zed's Fireball` is Fireball only at Fireball's level."""
    new = {}
    for listed in lists.read(typed, books[0].catalog, new=True):
        given = level if listed.level is None else listed.level
        alike = filter(None, (names.sure(listed.name, book.catalog) for book in books))
        if not any(book.catalog.get(listed.name) for book in books) and all(each.level != given for each in alike):
            new[fields.spell_name(listed.name)] = given
    for name, given in new.items():
        editing.put_unlisted(session, name, given, hidden=books[0].body.sheet.npc)
    session.refresh()
    return new


def _news(new: dict[str, int]) -> str:
    levels = ((level, [name for name in new if new[name] == level]) for level in sorted(set(new.values())))
    return f"New to the campaign, {'; '.join(f'at level {level}: {text.some(found)}' for level, found in levels)}."


def add(session: Session, typed: str, level: int | None, caster: finding.Named) -> Card | None:
    """Give a character spells with no rolls. With `level`, unlisted names join the campaign's list at that level."""
    access.need_sheet_rights(session)
    character, new = access.caster(session, caster), {}
    if level is not None:
        new = _list_new(session, _books(character), typed, level)
        character = access.edit(session, character.sheet)
    books = _books(character)
    added, lines, guesses = _grant(session, books, choosing.read(books, typed, new=level is not None))
    if not added and guesses:
        return answers.offer(session, "Nothing added yet", lines, {ACCEPT: _choice("add", books, guesses)})
    if not added:
        raise Refusal(" ".join(lines))
    _offer_on_post(session, books, guesses)
    character.normalize()
    if level is not None and not new:
        lines.append("`level:` was not used: those spells are already on the campaign's list.")
    title = f"{character.sheet.name} adds {text.count(len(added), 'spell')}"
    granted = [f"Added: {text.some([spell.name for spell in added], 40)}"]
    entry = journal.post_entry(session, "sheet", title, lines, character.sheet, granted=granted)
    if new:
        entry.remarks = [Line(_news(new), DMS if character.sheet.npc else ALL)]
        if not session.is_dm:
            words = f"From {character.sheet.name}. {_news(new)} `/dm spell` edits or bans one."
            inbox.ask(session, Question(entry.number, words))
            entry.pings = session.dms().mentions()
    journal.record(session, entry)
    return None


def _try_to_learn(session: Session, book: Spellbook, spell: Spell) -> Report:
    if book.knows(spell):
        raise Refusal(f"{book.owner} knows {spell.name} already. `/spells list` shows the rest.")
    if book.is_closed(spell):
        book.need_known(spell)
    return book.learn(spell, session.dice)


def learn(session: Session, typed: str, caster: finding.Named) -> Card | None:
    """Try to learn each spell.

    Nothing is rolled until every name is clear, and then one refusal does not stop the rest.
    """
    character = access.caster(session, caster)
    books = _books(character)
    picks = choosing.read(books, typed)
    limits.LEARNED.check(len(picks))
    if doubts := choosing.doubts(picks):
        best = [spell.name for pick in picks if (spell := pick.best())]
        if not choosing.guessed(picks):
            raise Refusal(doubts)
        lines = [doubts, f"The button tries to learn {text.listed(best)}."]
        return answers.offer(session, "Nothing learned yet", lines, {ACCEPT: _choice("learn", books, best)})
    character.need_able()
    reports, notes = [], [pick.note() for pick in picks]
    wanted = {pick.spell.key: (pick.book, pick.spell) for pick in picks if pick.spell}
    for book, spell in wanted.values():
        rolled = len(session.dice.rolled)
        try:
            reports.append(_try_to_learn(session, book, spell))
        except Refusal as refusal:
            notes.append(str(refusal))
            continue
        if len(session.dice.rolled) == rolled:
            access.need_sheet_rights(session)
    _need_room(books)
    if not reports:
        raise Refusal(" ".join(text.first_few(notes)))
    resting.announce(session, character, _studied(reports, text.first_few(notes)))
    return None


def _studied(reports: list[Report], notes: list[str]) -> Report:
    if len(reports) == 1:
        return Report(reports[0].title, [*reports[0].lines, *notes], reports[0].granted)
    titles = [report.title[0].upper() + report.title[1:] for report in reports]
    lines: list[Line | str] = []
    for title, report in zip(titles, reports, strict=True):
        lines += [led(title), *report.lines]
    return Report(f"studies {len(reports)} spells", [*lines, *notes], titles)


def _give_up(book: Spellbook, typed: str) -> tuple[str, bool]:
    """Take a spell from the caster. Return its name, and whether it had to be closed because their class gives it."""
    known, key = book.casting.known, text.key(typed)
    spell = book.catalog.get(typed) if key in known else book.find(typed)
    if spell and key not in known:
        key = book.filed_as(spell)
    name = known.get(key)
    if name:
        book.forget(key)
    if spell and book.can_close() and book.knows(spell):
        book.close(spell)
        return spell.name, True
    if not name:
        raise Refusal(f"{spell.name if spell else typed} is not among {book.owner}'s own spells. See `/spells list`.")
    return name, False


def forget(session: Session, typed: str, caster: str | None) -> None:
    """Take spells from a character. One that their class gives them is closed to them instead."""
    access.need_sheet_rights(session)
    character, gone = access.caster(session, caster), []
    books = _books(character)
    for listed in lists.read(typed, books[0].catalog, new=any(map(_unlisted, books)), signed=True):
        if listed.sign == "+":
            raise Refusal(f"To add {listed.name}, use `/spells add`. Here, give only the spells to forget.")
        key = text.key(listed.name)
        book = (
            next((book for book in books if key in book.casting.known), None) or character.system_for(listed.name).book
        )
        gone.append(_give_up(book, listed.name))
    lines = [text.some([name for name, _ in gone], 40)]
    if any(is_closed for _, is_closed in gone):
        lines.append(f"A priest's spell stays closed to {character.sheet.name} until `/spells add` opens it again.")
    resting.announce(session, character, Report(f"forgets {text.count(len(gone), 'spell')}", lines))


def _contents(book: Spellbook) -> Iterator[str]:
    for level, spells in groupby(book.entries(), lambda spell: spell.level):
        marked = ((spell.name, "banned" if spell.banned else book.mark(spell)) for spell in spells)
        yield f"Level {level}: {', '.join(f'{name} ({mark})' if mark else name for name, mark in marked)}"
    if unlisted := _unlisted(book):
        yield f"Not on their spell list: {', '.join(unlisted)}"
    if book.can_close() and book.casting.closed:
        yield f"Closed to them: {', '.join(sorted(book.casting.closed.values()))}"


def listing(session: Session, caster: str | None) -> Card:
    """Show a character's spells, by level."""
    sheet = finding.find(session, caster)
    books = [system.book for system in access.read_unguarded(session, sheet).systems]
    lines: list[Line | str] = []
    for book in books:
        lines += [led(book.casting.caster_class.title()) if len(books) > 1 else "", *_contents(book)]
    shown = secrecy.about(session, sheet, lines if any(lines) else ["None yet. Use `/spells add` or `/spells learn`."])
    return answers.show(session, f"{sheet.name}'s spells", [*shown, secrecy.withheld(session, sheet)])


def facts(spell: Spell, level: int) -> list[str]:
    """Return what `/spells info` says of a spell at this caster level."""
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
        **{f"{label} at level {level}": rolls.unrolled(dice) for label, dice in formulas.dice_of(spell.effect, level)},
    }
    return [
        " · ".join(filter(None, kinds)),
        *(f"{label}: {value}" for label, value in parts.items() if value),
        *factlines.info(spell, level),
        formulas.scaled(spell.scaling, level),
        "Extra points make it stronger." if formulas.takes_points(spell.effect, spell.scaling) else "",
        f"Base cost in this campaign: {spell.cost:,}" if spell.cost is not None else "",
        spell.text,
    ]


def info(session: Session, typed: str, caster: str | None) -> Card:
    """Show a spell's facts, with what the character's own system adds."""
    sheet = access.controlled(session, caster) if caster else finding.active(session)
    if sheet is None or not sheet.castings:
        spell = lookup.any_spell(session, typed)
        return answers.show(session, spell.name, facts(spell, itemcasts.least_level(spell)))
    name = text.unhinted(typed)
    system = access.read_unguarded(session, sheet).system_for(name)
    book = system.book
    spell = book.catalog.get(name) or lookup.exact(session, name) or book.find(typed)
    known = f"{sheet.name} {'knows' if book.knows(spell) else 'does not know'} it."
    return answers.show(session, spell.name, [*facts(spell, system.level), *system.facts(spell), known])
