"""The stand-in as a test sees it: build a world, act as its people, inject faults, read what came back."""

import asyncio
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Self

from aiohttp import web
from discord import InteractionType, Permissions

from tests.wire.options import command_data
from tests.wire.records import PATIENCE, Call, Interaction, Message
from tests.wire.rest import ROUTES, UPLOAD_LIMIT, Fault, Rest
from tests.wire.world import PLAYER, Channel, File, Guild, Json, User, buttons, snowflake


class StandIn(Rest):
    """Discord on a free port of 127.0.0.1, as an async context manager. It outlives the bot's restarts.

    Args:
        token: The only bot token that may log in.
        shards: The count that `/gateway/bot` recommends.
        record: Keep `calls` and `history`. When off, which it can be at any time, memory stays flat: only
            the latest 2,000 interactions and messages can be answered or edited.
        deadline: Seconds after which a first callback gets "unknown interaction".

    Attributes:
        calls: Every REST call, in order of arrival.
        counts: The number of calls by route name, even when not recording: `counts["sync"]`.
        commands: The synced tree.
        portal: Fields of the application, as its owner set them in the developer portal.
        gateway: Has `drop`, `dispatch`, `sessions`, `identifies` and `resumes`.

    Like Discord, it sends the bot's public messages back to it as gateway events, which is part of a bot's real cost.
    It does not check the limits of embeds or components, or the bot's permission to attach files.
    """

    def __init__(
        self,
        *,
        token: str = "stand-in.bot.token",
        shards: int = 1,
        record: bool = True,
        deadline: float = 3.0,
    ) -> None:
        super().__init__(token=token, shards=shards, record=record, deadline=deadline)
        self.port = 0
        self._runner = web.AppRunner(self._app(), access_log=None, shutdown_timeout=0.2)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.gateway.url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *error: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()

    def add_guild(self, *, shard: tuple[int, int] = (0, 1), id: int | None = None) -> Guild:
        """Add the bot to a server on `shard`, which is `(shard id, shard count)`.

        Give `id`, here and below, to match a database that was filled beforehand.
        """
        if id is None:
            id = snowflake()
            id -= (((id >> 22) - shard[0]) % shard[1]) << 22
            while id in self.guilds or id in self.channels or id in self.users:
                id += 1
        guild = self.guilds[id] = Guild(id)
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.json(self.bot))
        return guild

    def add_channel(
        self,
        within: Guild | Channel,
        name: str = "table",
        *,
        id: int | None = None,
        only_for: Iterable[User] | None = None,
        forum: bool = False,
    ) -> Channel:
        """Make a channel in a server, or a thread in a channel. A `Guild` that was never added has no bot user."""
        guild, parent = (within, None) if isinstance(within, Guild) else (within.guild, within)
        members = None if only_for is None else {user.id for user in only_for}
        channel = Channel(id or snowflake(), guild, name, parent, members, forum)
        self.channels[channel.id] = channel
        guild.channels.append(channel)
        if guild.id in self.guilds:
            self.gateway.dispatch(guild, "THREAD_CREATE" if parent else "CHANNEL_CREATE", channel.cached(self.bot))
        return channel

    def delete_channel(self, channel: Channel) -> None:
        del self.channels[channel.id]
        channel.guild.channels.remove(channel)
        self.gateway.dispatch(channel.guild, "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel.json())

    def deny(self, channel: Channel, **permissions: bool) -> None:
        """Set the permissions that the bot lacks in a channel and its threads, as `embed_links=True`."""
        channel.denied = Permissions(**permissions)
        self.gateway.dispatch(channel.guild, "CHANNEL_UPDATE", channel.cached(self.bot))

    def archive(self, thread: Channel, *, locked: bool = False) -> None:
        """Archive a thread. Nothing in it can be edited until a message or the bot revives it."""
        thread.locked = locked
        self._set_archived(thread, True)

    def add_user(self, name: str, permissions: Permissions = PLAYER, *, id: int | None = None) -> User:
        """Make a member of every server. `world.MANAGER` may start campaigns."""
        user = User(id or snowflake(), name, permissions)
        self.users[user.id] = user
        return user

    def remove_guild(self, guild: Guild, *, unavailable: bool = False) -> None:
        """Remove the bot from a server; or, with `unavailable`, begin an outage that outlasts restarts."""
        event: Json = {"id": str(guild.id)}
        if unavailable:
            guild.available = False
            event["unavailable"] = True
        else:
            del self.guilds[guild.id]
        self.gateway.dispatch(guild, "GUILD_DELETE", event)

    def restore_guild(self, guild: Guild) -> None:
        """End an outage, or invite the bot back."""
        outage = {"unavailable": False} if guild.id in self.guilds else {}
        guild.available = True
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.json(self.bot) | outage)

    def slash(
        self,
        path: str,
        options: Mapping[str, object] | None = None,
        *,
        channel: Channel,
        user: User,
        permissions: Permissions | None = None,
        age: float = 0,
    ) -> Interaction:
        """Send a command, such as `"dm modifier add"`, without waiting. `permissions` replaces the user's.

        An option's value is a str, int, float, bool, `User`, `Channel`, `File`, or an int for a role.
        One that does not fit the synced tree raises `ValueError`.
        `age` is the seconds since it was typed: past three, it has expired.
        """
        data = self._command(path, options or {}, None, user)
        return self._interact(InteractionType.application_command, data, channel, user, permissions, age=age)

    def autocomplete(
        self,
        path: str,
        options: Mapping[str, object],
        *,
        channel: Channel,
        user: User,
        permissions: Permissions | None = None,
    ) -> Interaction:
        """Ask for choices for the last of `options`, which is the one being typed."""
        data = self._command(path, options, list(options)[-1], user)
        return self._interact(InteractionType.autocomplete, data, channel, user, permissions)

    def press(
        self, message: Message, custom_id: str, *, user: User, permissions: Permissions | None = None, age: float = 0
    ) -> Interaction:
        """Press a button that is on the message now. For a double press, call twice before awaiting."""
        if not any(b["custom_id"] == custom_id and not b.get("disabled") for b in buttons(message.components)):
            raise ValueError(f"{custom_id!r} is disabled or not among {message.custom_ids}")
        data = {"component_type": 2, "custom_id": custom_id}
        return self._interact(InteractionType.component, data, message.channel, user, permissions, message, age)

    def redeliver(self, interaction: Interaction) -> Interaction:
        """Send the very same event again, and return the same object, as only one callback can be accepted.

        To see the bot try a second, wait with `interaction.until(lambda: len(interaction.calls) > 1)`.
        """
        self.gateway.dispatch(interaction.channel.guild, "INTERACTION_CREATE", interaction.event)
        return interaction

    def mention(self, text: str, *, channel: Channel, user: User) -> Message:
        """Post "@Bot text" and return that message. Look for the reply in `history`."""
        return self.say(f"<@{self.bot.id}> {text}", channel=channel, user=user)

    def say(self, content: str, *, channel: Channel, user: User, replying_to: Message | None = None) -> Message:
        """Post a message as a person. A reply pings the author of the message that it answers.

        The bot gets the text only if that mentions it, or answers an ordinary message of its own. The message revives
        an archived thread, which the bot is not told: that news can come after the message.
        """
        message = Message(channel, user, content)
        self._keep(message)
        named = [self.users[int(id)] for id in re.findall(r"<@!?([0-9]+)>", content) if int(id) in self.users]
        event, has_text = self._message_event(message), self.bot in named
        if replying_to:
            named.append(replying_to.author)
            has_text |= replying_to.author is self.bot and not replying_to.answers_interaction
            reference = {"message_id": str(replying_to.id), "channel_id": str(channel.id)}
            event |= {"type": 19, "message_reference": reference}
        event |= {"content": content if has_text else "", "mentions": [each.json() for each in named]}
        self.gateway.dispatch(channel.guild, "MESSAGE_CREATE", event)
        channel.archived = False
        return message

    def fail(
        self,
        route: str,
        status: int | None,
        *,
        times: float = 1,
        accept: bool = False,
        delay: float = 0,
        retry_after: float = 0.05,
        code: int = 0,
        when: Callable[[Call], bool] | None = None,
    ) -> Fault:
        """Spoil the next calls to a route. Of the faults that match a call, the oldest applies.

        Args:
            route: A name from `rest.ROUTES`, such as "callback", "followup", "post" or "edit_post".
            status: 400, 403, 429, any 5xx, `rest.RESET`, or 404 for "unknown interaction", which kills the token.
                `None` only delays the usual answer.
            times: How many calls, or `math.inf`. discord.py tries five times on a 429 or a 500.
            accept: Carry the call out first, so that people see a message which the bot thinks has failed.
            delay: Seconds to hold the answer back.
            retry_after: The wait that a 429 asks for.
            code: A 429's error code, such as 30046 for too many edits of old messages.
            when: Narrows the calls that match.
        """
        if route not in ROUTES:
            raise ValueError(f"{route!r} is not among {list(ROUTES)}")
        self.faults.append(Fault(route, status, times, accept, delay, retry_after, code, when))
        return self.faults[-1]

    def history(self, channel: Channel) -> list[Message]:
        """Return the channel's messages, oldest first, with the private ones and the placeholders."""
        return list(self._history.get(channel, ()))

    def private_messages(self, user: User) -> list[Message]:
        """Return what the bot has sent this person outside any server."""
        return self.history(self._private[user.id]) if user.id in self._private else []

    async def until(self, condition: Callable[[], object], within: float = PATIENCE) -> None:
        """Poll until `condition()` holds, or raise `TimeoutError`."""
        async with asyncio.timeout(within):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.002)

    def _command(self, path: str, options: Mapping[str, object], focused: str | None, user: User) -> Json:
        for value in options.values():
            if isinstance(value, File):
                self._remember(self._files, value.id, value)
        return command_data(self.commands, path, options, focused, self.url, user)

    def _interact(
        self,
        kind: InteractionType,
        data: Json,
        channel: Channel,
        user: User,
        permissions: Permissions | None,
        pressed: Message | None = None,
        age: float = 0,
    ) -> Interaction:
        id, guild_id = snowflake() - (int(1000 * age) << 22), str(channel.guild.id)
        event = {
            "id": str(id),
            "type": kind.value,
            "token": f"interaction-{id}",
            "version": 1,
            "application_id": str(self.bot.id),
            "data": data,
            "guild_id": guild_id,
            "guild": {"id": guild_id, "locale": "en-US", "features": []},
            "channel_id": str(channel.id),
            "channel": channel.json(),
            "member": user.member(permissions),
            "app_permissions": str(channel.bot_permissions(self.bot).value),
            "attachment_size_limit": UPLOAD_LIMIT,
            "authorizing_integration_owners": {"0": guild_id},
            "context": 0,
            "entitlements": [],
            "locale": "en-US",
            "guild_locale": "en-US",
        }
        if pressed:
            event["message"] = pressed.json(self.url)
        interaction = Interaction(id, channel, event, expired=age > 3, pressed=pressed)
        self._remember(self._interactions, event["token"], interaction)
        self.gateway.dispatch(channel.guild, "INTERACTION_CREATE", event)
        return interaction
