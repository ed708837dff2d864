"""Starting a campaign, and its channels and DMs."""

from collections.abc import Collection

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.rows import CHANNELS, DMS, ONLY, SETTINGS, Dms
from bot.rules.service import Listed, Service
from bot.rules.session import access, journal
from bot.rules.session.session import Session, Who
from bot.rules.systems import SYSTEMS
from bot.rules.systems.houserules import DEFAULTS, OPTIONS
from bot.rules.views.cards import Reply


async def need_free_channel(service: Service, who: Who) -> None:
    """Refuse unless the asker manages this channel and it has no campaign."""
    if not who.manages_channel:
        raise Refusal("You need Manage Channels or Manage Messages to put a campaign here. Ask someone who has one.")
    if await service.store.campaign_in(who.channel):
        raise Refusal("This channel has a campaign already. See it with `/campaign show`, or use another channel.")


async def start(service: Service, who: Who, system: str | None, name: str, dm: int | None) -> Reply:
    """Start a campaign in this channel, with the asker and `dm` as its DMs."""
    await need_free_channel(service, who)
    name = str(OPTIONS["name"].read(name))

    def begin(session: Session) -> None:
        draft = session.draft
        draft.put(CHANNELS, str(who.channel), True)
        draft.put(DMS, ONLY, Dms(list(dict.fromkeys([who.user, dm or who.user]))))
        draft.put(SETTINGS, "name", name)
        draft.put(SETTINGS, "system", system or DEFAULTS["system"])
        session.refresh()
        lines = [
            f"DM: {text.listed(session.dms().mentions())}",
            f"Magic system: {SYSTEMS[session.house.option('system')].spec.title}, unless a player picks another.",
            "Players: make a character with `/caster create`, then play from `/status`.",
            "DM: `/campaign set` changes the house rules, and `/help topic:dm` lists your commands.",
        ]
        journal.record(session, journal.post_entry(session, "start", f"{name} begins", lines), undoable=False)

    return await service.run_in(lambda: service.store.create(who.guild), who, begin)


def link(session: Session, channel: int, *, allowed: bool) -> None:
    """Add a channel to the campaign. `allowed` says whether the asker manages that channel."""
    access.need_dm(session)
    if not allowed:
        raise Refusal(f"You need Manage Channels or Manage Messages in <#{channel}> to link it.")
    if str(channel) in session.draft.all(CHANNELS):
        raise Refusal(f"<#{channel}> is linked already. `/campaign show` lists the channels.")
    session.draft.put(CHANNELS, str(channel), True)
    limits.CHANNELS.check(session.draft.count(CHANNELS))
    journal.log(session, "dm", "Channel linked", [f"<#{channel}> and its threads are part of this campaign."])


def linked(session: Session) -> list[int]:
    """Return the campaign's linked channels. Refuse anyone but a DM."""
    access.need_dm(session)
    return list(map(int, session.draft.all(CHANNELS)))


def _drop(session: Session, deleted: Collection[int]) -> int:
    """Unlink whichever of these channels are linked, and return how many."""
    keys = session.draft.all(CHANNELS).keys() & set(map(str, deleted))
    for key in keys:
        session.draft.drop(CHANNELS, key)
    return len(keys)


def unlink_deleted(session: Session, deleted: Collection[int]) -> None:
    """Unlink every deleted channel, since Discord does not offer one as an option's value."""
    access.need_dm(session)
    if not (count := _drop(session, deleted)):
        raise Refusal("None of this campaign's channels is deleted. To take out one that exists, give `channel:`.")
    journal.log(session, "dm", "Channel unlinked", [f"I took out {text.count(count, 'deleted channel')}."])


def unlink(session: Session, channel: int) -> None:
    access.need_dm(session)
    channels = session.draft.all(CHANNELS)
    if str(channel) not in channels:
        raise Refusal(f"<#{channel}> is not linked to this campaign. `/campaign show` lists the channels.")
    if len(channels) == 1:
        raise Refusal("That is the campaign's only channel. `/campaign link` another first, or use `/campaign delete`.")
    session.draft.drop(CHANNELS, str(channel))
    journal.log(session, "dm", "Channel unlinked", [f"<#{channel}> is no longer part of this campaign."])


async def recoverable(service: Service, who: Who) -> list[Listed]:
    """Return the server's campaigns of which this person is a DM, or could make themselves one."""
    return [
        each
        for each in await service.campaigns(who.guild)
        if who.manages_server or each.dms.includes(who.user, who.roles)
    ]


def label(campaign: Listed) -> str:
    """Return a name that tells the campaign from others of the same name."""
    return f"{campaign.name} ({campaign.id})"


def _lost(campaigns: list[Listed], typed: str | None, deleted: set[int]) -> Listed:
    """Return the campaign that was named, or else the only one that has no channel left."""
    if not campaigns:
        raise Refusal("Only a DM of a campaign in this server can recover it, or someone with Manage Server.")
    if typed:
        key = text.key(text.unhinted(typed))
        found = [each for each in campaigns if key in (text.key(each.name), text.key(label(each)))]
    else:
        found = [each for each in campaigns if deleted.issuperset(each.channels)]
    if len(found) != 1:
        labels = [text.code(label(each)) for each in found or campaigns]
        raise Refusal(f"Say which campaign with `campaign:`. Choose from {text.some(labels)}.")
    return found[0]


async def recover(service: Service, who: Who, typed: str | None, deleted: set[int]) -> Reply:
    """Link this channel from outside the campaign, and unlink those that are `deleted`."""
    campaign = _lost(await recoverable(service, who), typed, deleted)

    def move_in(session: Session) -> None:
        if not who.manages_server:
            access.need_dm(session)
        dropped = _drop(session, deleted)
        session.draft.put(CHANNELS, str(who.channel), True)
        limits.CHANNELS.check(session.draft.count(CHANNELS))
        lines = [
            f"<#{who.channel}> and its threads are part of this campaign. <@{who.user}> moved it here.",
            f"I took out {text.count(dropped, 'deleted channel')}." if dropped else "",
        ]
        entry = journal.post_entry(session, "dm", f"{campaign.name} continues here", lines)
        entry.as_dm = True
        journal.record(session, entry, undoable=not dropped)

    return await service.run_in(lambda: service.load(campaign.id, who.guild), who, move_in)


def appoint(session: Session, user: int | None, role: int | None, remove: bool) -> None:
    """Make a person or a role a DM, or with `remove` take that away."""
    if not session.who.manages_server:
        access.need_dm(session)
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
        raise Refusal("A campaign needs a DM. Add another DM first.")
    lines = [f"{mention} is {'no longer' if remove else 'now'} a DM. <@{session.who.user}> made this change."]
    entry = journal.post_entry(session, "dm", "DMs changed", lines)
    entry.as_dm = True
    journal.record(session, entry)
