"""Starting a campaign, and its channels and DMs."""

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.rows import CHANNELS, DMS, ONLY, SETTINGS, Dms
from bot.rules.service import Rules
from bot.rules.session import access, journal
from bot.rules.session.session import Session, Who
from bot.rules.systems import SYSTEMS
from bot.rules.systems.houserules import DEFAULTS, OPTIONS
from bot.rules.views.cards import Reply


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
        journal.record(session, journal.post_entry(session, "start", f"{name} begins", lines), undoable=False)

    return await rules.run_in(lambda: rules.store.create(who.guild), who, begin)


def link(session: Session, channel: int, *, allowed: bool) -> None:
    access.need_dm(session)
    if not allowed:
        raise Refusal(f"Linking takes Manage Channels or Manage Messages in <#{channel}>. Ask someone who has one.")
    if str(channel) in session.draft.all(CHANNELS):
        raise Refusal(f"<#{channel}> is linked already. `/campaign show` lists the channels.")
    session.draft.put(CHANNELS, str(channel), True)
    limits.CHANNELS.check(len(session.draft.all(CHANNELS)))
    journal.log(session, "dm", "Channel linked", [f"<#{channel}> and its threads are part of this campaign."])


def unlink(session: Session, channel: int) -> None:
    access.need_dm(session)
    channels = session.draft.all(CHANNELS)
    if str(channel) not in channels:
        raise Refusal(f"<#{channel}> is not linked to this campaign. `/campaign show` lists the channels.")
    if len(channels) == 1:
        raise Refusal("That is the campaign's only channel. `/campaign link` another first, or use `/campaign delete`.")
    session.draft.drop(CHANNELS, str(channel))
    journal.log(session, "dm", "Channel unlinked", [f"<#{channel}> is no longer part of this campaign."])


def appoint(session: Session, user: int | None, role: int | None, remove: bool) -> None:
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
        raise Refusal("A campaign needs a DM. Appoint another first.")
    lines = [f"{mention} is {'no longer' if remove else 'now'} a DM, by the word of <@{session.who.user}>."]
    entry = journal.post_entry(session, "dm", "The DMs change", lines)
    entry.as_dm = True
    journal.record(session, entry)
