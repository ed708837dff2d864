"""`/campaign show` and `/campaign set`."""

from bot.rules.actions.characters import spellbook
from bot.rules.core import clock, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line
from bot.rules.model.rows import CHANNELS, DM_CHANNEL, SETTINGS
from bot.rules.session import access, answers, finding, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS
from bot.rules.systems.houserules import DEFAULTS, OPTIONS, TABLE_KINDS
from bot.rules.views.cards import Card


def show(session: Session) -> Card:
    in_use = {
        session.house.option("system"),
        *(each.system for sheet in finding.open_sheets(session) for each in sheet.castings.values()),
    }
    unused = {name for key, system in SYSTEMS.items() if key not in in_use for name in system.spec.options}
    options = {
        name: OPTIONS[name].show(value)
        for name, value in session.options.items()
        if name not in unused or value != DEFAULTS[name]
    }
    own_tables = [TABLE_KINDS[name].title for name in sorted(session.house.tables)]
    return answers.show(
        session,
        options.pop("name"),
        [
            f"{clock.date(session.date())} · {text.count(len(session.party()), 'caster')}",
            f"DM: {text.listed(session.dms().mentions()) or 'none. A server manager can use `/campaign dm`.'}",
            f"Channels: {text.listed(f'<#{channel}>' for channel in sorted(session.draft.all(CHANNELS)))}",
            f"Homebrew: {text.count(len(session.house.homebrew), 'spell')}" if session.house.homebrew else "",
            f"Own tables: {text.listed(own_tables)}" if own_tables else "",
            *(f"{name}: {value}" for name, value in options.items()),
        ],
    )


def option_name(typed: str) -> str:
    """An option by its full name, or by the part after the dot where that is no other's."""
    short = [name for name in OPTIONS if text.key(name.rpartition(".")[2]) == text.key(text.unhinted(typed))]
    return short[0] if len(short) == 1 else text.pick(typed, OPTIONS, "an option")


def set_option(session: Session, typed: str, value: str) -> None:
    access.need_dm(session)
    name = option_name(typed)
    option = OPTIONS[name]
    old, new = session.options[name], option.read(value)
    if new == old:
        raise Refusal(f"`{name}` is {option.show(old)} already. `/campaign show` lists every option.")
    if name == DM_CHANNEL and [str(new)] == list(session.draft.all(CHANNELS)):
        raise Refusal(f"<#{new}> is where the players play. Choose one for DMs only, or `/campaign link` theirs first.")
    sheets = sorted(session.sheets(), key=lambda sheet: sheet.id)
    before = [access.edit(session, sheet).summary() for sheet in sheets]
    session.draft.put(SETTINGS, name, new)
    session.refresh()
    lead = "When on," if DEFAULTS[name] == "off" else "This sets"
    lines: list[Line | str] = [f"{option.show(old)} → {option.show(new)}", f"{lead} {OPTIONS[name].means}."]
    if name == DM_CHANNEL and new:
        lines.append("To give commands there too, `/campaign link` it. Their public posts still reach the players.")
    for sheet, was in zip(sheets, before, strict=True):
        character = access.edit(session, sheet)
        notes = [line for each in character.systems if name == "spell-list" for line in spellbook.refile(each.book)]
        character.settle()
        if character.summary() != was:
            notes.append(f"{was} → {character.summary()}")
        lines += secrecy.about(
            session, character.sheet, [f"{sheet.name}: {note}" for note in notes if not sheet.retired]
        )
    journal.log(session, "dm", f"House rule · {name}", lines)
