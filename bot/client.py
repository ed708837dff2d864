"""The Discord client: it opens the rules, loads the cogs and keeps the command list in step."""

import logging
import time
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot import formats
from bot.rules.actions.campaign import privacy
from bot.rules.core import dice
from bot.rules.service import Service
from bot.settings import Shards
from bot.store import copies
from bot.ui import boards, lengths, origin
from bot.ui.desk import OUT_OF_STEP, Desk
from bot.ui.failures import SEND_ERRORS

log = logging.getLogger(__name__)

EVERY_SHARD = Shards()
REPAIR_SECONDS = 600  # Between repairs, in case another program keeps changing the list back.

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no use for voice.


class Spellwright(commands.AutoShardedBot):
    desk: Desk

    def __init__(
        self,
        database: Path,
        *,
        source: dice.Source = dice.system_die,
        shards: Shards = EVERY_SHARD,
        privacy_url: str = "",
        board_pause: float = boards.PAUSE_SECONDS,
    ) -> None:
        super().__init__(
            command_prefix=[],
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        if shards.count:
            self.shard_count, self.shard_ids = shards.count, list(shards.ids) or None
        self._ours = shards.hold
        self._database, self._source, self._privacy_url = database, source, privacy_url
        self._board_pause = board_pause
        self._next_repair = 0.0
        self._service: Service | None = None
        self._before_drop: dict[int, list[discord.Guild]] = {}  # By shard.
        self._departed: dict[int, discord.Guild] = {}
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        self._service = await Service.open(self._database, self._source, formats.convert)
        self.desk = Desk(self, self._service, self._board_pause)
        in_portal = self.application.privacy_policy_url if self.application else None
        self.desk.privacy_url = self._privacy_url or in_portal or ""
        self.desk.lost = await copies.lost_spans(self._service.store)
        await self.desk.courier.debts.recall()
        await self.desk.boards.recall(self._ours)
        origin.keep_channel_names(self)
        for cog in cogs.ALL:
            await self.add_cog(cog(self.desk))
        lengths.limit_text(self.tree.walk_commands())
        await self.sync()

    async def sync(self) -> None:
        """Send Discord the whole list of commands. That is safe at any time: only new ones count to its limit."""
        self.desk.composer.learn(await self.tree.sync())

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        await self.desk.apologise(interaction, error)
        if isinstance(error, OUT_OF_STEP) and time.monotonic() >= self._next_repair:
            self._next_repair = time.monotonic() + REPAIR_SECONDS
            try:
                await self.sync()
            except SEND_ERRORS as failure:
                log.warning("Could not repair the command list: %s", failure)

    async def on_ready(self) -> None:
        self.desk.boards.check_all()

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, since there are no prefix commands."""

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.desk.service.channel_gone(channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.desk.service.channel_gone(thread.thread_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await privacy.mark_server(self.desk.service, guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the countdown to deleting the server's data. An outage is another event, and starts none."""
        await privacy.mark_server(self.desk.service, guild.id, present=False)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._before_drop[shard] = [guild for guild in self.guilds if guild.shard_id == shard]

    async def on_shard_resumed(self, shard: int) -> None:
        self._before_drop.pop(shard, None)

    async def on_shard_connect(self, shard: int) -> None:
        """Note the servers that removed the bot between two sessions, which discord.py still has cached.

        It makes a new object for each that the bot is still in, so an old object is one that left.
        """
        departed = {old.id: old for old in self._before_drop.pop(shard, []) if self.get_guild(old.id) is old}
        self._departed |= departed
        if departed and self.is_ready():
            await self.tidy()

    async def tidy(self) -> None:
        """Delete what is due for deletion. Call it only once the bot is ready, or servers may seem to be gone."""
        present = {guild.id for guild in self.guilds if self._departed.get(guild.id) is not guild}
        await privacy.tidy(self.desk.service, present, self._ours)

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            service, self._service = self._service, None
            if service:
                self.desk.boards.close()
                await service.close()
