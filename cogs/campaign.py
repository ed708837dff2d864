"""`/campaign`."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.rules.actions import completion
from bot.rules.actions.campaign import campaigns, exporting, restoring, settings
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import rows
from bot.rules.session.session import Who
from bot.rules.systems import SYSTEMS, houserules
from bot.rules.views.cards import Reply
from bot.ui import origin
from cogs.base import Channel, Cog, EntryNumber, choices, completer, download, permissions_in, person


async def _dm_channel(interaction: discord.Interaction, typed: str, players: set[int], dm_roles: list[int]) -> str:
    """The channel that was named, as a mention, if no player can read it."""
    guild, typed = interaction.guild, text.unhinted(typed).strip("‹<#>").lower()
    if guild is None or typed in ("none", "off"):
        return typed
    found = [channel for channel in guild.text_channels if typed in (str(channel.id), channel.name)]
    if len(found) != 1 or not permissions_in(found[0], interaction).send_messages:
        raise Refusal("Name one text channel that you can write in, like `#dm-notes`, or `none`.")
    [channel] = found
    readers = ["Everyone"] if channel.permissions_for(guild.default_role).view_channel else []
    for user in () if readers else sorted(players):
        with suppress(discord.NotFound):
            member = await guild.fetch_member(user)
            if channel.permissions_for(member).view_channel and not any(map(member.get_role, dm_roles)):
                readers.append(member.mention)
    if readers:
        raise Refusal(
            f"{text.some(readers)} can read {channel.mention}, so it keeps no secrets. Choose one for DMs only."
        )
    own = channel.permissions_for(guild.me)
    if not (own.view_channel and own.send_messages and own.embed_links):
        raise Refusal(f"I cannot post in {channel.mention}. Give me View Channel, Send Messages and Embed Links there.")
    return channel.mention


class Campaign(Cog):
    group = app_commands.Group(name="campaign", description="Start, set up and keep a campaign")

    @group.command(description="Start a campaign in this channel, with you as its DM")
    @app_commands.describe(
        system="The magic system of new casters; Weaving if left out",
        name="Its name; the channel's if left out",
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
        channel = text.clean(getattr(interaction.channel, "name", ""), limits.LIST)[: limits.NAME.most]
        await self.desk.respond(
            interaction,
            lambda who: campaigns.start(
                self.desk.rules, who, system, name or channel or houserules.DEFAULTS["name"], person(dm)
            ),
        )

    @group.command(description="See the campaign's DMs, channels and house rules")
    async def show(self, interaction: discord.Interaction) -> None:
        await self.desk.run(interaction, settings.show)

    @group.command(name="set", description="Change a house rule")
    @app_commands.describe(option="Which", value="Its new value")
    @app_commands.autocomplete(
        option=completer(completion.options), value=completer(completion.option_values, "option")
    )
    async def set_option(self, interaction: discord.Interaction, option: str, value: str) -> None:
        async def change(who: Who) -> Reply:
            rules, checked = self.desk.rules, value
            people = await rules.ask(who, settings.players)
            if settings.option_name(option) == rows.DM_CHANNEL:
                checked = await _dm_channel(interaction, value, *people)
            return await rules.run(who, settings.set_option, option, checked)

        await self.desk.respond(interaction, change)

    @group.command(description="Add another channel to this campaign")
    @app_commands.describe(channel="A channel that you manage")
    async def link(self, interaction: discord.Interaction, channel: Channel) -> None:
        await self.desk.run(
            interaction, campaigns.link, channel.id, allowed=origin.manages(permissions_in(channel, interaction))
        )

    @group.command(description="Take a channel out of this campaign")
    @app_commands.describe(channel="A linked channel")
    async def unlink(self, interaction: discord.Interaction, channel: Channel) -> None:
        await self.desk.run(interaction, campaigns.unlink, channel.id)

    @group.command(description="Appoint or remove a DM. DMs and server managers may")
    @app_commands.describe(user="A person", role="Everyone with this role", remove="Remove them instead")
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
            await campaigns.need_free_channel(self.desk.rules, who)
            return await restoring.restore(self.desk.rules, who, await download(file, limits.EXPORT_BYTES))

        await self.desk.respond(interaction, rebuild)

    @group.command(description="Delete the campaign, after handing you an export")
    @app_commands.describe(confirm="The number that came with the export")
    async def delete(self, interaction: discord.Interaction, confirm: EntryNumber | None = None) -> None:
        await self.desk.run(interaction, exporting.delete, confirm)
