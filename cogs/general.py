"""Looking things up, taking things back, and every button and menu."""

from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.actions import contextmenus
from bot.rules.actions.campaign import guide, privacy
from bot.rules.actions.characters import status
from bot.rules.actions.log import logbook, undoing
from bot.rules.actions.taps import panel, routing
from bot.rules.core import limits
from bot.rules.service import NoCampaign
from bot.rules.session.session import Who
from bot.rules.views.cards import Reply
from bot.ui import components
from cogs.base import Cog, EntryNumber, choices, with_caster

SHARE = "Post it for everyone to see, without any secrets"


class General(Cog):
    async def cog_load(self) -> None:
        """Add the posts' context menus, which a cog cannot declare as it does a command."""
        tree = cast(commands.Bot, self.desk.client).tree
        for name, callback in ("Undo", self.undo_post), ("Amend", self.amend_post):
            tree.add_command(app_commands.ContextMenu(name=name, callback=callback))

    @app_commands.command(description="Open your character, with menus to cast and rest. Only you see it")
    @app_commands.describe(share=SHARE)
    @with_caster
    async def status(self, interaction: discord.Interaction, caster: str | None = None, share: bool = False) -> None:
        await self.desk.run(interaction, panel.status_command, share, caster)

    @app_commands.command(description="See what each character has left, and the date")
    @app_commands.describe(
        share=SHARE, live="For DMs: True posts a board that keeps itself up to date, and False stops it"
    )
    async def party(self, interaction: discord.Interaction, share: bool = False, live: bool | None = None) -> None:
        if live is None:
            await self.desk.run(interaction, status.party, share)
        else:
            await self.desk.respond(interaction, lambda who: self.desk.boards.switch(who, live))

    @app_commands.command(description="Take back the last thing that you did, or any entry in the log")
    @app_commands.describe(
        entry="The number of the entry to take back", refund="For DMs: keep the cast, and give back its cost"
    )
    @with_caster
    async def undo(
        self,
        interaction: discord.Interaction,
        entry: EntryNumber | None = None,
        caster: str | None = None,
        refund: bool = False,
    ) -> None:
        await self.desk.run(interaction, undoing.undo, entry, caster, refund)

    @app_commands.command(description="Read the campaign's history, privately")
    @app_commands.describe(
        entry="Show this entry in full",
        caster="Show only this character's entries",
        before="Show the page before this entry",
        csv="Send the whole log as a spreadsheet file",
    )
    @with_caster
    async def log(
        self,
        interaction: discord.Interaction,
        entry: EntryNumber | None = None,
        caster: str | None = None,
        before: EntryNumber | None = None,
        csv: bool = False,
    ) -> None:
        await self.desk.run(interaction, logbook.log, entry, caster, before, csv)

    @app_commands.command(description="Learn how to play your character")
    @app_commands.describe(
        topic="What to explain. If left out, your character's magic", level="With the topic compare: the wizard's level"
    )
    @app_commands.choices(topic=choices(guide.TOPICS))
    async def help(
        self,
        interaction: discord.Interaction,
        topic: str | None = None,
        level: app_commands.Range[int, 1, limits.MAX_LEVEL] | None = None,
    ) -> None:
        async def page(who: Who) -> Reply:
            try:
                reply = await self.desk.service.run(who, guide.page, topic, level)
            except NoCampaign:
                reply = Reply(private=guide.page(None, topic, level))
            if topic == "privacy" and reply.private:
                reply.private.link = self.desk.privacy_url
            return reply

        await self.desk.respond(interaction, page)

    @app_commands.command(name="forget-me", description="Erase what identifies you, from every campaign")
    @app_commands.describe(confirm="Skip the Confirm button")
    async def forget_me(self, interaction: discord.Interaction, confirm: bool = False) -> None:
        await self.desk.respond(interaction, lambda who: privacy.forget(self.desk.service, who.user, confirm))

    async def undo_post(self, interaction: discord.Interaction, message: discord.Message) -> None:
        await self.desk.respond(interaction, lambda who: contextmenus.undo(self.desk.service, who, message.id))

    async def amend_post(self, interaction: discord.Interaction, message: discord.Message) -> None:
        await self.desk.respond(interaction, lambda who: contextmenus.ask_amendment(self.desk.service, who, message.id))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answer a button, a menu or a form. discord.py's own views would be forgotten at a restart."""
        if not (pressed := components.read(interaction)):
            return

        async def use(who: Who) -> Reply:
            self.desk.need_remembered(interaction.message)
            return await routing.use(self.desk.service, who, pressed)

        await self.desk.respond(interaction, use, "a button")
