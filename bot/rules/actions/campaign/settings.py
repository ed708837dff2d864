"""`/campaign show` and `/campaign set`."""

from bot.rules.actions.characters import spellbook
from bot.rules.core import clock, text
from bot.rules.core.errors import Refusal
from bot.rules.core.options import DEFAULT, Value
from bot.rules.model.audience import Line, led
from bot.rules.model.rows import CHANNELS, DM_CHANNEL, SETTINGS
from bot.rules.reading import durations
from bot.rules.session import access, answers, finding, journal, rulechanges
from bot.rules.session.session import Session
from bot.rules.systems import SYSTEMS
from bot.rules.systems.houserules import DEFAULTS, OPTIONS, TABLE_KINDS, round_seconds
from bot.rules.views.cards import Card
from bot.store import chunks


def systems_in_play(session: Session) -> list[str]:
    """Return the campaign's default system, then those of the characters whose systems the asker may know."""
    played = (each.system for sheet in finding.open_sheets(session) for each in sheet.castings.values())
    return list(dict.fromkeys([session.house.option("system"), *played]))


def show(session: Session) -> Card:
    """Return the campaign's DMs, channels and changed house rules."""
    house = session.house
    changed = [name for name, value in session.options.items() if value != DEFAULTS[name]]
    rules = [name for name in changed if name not in ("name", "system", DM_CHANNEL)]
    own_tables = [
        *(TABLE_KINDS[name].title for name in sorted(house.tables)),
        *(f"{name} slots" for name in sorted(house.slot_tables)),
    ]
    facts = {
        "DM": text.listed(session.dms().mentions()) or "none. A server manager can use `/campaign dm`.",
        "Channels": text.listed(f"<#{channel}>" for channel in sorted(session.draft.all(CHANNELS))),
        DM_CHANNEL: OPTIONS[DM_CHANNEL].show(session.options[DM_CHANNEL]) if session.viewer.dm else "",
        "Magic": text.listed(SYSTEMS[name].spec.title for name in systems_in_play(session)),
        "Homebrew": text.count(len(house.homebrew), "spell") if house.homebrew else "",
        "Own tables": text.listed(own_tables),
    }
    return answers.show(
        session,
        house.option("name"),
        [
            f"{clock.date(session.date())} · {text.count(len(session.party()), 'character')}",
            *(led(f"{label}:", f" {fact}") for label, fact in facts.items() if fact),
            led("House rules"),
            *([f"{name}: {OPTIONS[name].show(session.options[name])}" for name in rules] or ["None changed."]),
            "`/campaign set` lists every option as you type." if session.viewer.dm else "",
        ],
    )


def option_name(typed: str) -> str:
    """Return the full name of the option that was typed. The part after the dot is enough if it is unique."""
    short = [name for name in OPTIONS if text.key(name.rpartition(".")[2]) == text.key(text.unhinted(typed))]
    return short[0] if len(short) == 1 else text.pick(typed, short or OPTIONS, "an option")


def _explained(session: Session, name: str, old: Value, new: Value) -> list[Line | str]:
    option = OPTIONS[name]
    lead = "When on," if DEFAULTS[name] == "off" else "This sets"
    lines: list[Line | str] = [f"{option.show(old)} → {option.show(new)}", f"{lead} {option.means}."]
    table = option.table(new)
    if new == DEFAULT and not table and (article := option.says(new, session.options)):
        lines.append(f"Back to {article}.")
    if name == DM_CHANNEL and new:
        lines.append("To use commands there too, `/campaign link` it. Public posts will still go to the players.")
    return [*lines, *table]


def _put(session: Session, name: str, new: Value) -> None:
    old = session.options[name]
    before = rulechanges.figures(session)
    session.draft.put(SETTINGS, name, new)
    changed = rulechanges.apply(session, before, spellbook.refile_all if name == "spell-list" else lambda _: [])
    journal.log(session, "dm", f"House rule · {name}", changed, for_everyone=_explained(session, name, old, new))


async def set_option(session: Session, typed: str, value: str) -> None:
    """Change a house rule, and bring every sheet into line with it."""
    access.need_dm(session)
    name = option_name(typed)
    option = OPTIONS[name]
    new = option.read(durations.without_rounds(value, round_seconds(session.house)) if option.timed else value)
    if new == session.options[name]:
        raise Refusal(f"`{name}` is {option.show(new)} already. `/campaign show` lists the house rules.")
    if name == DM_CHANNEL and [str(new)] == list(session.draft.all(CHANNELS)):
        raise Refusal(f"<#{new}> is where the players play. Choose a channel that only DMs can read.")
    await chunks.over_rows(len(session.sheets()), _put, session, name, new)
