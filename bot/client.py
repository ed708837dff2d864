"""The Discord client: it opens the rules, loads the cogs and keeps the command list in step."""

import hashlib
import json
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.rules.actions.campaign import privacy
from bot.rules.core import dice
from bot.rules.service import Rules
from bot.settings import Shards
from bot.store import upkeep
from bot.ui.buttons import Press
from bot.ui.desk import Desk, explain

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
EVERY_SHARD = Shards()

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no use for voice.


def invite(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


class Spellwright(commands.AutoShardedBot):
    desk: Desk

    def __init__(
        self,
        database: Path,
        *,
        source: dice.Source = dice.system_die,
        always_sync: bool = False,
        shards: Shards = EVERY_SHARD,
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
        self._database, self._source, self._always_sync = database, source, always_sync
        self._rules: Rules | None = None
        self._before_drop: dict[int, list[discord.Guild]] = {}  # By shard.
        self._departed: dict[int, discord.Guild] = {}
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        self._rules = await Rules.open(self._database, self._source)
        self.desk = Desk(self, self._rules)
        await self.desk.courier.recall()
        self.add_dynamic_items(Press)
        for cog in cogs.ALL:
            await self.add_cog(cog(self.desk))
        await self._sync()

    async def _sync(self) -> None:
        """Discord allows few changes a day, so it hears of the commands only when they differ."""
        payload = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True)
        digest, store = hashlib.sha256(payload.encode()).hexdigest(), self.desk.rules.store
        name = f"commands {self.application_id}"
        if self._always_sync or await upkeep.fact(store, name) != digest:
            await self.tree.sync()
            await upkeep.set_fact(store, name, digest)

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        await self.desk.deliver(interaction, explain(error))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands."""

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await privacy.mark_server(self.desk.rules, guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is another event, `on_guild_unavailable`."""
        await privacy.mark_server(self.desk.rules, guild.id, present=False)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._before_drop[shard] = [guild for guild in self.guilds if guild.shard_id == shard]

    async def on_shard_resumed(self, shard: int) -> None:
        self._before_drop.pop(shard, None)

    async def on_shard_connect(self, shard: int) -> None:
        """A new session misses what happened since the last, and discord.py keeps the servers that left meanwhile.

        It makes a new object for each that the bot is still in, so an old object is one that left.
        """
        departed = {old.id: old for old in self._before_drop.pop(shard, []) if self.get_guild(old.id) is old}
        self._departed |= departed
        if departed and self.is_ready():
            await self.tidy()

    async def tidy(self) -> None:
        """Only once the bot is ready: until then, a server may be missing because its shard has not connected."""
        present = {guild.id for guild in self.guilds if self._departed.get(guild.id) is not guild}
        await privacy.tidy(self.desk.rules, present, self._ours)

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            rules, self._rules = self._rules, None
            if rules:
                await rules.close()
