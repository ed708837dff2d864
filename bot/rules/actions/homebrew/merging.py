"""What a file's rows would do to a campaign's spells. It touches no draft, so it can run beside the event loop."""

import zlib
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from msgspec import Struct, json, structs

from bot.rules.actions.homebrew import fields, spellfile, versions
from bot.rules.actions.homebrew.lookup import ClassList
from bot.rules.actions.homebrew.spellfile import Wanted
from bot.rules.core import limits, text
from bot.rules.core.badrows import BadRows
from bot.rules.core.errors import Refusal
from bot.rules.model import spelling
from bot.rules.model.homebrew import FIELDS, ForPlayers, Homebrew, are_two_spells, is_shipped
from bot.rules.model.spells import Spell
from bot.rules.reading import headings, names

MOST_GUESSES = 500

_COMPARED = [field for field in FIELDS if field != "classes"]


class Step(Struct, array_like=True):
    """A row to store, if the one that it replaces is still what the preview saw."""

    number: int
    replaces: int
    brew: Homebrew


class Merged(Struct):
    steps: list[Step] = []
    new: list[str] = []
    changed: list[str] = []
    changes: list[str] = []  # For each changed spell, what it was and what it becomes.
    unchanged: list[str] = []
    notes: list[str] = []


def fingerprint(brew: Homebrew | None) -> int:
    """Return a checksum of a stored spell, to tell whether it has changed since the preview."""
    return zlib.crc32(json.encode(brew))


def _differences(old: Spell | None, new: Spell) -> Iterator[str]:
    if old is None or (old.listed and not new.listed) or (old.loose and not new.loose):
        yield f"joins the list at level {new.level}"
    for field in _COMPARED if old else ():
        was, becomes = getattr(old, field), getattr(new, field)
        if set(was) != set(becomes) if isinstance(was, tuple) else was != becomes:
            was, becomes = (headings.shown(fields.as_typed(value), limits.LABEL.most) for value in (was, becomes))
            yield f"{field.replace('_', ' ')} {was} → {becomes}"


def _levels(rows: Sequence[Wanted]) -> str:
    """Return the levels that the rows give, like `3` or `cleric 1, wizard 2`."""
    given = [(row.classes, row.changes["level"]) for row in rows if "level" in row.changes]
    return ", ".join(f"{'/'.join(classes)} {level}".strip() for classes, level in given)


class _Merger:
    def __init__(self, lists: Sequence[ClassList], homebrew: Mapping[str, Homebrew], bad: BadRows) -> None:
        self.lists, self.homebrew, self.bad = lists, homebrew, bad
        self.before = [each.under(homebrew) for each in lists]
        self.merged = Merged()
        self.guesses = 0

    def exact(self, name: str) -> Spell | None:
        """Return the spell of exactly this name. A spell's own name on any list comes before an alias."""
        key = text.key(name)
        found = [spell for catalog in self.before if (spell := catalog.by_key.get(key))]
        found = [spell for spell in found if not are_two_spells(key, spell.key)]
        return min(found, key=lambda spell: spell.key != key, default=None)

    def listed(self, row: Wanted) -> Spell | None:
        """Return the listed spell that a row names, mending no typo. Grog's Fireball at another level is not one."""
        if spell := self.exact(row.name):
            return spell
        for each, catalog in zip(self.lists, self.before, strict=True):
            found = names.sure(row.name, each.listed)
            if found and not are_two_spells(text.key(row.name), found.key):
                spell = catalog.spells[found.key]
                levels = None, found.level, spell.level
                if row.changes.get("level") in levels or spelling.key(row.name) == spelling.key(spell.name):
                    return spell
        return None

    def note_if_near(self, name: str) -> None:
        self.guesses += 1
        if self.guesses <= MOST_GUESSES:
            near = names.guess(name, self.lists[0].listed, lambda _: False)
            if near.clear:
                self.merged.notes.append(
                    f"{name} will be a new spell. If it is {near.spells[0].name}, write that name."
                )

    def check_repeats(self, rows: Sequence[Wanted]) -> None:
        first: dict[str, Wanted] = {}
        for row in rows:
            earlier = [first.setdefault(name, row) for name in row.classes or [""]]
            if other := next((each for each in earlier if each.changes != row.changes), None):
                self.bad.add(row.number, f"{row.name} is on row {other.number} too. Keep one.")

    def brew(self, name: str, listed: Spell | None, rows: Sequence[Wanted]) -> Homebrew:
        key = text.key(name)
        brew = self.homebrew.get(key) or Homebrew(name)
        rows = sorted(rows, key=lambda row: bool(row.classes))
        if listed is None:
            first = next((row for row in rows if "level" in row.changes), None)
            if first is None:
                raise Refusal(
                    f"No spell here is called “{name}”. Check the spelling, or give it a level in its own row."
                )
            if not is_shipped(key):
                brew = structs.replace(brew, classes=first.classes or None, **first.changes)
                rows = [row for row in rows if row is not first]
            elif not first.classes:  # Another edition has it, and a caster may yet take that list up.
                brew = structs.replace(brew, unlisted_level=first.changes["level"])
        for row in rows:
            brew = versions.for_some(brew, row.classes, row.changes)
        return brew

    def changes(self, key: str, brew: Homebrew, rows: Sequence[Wanted]) -> list[str]:
        """Return each difference that it makes to a class that has the spell, or that the rows name."""
        named = {name for row in rows for name in row.classes}
        after = ChainMap({key: brew}, self.homebrew)  # type: ignore[arg-type]
        by_change: dict[str, dict[str, None]] = {}
        concerned = set()
        for each, before in zip(self.lists, self.before, strict=True):
            old, new = before.by_key.get(key), each.under(after).by_key.get(key)
            if new and (each.caster_class in named or not (new.listed or are_two_spells(key, new.key))):
                concerned.add(each.caster_class)
                if change := ", ".join(_differences(old, new)):
                    by_change.setdefault(change, {})[each.caster_class] = None
        return [
            change if classes.keys() == concerned and not named else f"for {'/'.join(classes)}, {change}"
            for change, classes in by_change.items()
        ]

    def add(self, listed: Spell | None, rows: Sequence[Wanted]) -> None:
        merged, name = self.merged, listed.name if listed else rows[0].name
        key, brew = text.key(name), self.brew(name, listed, rows)
        old = self.homebrew.get(key)
        if old and old.hidden and not any(each.under(ForPlayers(self.homebrew)).get(name) for each in self.lists):
            brew = reduce(versions.in_secret, (row.changes for row in rows), old)
            merged.notes.append(f"{name} is changed in secret. {versions.STILL_HIDDEN}")
        elif listed is None:
            merged.new.append(f"{name} ({_levels(rows)})")
            self.note_if_near(name)
        elif changes := self.changes(key, brew, rows):
            merged.changed.append(name)
            merged.changes.append(f"{name}: {'; '.join(changes)}")
        else:
            merged.unchanged.append(name)
            if not is_shipped(key) or not any(row.changes for row in rows):  # Else it may matter on another edition.
                return
        merged.steps.append(Step(rows[0].number, fingerprint(old), brew))


def check_aliases(steps: Sequence[Step], homebrew: Mapping[str, Homebrew], bad: BadRows) -> None:
    """Mark each row whose alias would mean two of the campaign's own spells."""
    numbers = {text.key(step.brew.name): step.number for step in steps}
    after = {**homebrew, **dict(zip(numbers, (step.brew for step in steps), strict=True))}
    means = {key: key for key in after}
    for key, brew in after.items():
        for alias in brew.all_aliases():
            other = means.setdefault(text.key(alias), key)
            if other != key and (number := numbers.get(key) or numbers.get(other)):
                bad.add(number, f"“{alias}” means {after[other].name} already. Choose another alias.")
    limits.HOMEBREW.check(len(after))


def _apart(rows: Sequence[Wanted], found: list[Spell | None]) -> list[Spell | None]:
    """Make Oda's Magic Missile a spell of its own, if the file also has Magic Missile under another name."""
    written: dict[str, set[str]] = {}
    for row, spell in zip(rows, found, strict=True):
        written.setdefault(spell.key if spell else "", set()).add(spelling.key(row.name))

    def is_own(row: Wanted, spell: Spell) -> bool:
        is_its_name = text.key(row.name) in map(text.key, (spell.name, *spell.aliases))
        return len(written[spell.key]) > 1 and bool(spelling.unowned(row.name)) and not is_its_name

    return [None if spell and is_own(row, spell) else spell for row, spell in zip(rows, found, strict=True)]


def merge(content: bytes, lists: Sequence[ClassList], homebrew: Mapping[str, Homebrew]) -> Merged:
    """Work out what a file of spells would change. Refuse it, naming every bad row, if any is bad."""
    wanted, notes, bad = spellfile.read(content)
    merger = _Merger(lists, homebrew, bad)
    spells: dict[str, tuple[Spell | None, list[Wanted]]] = {}
    for row, listed in zip(wanted, _apart(wanted, list(map(merger.listed, wanted))), strict=True):
        key = listed.key if listed else text.key(row.name)
        if key != text.key(row.name) and listed:
            merger.merged.notes.append(f"Read “{row.name}” as {listed.name}.")
        for alias in row.changes.get("aliases", ()):
            if (taken := merger.exact(alias)) and taken.key != key and is_shipped(taken.key):
                bad.add(row.number, f"“{alias}” means {taken.name} already. Choose another alias.")
        spells.setdefault(key, (listed, []))[1].append(row)
        limits.HOMEBREW.check(len(spells))
    for listed, rows in spells.values():
        with bad.at(rows[0].number):
            merger.check_repeats(rows)
            merger.add(listed, rows)
    check_aliases(merger.merged.steps, homebrew, bad)
    bad.need_none()
    if not spells:
        raise Refusal("\n".join(["The file has no spells that I can use.", *notes]))
    merger.merged.notes = list(dict.fromkeys(notes + merger.merged.notes))
    return merger.merged
