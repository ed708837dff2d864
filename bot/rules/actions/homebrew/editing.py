"""`/dm spell`: a campaign's own spells, and its changes to listed ones."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from bot.rules.actions.homebrew import fields, lookup, versions
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS
from bot.rules.model.homebrew import ForPlayers, Homebrew, is_shipped
from bot.rules.model.rows import HOMEBREW
from bot.rules.model.spells import Spell
from bot.rules.session import access, journal
from bot.rules.session.session import Session


def _changes(cells: Mapping[str, str | None]) -> dict[str, Any]:
    return {field: fields.read_field(field, cell) for field, cell in cells.items() if cell and cell.strip()}


def _row(session: Session, name: str) -> Homebrew:
    return session.draft.get(HOMEBREW, text.key(name)) or Homebrew(name)


def _is_secret(session: Session, name: str) -> bool:
    """Return whether the spell was added for an NPC, and is on no list that a player's character reads."""
    if not _row(session, name).hidden:
        return False
    house = structs.replace(session.house, homebrew=ForPlayers(session.draft.all(HOMEBREW)))
    return not any(played.catalog(house).get(name) for played in lookup.in_use(session, npcs=False))


def _store(session: Session, brew: Homebrew) -> None:
    session.draft.put(HOMEBREW, text.key(brew.name), brew)
    limits.HOMEBREW.check(session.draft.count(HOMEBREW))


def _change(session: Session, name: str, listed: Spell | None, changes: dict[str, Any], secret: bool) -> None:
    if listed is None and "level" not in changes:
        raise Refusal(f"No spell here is called “{name}”. Check the spelling, or give a level to add it.")
    name = listed.name if listed else name
    for alias in changes.get("aliases", ()):
        if (taken := lookup.exact(session, alias)) and taken.key != text.key(name):
            raise Refusal(f"“{alias}” means {taken.name} already. Choose another alias.")
    _store(session, (versions.in_secret if secret else versions.for_everyone)(_row(session, name), changes))


def put_unlisted(session: Session, name: str, level: int, *, hidden: bool = False) -> None:
    """Add a spell to the lists that lack it. Any player may, so it changes nothing on a list that has it.

    A `hidden` spell of that name is treated as absent, or the player would learn of it.
    """
    row = _row(session, name)
    if not row.hidden and (row.given() or row.versions) and not is_shipped(text.key(name)):
        hidden = False  # Players have been told of a change to it, and hiding the row would take that back.
    name = name if row.hidden and not row.given() and not row.versions else row.name
    _store(session, structs.replace(row, name=name, unlisted_level=level, hidden=hidden))


def reveal(session: Session, key: str) -> None:
    """Let players know of this spell from now on."""
    row = session.draft.get(HOMEBREW, key)
    if row and row.hidden:
        _store(session, structs.replace(row, hidden=False))


def _remove(session: Session, name: str) -> None:
    listed, brews = lookup.exact(session, name), session.draft.all(HOMEBREW)
    key = listed.key if listed and text.key(name) not in brews else text.key(name)
    if key not in brews:
        raise Refusal(f"This campaign has not added or changed “{name}”. To forbid a spell, use `banned:true`.")
    row = brews[key]
    session.draft.drop(HOMEBREW, key)
    session.refresh()
    gone = "It is on no list now. Characters who knew it get it back if it is added again."
    result = "It is now as its spell list has it." if lookup.exact(session, row.name) else gone
    journal.log(session, "dm", f"Homebrew removed · {row.name}", [result], to=DMS if row.hidden else ALL)


def edit(session: Session, name: str, given: Mapping[str, str | None], remove: bool) -> None:
    """Add a spell, change the given fields of one, or with `remove` drop the campaign's changes to it."""
    access.need_dm(session)
    name, changes = fields.spell_name(name), _changes(given)
    if remove:
        if changes:
            raise Refusal("`remove:true` drops every change to the spell, so give it alone. `none` clears one field.")
        _remove(session, name)
        return
    if not changes:
        raise Refusal("Give what should change, like `level:3`, `effect:1d6/level max 10` or `banned:true`.")
    listed = lookup.exact(session, name)
    secret = listed is not None and _is_secret(session, listed.name)
    _change(session, name, listed, changes, secret)
    session.refresh()
    if listed and not lookup.exact(session, listed.name):
        raise Refusal(f"{listed.name} has no level for those classes. Give `level:` too.")
    told = {field: fields.as_typed(value) for field, value in changes.items()}
    told |= {
        field: fields.tidy(given[field] or "") for field in ("range", "area", "duration") if "{" in told.get(field, "")
    }
    lines = [f"{field.replace('_', ' ').capitalize()}: {words}" for field, words in told.items()]
    verb = "New spell" if not listed else "Spell banned" if changes.get("banned") else "Spell changed"
    lines += [f"Only DMs can see this spell. {versions.STILL_HIDDEN}"] if secret else []
    journal.log(session, "dm", f"{verb} · {listed.name if listed else name}", lines, to=DMS if secret else ALL)
