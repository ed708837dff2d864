"""Finding the character whom somebody means, among those that they may know of."""

import re
from collections.abc import Collection, Iterable

from bot.rules.core import limits, text
from bot.rules.core.errors import NoCharacter, Refusal
from bot.rules.model import rows
from bot.rules.model.sheet import Sheet
from bot.rules.reading import targets
from bot.rules.reading.tokens import TARGET
from bot.rules.session.session import Session

Named = str | Sheet | None  # What was typed for `caster:`, or the one whom a button or an entry is about.
_AND = re.compile(r"(?:^| )and |&", re.IGNORECASE)
_MENTION = re.compile(r"<@!?([0-9]{1,19})>")


def label(sheet: Sheet, among: Iterable[Sheet]) -> str:
    """Return a name that picks this character out. A player may have taken the name of an NPC they have not met."""
    shared = sum(text.key(other.name) == text.key(sheet.name) for other in among) > 1
    return f"{sheet.name} ({sheet.id})" if shared else sheet.name


def in_view(session: Session) -> list[Sheet]:
    """Return the characters whom the asker may know of."""
    return [sheet for sheet in session.sheets() if sheet.is_met or session.viewer.dm]


def seen(session: Session, caster: int) -> Sheet | None:
    """Return the character with this id, if the asker may know of them."""
    return next((sheet for sheet in in_view(session) if sheet.id == caster), None)


def open_sheets(session: Session) -> list[Sheet]:
    """Return the characters whose system and class the asker may know. An NPC's stay secret after it is met."""
    return [sheet for sheet in session.sheets() if session.viewer.dm or not sheet.npc]


def named(session: Session, typed: str) -> list[Sheet]:
    """Return the characters in view who have this name, or else whose name has a word that begins so."""
    key, sheets = text.key(typed), in_view(session)
    found = [s for s in sheets if key.startswith(own := text.key(s.name)) and key in (own, f"{own}{s.id}")]
    if len(found) > 1:  # Goblin 2 has the same key as the Goblin whose id is 2.
        return [s for s in found if typed.strip().lower() in (s.name.lower(), f"{s.name} ({s.id})".lower())] or found
    if found or not key:
        return found
    found = [s for s in sheets if any(text.key(word).startswith(key) for word in (s.name, *s.name.split()))]
    return [sheet for sheet in found if not sheet.retired] or found


def targeted(session: Session, caster: int, words: str) -> list[int]:
    """Return the ids of the characters in view among a target's words."""
    present = [sheet for sheet in in_view(session) if not sheet.retired]
    party = {sheet.name: sheet.id for sheet in present if not sheet.npc}
    everyone = {sheet.name: sheet.id for sheet in present} | party

    def read(part: str) -> tuple[list[int], bool]:
        found = targets.characters(part, everyone, party)
        named = [everyone[name] for name in found.names]
        return [*named, *([caster] if found.me else ()), *(party.values() if found.party else ())], found.others

    chosen, is_unclear = read(words)
    if is_unclear and not chosen and all(halves := targets.but_for(words)):
        (whole, _), (left_out, is_unclear) = map(read, halves)
        chosen = [] if is_unclear else [each for each in whole if each not in left_out]
    return list(dict.fromkeys(chosen))


def active(session: Session, user: int = 0) -> Sheet | None:
    """Return the character that a person is playing now. The person is the asker, unless `user` is given."""
    user = user or session.who.user
    own = session.played_by(user)
    if len(own) < 2:
        return own[0] if own else None
    chosen = session.draft.all(rows.ACTIVE).get(str(user))
    return max(own, key=lambda sheet: (sheet.id == chosen, sheet.id))


def with_names(session: Session, typed: str) -> str:
    """Return the text, with each mention of a player turned into the name of their character."""

    def name(mention: re.Match[str]) -> str:
        sheet = active(session, int(mention[1]))
        return sheet.name if sheet else mention[0]

    return _MENTION.sub(name, typed)


def find(session: Session, typed: Named) -> Sheet:
    """Return the character who is named, or else the asker's active one. The command is then under their secrets."""
    sheet = _find(session, typed)
    session.named[sheet.id] = sheet
    return sheet


def _how_to_make_one(session: Session) -> str:
    if not session.may_edit_sheets():
        return "In this campaign a DM makes them, so ask a DM for one."
    has_retired = any(sheet.owner == session.who.user for sheet in session.sheets())
    revive = ", or bring a retired one back with `/caster use`" if has_retired else ""
    return f"Make one with `/caster create`{revive}."


def without_character(session: Session) -> str:
    return f"You have no character here. {_how_to_make_one(session)}"


def _find(session: Session, typed: Named) -> Sheet:
    if isinstance(typed, Sheet):
        return typed
    if not typed:
        if sheet := active(session):
            return sheet
        if session.is_dm and session.sheets():
            example = next((each.name for each in session.party()), "Name")
            raise Refusal(
                f"Say which character. Use `caster:`, or begin the line with their name, like `{example}: fireball`."
            )
        raise NoCharacter(without_character(session))
    typed = text.unhinted(typed)
    found = named(session, typed)
    if len(found) == 1:
        return found[0]
    names = [label(sheet, found) for sheet in found or in_view(session)]
    if not names:
        raise NoCharacter(f"There are no characters here yet. {_how_to_make_one(session)}")
    problem = f"Which character is “{typed}”?" if found else f"No character here is called “{typed}”."
    raise Refusal(f"{problem} Choose from {text.some(names)}.")


def listed(session: Session, typed: str) -> list[Sheet]:
    """Return the characters in `me, Odo and Mira` or `the party`. An `and` in a name is part of that name."""
    exact: dict[str, list[Sheet]] = {}  # Or a list of hundreds would search hundreds for each.
    for sheet in in_view(session):
        exact.setdefault(sheet.name.lower(), []).append(sheet)

    def one(name: str) -> list[Sheet]:
        if len(found := exact.get(name.strip().lower(), [])) == 1:
            return [find(session, found[0])]
        word = targets.characters(name.strip(), ())
        return session.party() if word.party else [find(session, None if word.me else name)]

    found: list[Sheet] = []
    for part in text.unhinted(typed, limits.LIST).split(","):
        names = [part] if part.strip().lower() in exact or named(session, part) else _AND.split(part)
        found += [sheet for name in names if name.strip() for sheet in one(name)]
    return list({sheet.id: sheet for sheet in found}.values())


def _by_whole_names(session: Session, words: str) -> list[Sheet]:
    """Return the characters in view whom the words name, if they hold nothing else. Part of a word is not enough."""
    sheets = {sheet.name: sheet for sheet in in_view(session)}
    found = targets.characters(words, sheets, sheets)
    return [] if found.others or found.me or found.party else [sheets[name] for name in found.names]


def split_name(session: Session, line: str, caster: str | None, *, labels: bool = False) -> tuple[str | None, str]:
    """Return whom a line like `Hodge: -4` is for, as `caster:` would give it, and the rest of the line.

    Where lines have `labels`, as `Stealth: d20` has, only a character's own name counts as one.
    """
    name, colon, rest = line.partition(":")
    if not colon or not (name := name.strip()):
        return caster, line
    exact = [] if labels and "(" not in name else [sheet for sheet in named(session, name) if not name.isdecimal()]
    if not (exact or _by_whole_names(session, name)) and (labels or any(map(str.isdecimal, name))):
        return caster, line
    if caster:
        need_same(session, name, caster)
    return name, rest.strip()


def need_same(session: Session, name: str, caster: str | Sheet) -> None:
    """Refuse a line that begins with one character's name, when `caster:` gives another's."""
    meant = [caster] if isinstance(caster, Sheet) else listed(session, caster)
    if {sheet.id for sheet in listed(session, name)} != {sheet.id for sheet in meant}:
        raise Refusal("The line names one character, and `caster:` names another. Leave one of them out.")


def named_by_reason(session: Session, reason: str, leads: Collection[str] = ("on", "to", "for")) -> list[Sheet]:
    """Return the characters whose names are the whole of a reason or label, perhaps after one of `leads`.

    Whoever types `-4 on Hodge` probably means Hodge, so the command should ask.
    """
    lead, _, rest = reason.partition(" ")
    if not reason or reason.startswith('"') or (lead.lower() in TARGET and lead.lower() not in leads):
        return []
    return _by_whole_names(session, rest if lead.lower() in leads else reason)


def offered(session: Session, caster: str) -> Sheet:
    """Return the character whose id a button holds."""
    if sheet := session.sheet(int(caster)):
        return sheet
    raise Refusal("That character is gone. Use the command again.")
