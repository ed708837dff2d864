"""`/campaign`."""

from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.rules.actions import completion
from bot.rules.actions.campaign import campaigns, exporting, restoring, settings
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import rows
from bot.rules.service import Service
from bot.rules.session import access, replies
from bot.rules.session.session import Who
from bot.rules.systems import SYSTEMS, houserules
from bot.rules.views.cards import Reply, note
from bot.store.errors import Unavailable
from bot.ui import channels, dmchannel, origin
from cogs.base import (
    Channel,
    Cog,
    EntryNumber,
    choices,
    completer,
    download,
    offered,
    permissions_in,
    person,
)


def _with_missing_permissions(interaction: discord.Interaction, reply: Reply) -> Reply:
    """Return the reply, with a private note of any permissions that the bot lacks in this channel."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    lacking = channels.lacking(interaction.app_permissions, but="send_messages" if in_thread else "")
    if not interaction.client.get_guild(interaction.guild_id or 0):
        lack, fix = channels.NO_USER, "Someone with Manage Server can add it with this link."
    elif lacking:
        lack = f"I lack {text.listed(lacking)} here"
        fix = "Change my permissions in this channel's settings, or invite me again with this link."
    else:
        return reply
    loss = "You can play, but I may be unable to answer mentions, correct old posts or keep a live board."
    reply.private = note(f"{lack}. {loss} {fix}")
    reply.private.link = channels.invite(interaction.application_id)
    return reply


async def _option_values(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    """Suggest values for the house rule that was chosen. Only Discord knows those of `dm-channel`."""
    with suppress(Refusal, Unavailable):
        if settings.option_name(interaction.namespace.option or "") == rows.DM_CHANNEL:
            service, who = interaction.client.desk.service, origin.of_interaction(interaction, "")
            linked = await service.ask(who, campaigns.linked)
            return await dmchannel.suggest(interaction, typed, await service.ask(who, replies.outsiders), linked)
    return await completer(completion.option_values, "option")(interaction, typed)


async def _recoverable(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    async def find(service: Service, who: Who) -> completion.Choices:
        labels = map(campaigns.label, await campaigns.recoverable(service, who))
        return completion.matching(typed, [(label, "") for label in labels])

    return await offered(interaction, find)


class Campaign(Cog):
    group = app_commands.Group(name="campaign", description="Start and set up a campaign")

    @group.command(description="Start a campaign in this channel, with you as its DM")
    @app_commands.describe(
        system="The magic system for new characters; Weaving if left out",
        name="The campaign's name; the channel's name if left out",
        dm="A second DM",
    )
    @app_commands.choices(system=choices(SYSTEMS))
    async def start(
        self,
        interaction: discord.Interaction,
        system: str | None = None,
        name: str | None = None,
        dm: discord.User | None = None,
    ) -> None:
        async def begin(who: Who) -> Reply:
            chosen = name or origin.channel_name(interaction)[: limits.NAME.most] or str(houserules.DEFAULTS["name"])
            return _with_missing_permissions(
                interaction, await campaigns.start(self.desk.service, who, system, chosen, person(dm))
            )

        await self.desk.respond(interaction, begin)

    @group.command(description="See the campaign's DMs, channels and house rules")
    async def show(self, interaction: discord.Interaction) -> None:
        await self.desk.run(interaction, settings.show)

    @group.command(name="set", description="Change a house rule")
    @app_commands.describe(option="The house rule to change", value="Its new value")
    @app_commands.autocomplete(option=completer(completion.options), value=_option_values)
    async def set_option(self, interaction: discord.Interaction, option: str, value: str) -> None:
        async def change(who: Who) -> Reply:
            service, checked = self.desk.service, value
            await service.ask(who, access.need_dm)
            if settings.option_name(option) == rows.DM_CHANNEL:
                checked = await dmchannel.read(interaction, value, await service.ask(who, replies.outsiders))
            return await service.run(who, settings.set_option, option, checked)

        await self.desk.respond(interaction, change)

    @group.command(description="Add another channel to this campaign")
    @app_commands.describe(channel="A channel that you manage")
    async def link(self, interaction: discord.Interaction, channel: Channel) -> None:
        await self.desk.run(
            interaction, campaigns.link, channel.id, allowed=origin.manages(permissions_in(channel, interaction))
        )

    @group.command(description="Take a channel out of this campaign")
    @app_commands.describe(channel="The channel to take out; every deleted channel if left out")
    async def unlink(self, interaction: discord.Interaction, channel: Channel | None = None) -> None:
        async def take_out(who: Who) -> Reply:
            service = self.desk.service
            if channel:
                return await service.run(who, campaigns.unlink, channel.id)
            deleted = await channels.deleted(interaction.client, await service.ask(who, campaigns.linked))
            return await service.run(who, campaigns.unlink_deleted, deleted)

        await self.desk.respond(interaction, take_out)

    @group.command(description="Bring a campaign whose channel was deleted into this one")
    @app_commands.describe(campaign="Which campaign; the one that has no channel, if left out")
    @app_commands.autocomplete(campaign=_recoverable)
    async def recover(self, interaction: discord.Interaction, campaign: str | None = None) -> None:
        async def bring(who: Who) -> Reply:
            service = self.desk.service
            await campaigns.need_free_channel(service, who)
            linked = [channel for each in await campaigns.recoverable(service, who) for channel in each.channels]
            deleted = await channels.deleted(interaction.client, linked)
            return _with_missing_permissions(interaction, await campaigns.recover(service, who, campaign, deleted))

        await self.desk.respond(interaction, bring)

    @group.command(description="Add or remove a DM. For DMs and server managers")
    @app_commands.describe(
        user="The person to make a DM", role="Make everyone with this role a DM", remove="Remove them as a DM instead"
    )
    async def dm(
        self,
        interaction: discord.Interaction,
        user: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> None:
        await self.desk.run(
            interaction, lambda session: campaigns.appoint(session, person(user), role.id if role else None, remove)
        )

    @group.command(description="Get the whole campaign as one file, secrets included")
    async def export(self, interaction: discord.Interaction) -> None:
        await self.desk.run(interaction, exporting.export)

    @group.command(description="Rebuild a campaign from its export, in this channel")
    @app_commands.describe(file="The .jsonl.gz file that /campaign export gave")
    async def restore(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        async def rebuild(who: Who) -> Reply:
            await campaigns.need_free_channel(self.desk.service, who)
            content = await download(file, limits.EXPORT_BYTES)
            return _with_missing_permissions(interaction, await restoring.restore(self.desk.service, who, content))

        await self.desk.respond(interaction, rebuild)

    @group.command(description="Delete the campaign. You get an export of it first")
    @app_commands.describe(confirm="The number that came with the export")
    async def delete(self, interaction: discord.Interaction, confirm: EntryNumber | None = None) -> None:
        await self.desk.run(interaction, exporting.delete, confirm)
