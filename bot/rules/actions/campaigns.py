"""Starting a campaign, and its options, channels and DMs."""

from bot.rules.actions import spellbook
from bot.rules.cards import Card, Reply
from bot.rules.core import clock, limits, text
from bot.rules.core.audience import Line
from bot.rules.core.errors import Refusal
from bot.rules.rows import CHANNELS, DEFAULTS, DM_CHANNEL, DMS, ONLY, OPTIONS, SETTINGS, TABLE_KINDS, Dms
from bot.rules.service import Rules
from bot.rules.session import Session, Who
from bot.rules.systems import SYSTEMS


async def need_free_channel(rules: Rules, who: Who) -> None:
    if not who.manages_channel:
        raise Refusal("Starting a campaign takes Manage Channels or Manage Messages here. Ask someone who has one.")
    if await rules.store.campaign_in(who.channel):
        raise Refusal("This channel has a campaign already. See it with `/campaign show`, or use another channel.")


async def start(rules: Rules, who: Who, system: str | None, name: str, dm: int | None) -> Reply:
    await need_free_channel(rules, who)
    name = OPTIONS["name"].read(name)

    def begin(session: Session) -> None:
        draft = session.draft
        draft.put(CHANNELS, str(who.channel), True)
        draft.put(DMS, ONLY, Dms(list(dict.fromkeys([who.user, dm or who.user]))))
        draft.put(SETTINGS, "name", name)
        draft.put(SETTINGS, "system", system or DEFAULTS["system"])
        session.refresh()
        lines = [
            f"DM: {text.listed(session.dms().mentions())}",
            f"Magic system: {SYSTEMS[session.options['system']].title}, unless a caster picks another.",
            "Players: `/caster create`, then `/cast`. `/help` explains both.",
            "DM: `/campaign set` has the house rules, and `/help topic:dm` your commands.",
        ]
        session.record(session.draft_entry("start", f"{name} begins", lines), undoable=False)

    return await rules.run_in(lambda: rules.store.create(who.guild), who, begin)


def show(session: Session) -> Card:
    in_use = {session.options["system"], *(sheet.system for sheet in session.open_sheets())}
    unused = {name for system in SYSTEMS.values() if system.name not in in_use for name in system.options}
    options = {name: value for name, value in session.options.items() if name not in unused or value != DEFAULTS[name]}
    own_tables = [TABLE_KINDS[name].title for name in sorted(session.house.tables)]
    return session.show(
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


def players(session: Session) -> tuple[set[int], list[int]]:
    """For a DM: the people who own a caster and are not named as DMs, and the roles that would make them one."""
    session.need_dm()
    return {sheet.owner for sheet in session.sheets()} - {0, *session.dms().users}, session.dms().roles


def set_option(session: Session, typed: str, value: str) -> None:
    session.need_dm()
    name = option_name(typed)
    old, new = session.options[name], OPTIONS[name].read(value)
    if new == old:
        raise Refusal(f"`{name}` is {old} already. `/campaign show` lists every option.")
    if name == DM_CHANNEL and [new] == [f"<#{channel}>" for channel in session.draft.all(CHANNELS)]:
        raise Refusal(f"{new} is where the players play. Choose one for DMs only, or `/campaign link` theirs first.")
    sheets = sorted(session.sheets(), key=lambda sheet: sheet.id)
    before = [session.edit(sheet).summary() for sheet in sheets]
    session.draft.put(SETTINGS, name, new)
    session.refresh()
    lead = "When on," if DEFAULTS[name] == "off" else "This sets"
    lines: list[Line | str] = [f"{old} → {new}", f"{lead} {OPTIONS[name].means}."]
    if name == DM_CHANNEL and new != "none":
        lines.append("To give commands there too, `/campaign link` it. Their public posts still reach the players.")
    for sheet, was in zip(sheets, before, strict=True):
        magic = session.edit(sheet)
        notes = spellbook.refile(magic) if name == "spell-list" else []
        magic.settle()
        if magic.summary() != was:
            notes.append(f"{was} → {magic.summary()}")
        lines += session.about(magic.sheet, [f"{sheet.name}: {note}" for note in notes if not sheet.retired])
    session.log("dm", f"House rule · {name}", lines)


def link(session: Session, channel: int, *, allowed: bool) -> None:
    session.need_dm()
    if not allowed:
        raise Refusal(f"Linking takes Manage Channels or Manage Messages in <#{channel}>. Ask someone who has one.")
    if str(channel) in session.draft.all(CHANNELS):
        raise Refusal(f"<#{channel}> is linked already. `/campaign show` lists the channels.")
    session.draft.put(CHANNELS, str(channel), True)
    limits.CHANNELS.check(len(session.draft.all(CHANNELS)))
    session.log("dm", "Channel linked", [f"<#{channel}> and its threads are part of this campaign."])


def unlink(session: Session, channel: int) -> None:
    session.need_dm()
    channels = session.draft.all(CHANNELS)
    if str(channel) not in channels:
        raise Refusal(f"<#{channel}> is not linked to this campaign. `/campaign show` lists the channels.")
    if len(channels) == 1:
        raise Refusal("That is the campaign's only channel. `/campaign link` another first, or use `/campaign delete`.")
    session.draft.drop(CHANNELS, str(channel))
    session.log("dm", "Channel unlinked", [f"<#{channel}> is no longer part of this campaign."])


def appoint(session: Session, user: int | None, role: int | None, remove: bool) -> None:
    if not session.who.manages_server:
        session.need_dm()
    chosen = user or role
    if not chosen or (user and role):
        raise Refusal("Give `user:` or `role:`, one at a time.")
    if role == session.who.guild:
        raise Refusal("If everyone were a DM there would be no secrets. Choose a narrower role.")
    dms = session.draft.edit(DMS, ONLY)
    ids, mention = (dms.users, f"<@{user}>") if user else (dms.roles, f"<@&{role}>")
    if remove != (chosen in ids):
        raise Refusal(f"{mention} is {'not a DM' if remove else 'a DM already'}. `/campaign show` says who is.")
    if remove:
        ids.remove(chosen)
    else:
        ids.append(chosen)
    limits.DMS.check(len(dms.mentions()))
    if not dms.mentions():
        raise Refusal("A campaign needs a DM. Appoint another first.")
    lines = [f"{mention} is {'no longer' if remove else 'now'} a DM, by the word of <@{session.who.user}>."]
    entry = session.draft_entry("dm", "The DMs change", lines)
    entry.as_dm = True
    session.record(entry)
