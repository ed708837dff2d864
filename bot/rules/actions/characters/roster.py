"""Making, editing, choosing and retiring characters."""

from collections.abc import Callable

from msgspec import structs

from bot.rules.actions.characters import classes, items
from bot.rules.actions.characters.classes import Fields
from bot.rules.core import armor, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, OTHERS, narrowed
from bot.rules.model.entries import Entry
from bot.rules.model.rows import ACTIVE, CASTERS
from bot.rules.model.sheet import Sheet
from bot.rules.reading import hiding, sheetnumbers
from bot.rules.session import access, finding, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.systems.character import Character
from bot.rules.views import edits, sheets


def admit(session: Session, sheet: Sheet) -> None:
    """Refuse a name that is taken, or one character too many. A player may take the name of an NPC not yet met."""
    others = [other for other in session.sheets() if other.id != sheet.id]
    (limits.NPCS if sheet.npc else limits.CASTERS).check(1 + sum(other.npc == sheet.npc for other in others))
    for other in finding.in_view(session):
        if other.id != sheet.id and text.key(other.name) == text.key(sheet.name):
            fix = "Bring them back with `/caster use`, or choose" if other.retired else "Choose"
            raise Refusal(f"That campaign already has a character called {other.name}. {fix} another name.")


def _set_owner(session: Session, sheet: Sheet, fields: Fields) -> None:
    if fields.npc and fields.player:
        raise Refusal("An NPC has no player. Give `npc:` or `player:`, not both.")
    npc = (sheet.npc and not fields.player) if fields.npc is None else fields.npc
    if npc != sheet.npc:
        access.need_dm(session)
    if npc:
        sheet.owner = 0
    elif fields.player or sheet.npc:
        sheet.owner = fields.player or session.who.user
    sheet.npc = npc


def _set_score(sheet: Sheet, name: str, typed: classes.Typed) -> None:
    """Set the score's full value, which clears any sacrifice."""
    lost = sheet.sacrificed.pop(name, (0, 0))[0]
    full = sheet.scores[name] + lost if name in sheet.scores else None
    sheet.scores[name] = sheetnumbers.read(name, typed).value(full, 1, limits.MAX_SCORE)


def _set_max_hp(session: Session, sheet: Sheet, most: int) -> None:
    """Change the maximum and keep the wounds. A new maximum neither kills nor raises the dead."""
    hp = Character(sheet, session.house).body.hp
    was_dead, sheet.max_hp = hp.is_dead, most
    if was_dead and most:
        hp.set(hp.floor)
    elif was_dead and not session.is_dm:
        raise Refusal(f"{sheet.name} is dead. Only a DM can stop tracking their HP.")
    elif hp.is_dead:
        raise Refusal(
            f"With {sheet.wounds:,} HP of wounds, a maximum of {most:,} would kill {sheet.name}. "
            "Change their HP with `/hp` first."
        )


def _fill(session: Session, sheet: Sheet, fields: Fields) -> None:
    _set_owner(session, sheet, fields)
    if fields.name is not None:
        hiding.need_open(fields.name, "To keep a character secret, a DM makes them with `npc:true`.", name=True)
        sheet.name = text.name(fields.name)
    if fields.name is not None or fields.npc is not None:
        admit(session, sheet)
    for field in "shield", "encumbrance", "book", "trained":
        if (value := getattr(fields, field)) is not None:
            setattr(sheet, field, value)
    for name, typed in fields.scores.items():
        _set_score(sheet, name, typed)
    if fields.hp is not None:
        given = sheetnumbers.read("hp", fields.hp)
        _set_max_hp(session, sheet, given.value(sheet.max_hp or None, int(given.is_change), limits.POINTS.most))
    if fields.armor is not None:
        sheet.armor, sheet.armor_plus = armor.read(fields.armor)


def _granted(fields: Fields, verb: str) -> list[str]:
    """Return what an edit set, for those who may not see the sheet. What is in the pool or purse is only named."""
    given = {name: value for name, value in structs.asdict(fields).items() if value is not None}
    scores = [f"{name.upper()} {_as_typed(value)}" for name, value in given.pop("scores").items()]
    named = [name for name in ("points", "gold", "player") if given.pop(name, None) is not None]
    shown = [f"{name.removeprefix('caster_')} {_as_typed(value)}" for name, value in given.items()]
    return [f"{verb}: {'; '.join([*scores, *shown, *named])}"]


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return text.some(text.unhinted(str(value), limits.LIST).split(", "), 40)


def create(session: Session, fields: Fields) -> None:
    access.need_sheet_rights(session)
    user = session.who.user
    if fields.player not in (None, user):
        access.need_dm(session)
    sheet = Sheet(session.draft.next_number, "", user)
    _fill(session, sheet, fields)
    lines = classes.put(session, sheet, fields, None)
    character = Character(sheet, session.house)
    character.normalize()
    earlier = [other.name for other in session.sheets() if other.owner == sheet.owner and not other.npc]
    session.draft.put(CASTERS, str(sheet.id), sheet)
    session.draft.drop(ACTIVE, str(sheet.owner))  # With no choice on record, a player's newest caster is active.
    entry = journal.post_entry(
        session, "sheet", f"{sheet.name} joins", [*sheets.particulars(character).values(), *lines], sheet
    )
    if earlier and not sheet.npc:
        entry.remarks = narrowed([f"Their player's other characters here: {text.some(earlier)}."], ALL)
    journal.record(session, entry)


def edit(session: Session, fields: Fields, caster: str | None) -> None:
    _edit(session, fields, caster, lambda character: classes.edit(session, character, fields))


def multiclass(session: Session, fields: Fields, caster: str | None, remove: bool) -> None:
    """Add a class to a character, or change or drop one."""
    _edit(session, fields, caster, lambda old: classes.multiclass(session, old.sheet, fields, remove=remove), remove)


def _figures(character: Character) -> tuple[list[str], list[str]]:
    """Return what follows from the sheet's fields: the magic that the character has left, and their hit points."""
    return character.magic(), [str(character.body.hp)]


def _edit(
    session: Session, fields: Fields, caster: str | None, reclass: Callable[[Character], list[str]], drops: bool = False
) -> None:
    """Change a sheet, and log what changed. `reclass` changes its classes, and returns what to say of that."""
    access.need_sheet_rights(session)
    old = access.take_up(session, access.controlled(session, caster))
    sheet = old.sheet
    before, figures, was_npc, owner, name = edits.snapshot(old), _figures(old), sheet.npc, sheet.owner, sheet.name
    lines = timers.cut_short(old) if classes.ends_timer(sheet, fields, remove=drops) else []
    _fill(session, sheet, fields)
    sheet.revealed = sheet.npc and (sheet.revealed or not was_npc)
    if was_npc and text.key(name) != text.key(sheet.name):  # They are a stranger again.
        sheet.revealed, sheet.met_since = False, session.draft.next_number
    stricken = {(each.key, each.spec.name) for each in old.systems if each.awaits() or not each.is_able()}
    more = list(filter(None, reclass(old)))
    character = Character(sheet, session.house)
    if not session.is_dm and stricken - {(each.key, each.spec.name) for each in character.systems}:
        raise Refusal(f"{name} has not yet got over what their magic did to them. Only a DM can change that class now.")
    character.normalize()
    changed = edits.changes(before, edits.snapshot(character))
    results = [
        text.difference(*pair, "; ") for pair in zip(figures, _figures(character), strict=True) if pair[0] != pair[1]
    ]
    if not (changed or results or more):
        raise Refusal(f"That changes nothing on {sheet.name}'s sheet. Give what should change, like `level:6`.")
    if was_npc and not sheet.npc:  # The table meets them as they are now, and learns nothing of what they were.
        secrecy.drop_guard(session, sheet)
        items.reveal_spells(session, sheet)
        entry = journal.post_entry(
            session, "sheet", f"{sheet.name} joins", sheets.particulars(character).values(), sheet
        )
    else:
        told, granted = [changed, *results, *more], _granted(fields, "Dropped" if drops else "Set")
        entry = journal.post_entry(
            session, "sheet", f"{sheet.name}'s sheet changes", [*told, *lines], sheet, granted=granted
        )
        _lead_with(entry, next(filter(None, told)))
    entry.proxy = session.is_dm and owner not in (0, session.who.user)
    if sheet.owner not in (0, owner):
        entry.remarks = narrowed([f"<@{sheet.owner}> plays {sheet.name} now."], ALL)
        entry.pings = journal.player_of(session, sheet)
    journal.record(session, entry)


def _lead_with(entry: Entry, change: str) -> None:
    """Put the change first in the post, with what stands in for it for other players, so that the log quotes it."""
    assert entry.post
    first = [line for line in entry.post.lines if line.text == change or line.to == OTHERS]
    entry.post.lines, entry.gist = first + [line for line in entry.post.lines if line not in first], len(first)


def use(session: Session, caster: str) -> None:
    """Make this the asker's active character, or bring a retired one back."""
    sheet = access.controlled(session, caster, retired=True)
    own = sheet.owner == session.who.user
    if not sheet.retired and not own:
        raise Refusal(f"{sheet.name} is not yours. To act for them, add `caster:`, or cast like `{sheet.name}: sleep`.")
    if sheet is finding.active(session):
        raise Refusal(f"{sheet.name} is already your active character. `/status` shows them.")
    if own:
        session.draft.put(ACTIVE, str(sheet.owner), sheet.id)
    title = f"{sheet.name} {'returns' if sheet.retired else 'is now active'}"
    if sheet.retired:
        access.edit(session, sheet).sheet.retired = False
    journal.log(session, "sheet", title, [access.read_unguarded(session, sheet).summary()], sheet)


def retire(session: Session, caster: str | None) -> None:
    """Take one character or several out of play, in one entry. Only DMs hear of an NPC."""
    leaving = access.several(session, caster) or [access.controlled(session, None)]
    lines, advice = [], "To bring a character back, use `/caster use`."
    for character in [access.take_up(session, sheet) for sheet in leaving]:
        sheet = character.sheet
        lead = f"{sheet.name}: " if len(leaving) > 1 else ""
        lines += secrecy.about(session, sheet, [lead + note for note in timers.cut_short(character) if note])
        sheet.retired = True
    if len(leaving) == 1:
        journal.log(session, "sheet", f"{sheet.name} retires", [*lines, advice], sheet)
        return
    named = [sheet for sheet in leaving if not sheet.npc] or leaving
    if npcs := [sheet.name for sheet in leaving if sheet not in named]:
        lines += narrowed([f"NPCs who retire too: {text.some(npcs, 40)}."], DMS)
    title = f"{text.some([sheet.name for sheet in named], 4)} retire{'s' * (len(named) == 1)}"
    entry = journal.post_entry(session, "sheet", title, lines, to=DMS if named[0].npc else ALL, for_everyone=[advice])
    entry.touched = [sheet.id for sheet in named]
    journal.record(session, entry)


def reveal(session: Session, caster: str | None) -> None:
    """Let the party meet an NPC, or stop hiding a character's numbers after a secret cast."""
    character = access.caster(session, caster)
    sheet = character.sheet
    if not sheet.is_met:
        sheet.revealed = True
        journal.log(session, "dm", f"The party meets {sheet.name}", ["Spells can now be cast at them by name."])
        return
    if sheet.npc:
        raise Refusal(f"The party has met {sheet.name} already. An NPC's numbers stay private.")
    if not sheet.veiled:
        raise Refusal(
            f"No secret cast is hiding {sheet.name}'s numbers. `/status share:true` posts what others may see."
        )
    sheet.veiled = ()
    secrecy.drop_guard(session, sheet)
    journal.log(session, "play", f"{sheet.name} reveals their numbers", sheets.remaining(character), sheet)
