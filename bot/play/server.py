"""A simulated Discord server with one bot connected. The only module that touches simcord.

It uses simcord's backend and transports without its `Env`, which freezes the clocks, waits out every timer
in real time, and allows one server in an event loop.
"""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import discord
from discord import AppCommandOptionType as Kind
from discord import AppCommandType, InteractionType
from simcord import _dpy_internals as internals
from simcord import interactions
from simcord.backend import Backend, access, models, serializers
from simcord.components import walk_components
from simcord.enums import OverwriteType
from simcord.gateway import ShardRouter
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

from bot.play.message import Json
from bot.play.tasks import TaskTracker

BOT_NAME = "Spellwright"
GUILD_ID = 1 << 58
UPLOAD_LIMIT = 10 * 1024 * 1024

Post = models.Message

_COMMAND = re.compile(r"<(/[\w -]+):[0-9]+>")


@dataclass(frozen=True, slots=True)
class Upload:
    filename: str
    data: bytes


def buttons(post: Post) -> list[Json]:
    return [part for part in walk_components(post.components) if part["type"] == 2]


def menus(post: Post) -> list[Json]:
    return [part for part in walk_components(post.components) if part["type"] == 3]


def _readable(post: Post) -> Post:
    """Return the post with each command's mention as the line to type, since a terminal cannot tap one."""
    return replace(post, content=_COMMAND.sub(r"`\1`", post.content))


class _Backend(Backend):
    """Lets an id be chosen, and notes every post and edit: private ones send no gateway event."""

    next_id: int | None = None

    def __init__(self) -> None:
        super().__init__()
        self.touched: dict[int, tuple[Post, bool]] = {}

    def snowflake(self) -> int:
        chosen, self.next_id = self.next_id, None
        return chosen or super().snowflake()

    def commit_message(self, message: Post, *, broadcast: bool = True) -> Post:
        self.touched[message.id] = (message, False)
        return super().commit_message(message, broadcast=broadcast)

    def edit_message(self, channel_id: int, message_id: int, fields: Json) -> Post:
        message = super().edit_message(channel_id, message_id, fields)
        if fields.keys() & {"content", "embeds"}:  # There is nothing to read in a button that has gone.
            self.touched.setdefault(message_id, (message, True))
        return message


@dataclass(frozen=True, slots=True)
class OpenForm:
    """A form that the bot has opened, and the post whose button or menu opened it."""

    modal: Json
    channel: int
    post: Post | None

    @property
    def boxes(self) -> dict[str, Json]:
        return {label["component"]["custom_id"]: label["component"] for label in self.modal["components"]}


class Server:
    def __init__(self) -> None:
        self._backend = backend = _Backend()
        backend.bot_user.name = BOT_NAME
        self.bot_id = backend.bot_user.id
        self._guild = backend.create_guild("The terminal table", id=GUILD_ID)
        self._work = TaskTracker()
        self.forms: dict[int, OpenForm] = {}  # By user. Doing anything else closes it.
        adapter = FakeWebhookAdapter(backend, message_content_access=False)
        self._work.context.run(internals.set_webhook_adapter, adapter)

    # The bot

    async def connect(self, bot: discord.Client) -> None:
        backend, state = self._backend, internals.get_state(bot)
        loop = asyncio.get_running_loop()
        internals.install_http(bot, FakeHTTPClient(backend, loop, message_content_access=False))
        internals.set_guild_ready_timeout(bot, 0.0)
        state.shard_count, state.shard_ids = 1, [0]
        router = ShardRouter(backend, state, bot.dispatch, 1, (0,))
        internals.install_websocket(bot, router.websockets[0])
        backend.subscribers.append(lambda event, payload: self._work.run(router.feed, event, payload))
        await self._work.run(asyncio.create_task, bot.login("no token"))
        self._work.run(router.identify, 0)
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, self._guild))
        await self._work.wait_until_idle()

    async def disconnect(self, bot: discord.Client) -> None:
        await self._work.run(asyncio.create_task, bot.close())
        await self._work.cancel()
        self._backend.subscribers.clear()

    def commands(self) -> dict[str, Json]:
        """Return each command that the bot has synced, by its full name, such as `dm modifier add`."""
        roots = self._synced(AppCommandType.chat_input).values()
        return {" ".join(path): leaf for root in roots for path, leaf in interactions.command_leaves(root)}

    def menus(self) -> list[str]:
        """Return what a long press on a post offers."""
        return list(self._synced(AppCommandType.message))

    def _synced(self, kind: AppCommandType) -> dict[str, Json]:
        every = self._backend.commands.get(None, {})
        return {name: command for (name, its_kind), command in every.items() if its_kind == kind.value}

    # People and places

    def add_member(self, user: int, name: str) -> None:
        self._backend.next_id = user
        self._backend.make_user(name)
        self._backend.add_member(GUILD_ID, user, announce=True)

    def add_role(self, role: int, name: str, permissions: int = 0) -> None:
        self._backend.next_id = role
        self._backend.create_role(GUILD_ID, name, permissions=permissions, mentionable=True)

    def give_role(self, user: int, role: int) -> None:
        self._backend.add_member_role(GUILD_ID, user, role)

    def add_channel(self, channel: int, name: str, kind: discord.ChannelType, only_for: int | None) -> None:
        view = discord.Permissions.view_channel.flag
        overwrites = []
        if only_for:
            overwrites = [
                models.Overwrite(GUILD_ID, OverwriteType.ROLE, deny=view),
                models.Overwrite(only_for, OverwriteType.MEMBER, allow=view),
                models.Overwrite(self.bot_id, OverwriteType.MEMBER, allow=view),
            ]
        self._backend.next_id = channel
        self._backend.create_channel(GUILD_ID, name, type=kind.value, overwrites=overwrites)

    def add_thread(self, thread: int, name: str, parent: int) -> None:
        self._backend.next_id = thread
        made = self._backend.create_thread(parent, name, self._guild.owner_id, broadcast=False)
        self._backend.announce_thread_create(made)

    def channel_type(self, channel: int) -> discord.ChannelType:
        return discord.ChannelType(self._backend.get_channel(channel).type)

    def can_read(self, user: int, channel: int) -> bool:
        return access.channel_accessible(self._backend, channel, user)

    # Posts

    def news(self, user: int) -> list[tuple[Post, bool]]:
        """Return the bot's posts that this user can see, sent (False) or edited (True) since the last call."""
        touched, self._backend.touched = self._backend.touched, {}
        return [
            (_readable(post), edit)
            for post, edit in touched.values()
            if post.author_id == self.bot_id
            and post.id in self._backend.messages[post.channel_id]
            and not post.flags & discord.MessageFlags.loading.flag
            and access.message_accessible(self._backend, post.channel_id, post, user)
        ]

    def history(self, user: int, channel: int) -> Iterator[Post]:
        """Return the posts that this user can see in a channel, newest first."""
        if self.can_read(user, channel):
            yield from (p for p in reversed(self._backend.messages[channel].values()) if p.visible_to(user))

    def download(self, url: str) -> bytes:
        return self._backend.cdn.get(url) or b""

    def plant_button(self, channel: int, custom_id: str) -> Post:
        """Make an old post of the bot's that has this button."""
        row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "Button", "custom_id": custom_id}]}
        post = self._backend.create_message(channel, self.bot_id, "Post", components=[row], broadcast=False)
        del self._backend.touched[post.id]
        return post

    # What a user does. Each waits until the bot has finished.

    async def say(self, user: int, channel: int, content: str) -> None:
        self._begin()
        self.forms.pop(user, None)
        self._backend.create_message(channel, user, content)
        await self._work.wait_until_idle()

    async def command(self, user: int, channel: int, name: str, options: Sequence[Json]) -> bool:
        """Run a command, and say whether the bot answered."""
        resolved: Json = {}
        sent = [option | {"value": self._resolve(user, channel, option, resolved)} for option in options]
        data = self._command_data(name, sent) | {"resolved": resolved}
        record = await self._interact(InteractionType.application_command, user, channel, data)
        return record.responded and not record.loading

    async def autocomplete(self, user: int, channel: int, name: str, options: list[Json]) -> list[Json]:
        data = self._command_data(name, options)
        record = await self._interact(InteractionType.autocomplete, user, channel, data)
        return record.autocomplete_choices or []

    async def press(self, user: int, post: Post, custom_id: str) -> bool:
        """Press a button, and say whether the bot answered."""
        data = {"custom_id": custom_id, "component_type": 2}
        record = await self._interact(InteractionType.component, user, post.channel_id, data, post)
        return record.responded and not record.loading

    async def pick(self, user: int, post: Post, custom_id: str, values: list[str]) -> bool:
        """Choose from a menu under a post, and say whether the bot answered."""
        data = {"custom_id": custom_id, "component_type": 3, "values": values}
        record = await self._interact(InteractionType.component, user, post.channel_id, data, post)
        return record.responded and not record.loading

    async def long_press(self, user: int, post: Post, menu: str) -> bool:
        """Choose from what a long press on a post offers, and say whether the bot answered."""
        command = self._synced(AppCommandType.message)[menu]
        resolved = {"messages": {str(post.id): serializers.message_payload(self._backend, post)}}
        data = {key: command[key] for key in ("id", "name", "type")} | {"target_id": str(post.id), "resolved": resolved}
        record = await self._interact(InteractionType.application_command, user, post.channel_id, data)
        return record.responded and not record.loading

    async def submit(self, user: int, form: OpenForm, filled: dict[str, str]) -> bool:
        """Send in a form, and say whether the bot answered."""
        labels = [
            {"type": 18, "component": {"type": 4, "custom_id": box, "value": filled.get(box, "")}} for box in form.boxes
        ]
        data = {"custom_id": form.modal["custom_id"], "components": labels}
        record = await self._interact(InteractionType.modal_submit, user, form.channel, data, form.post)
        return record.responded and not record.loading

    def _begin(self) -> None:
        """Bring the clock to the present, so that the ids that are made from it do not repeat in a later run."""
        backend = self._backend
        backend.advance_clock(max(0.0, (datetime.now(UTC) - backend.clock.now()).total_seconds()))
        backend.transcript.clear()
        backend.http_requests.clear()

    async def _interact(
        self, kind: InteractionType, user: int, channel: int, data: Json, post: Post | None = None
    ) -> models.Interaction:
        self._begin()
        record, payload = interactions.base_payload(
            self._backend, type=kind.value, channel_id=channel, guild_id=GUILD_ID, user_id=user, data=data
        )
        payload["attachment_size_limit"] = UPLOAD_LIMIT
        if post:
            record.source_message_id = post.id
            payload["message"] = serializers.message_payload(self._backend, post)
        self._backend.emit("INTERACTION_CREATE", payload)
        await self._work.wait_until_idle()
        self.forms.pop(user, None)
        if record.modal:
            self.forms[user] = OpenForm(record.modal, channel, post)
        return record

    def _command_data(self, name: str, options: list[Json]) -> Json:
        first, *rest = name.split()
        root = self._backend.commands[None][first, 1]
        nested = interactions.nest_options(root, rest, options)
        return {"id": root["id"], "name": first, "type": 1, "options": nested}

    def _resolve(self, user: int, channel: int, option: Json, resolved: Json) -> Any:
        """Return an option's value as it is sent, and add whatever it refers to to `resolved`."""
        backend, guild, value = self._backend, self._guild, option["value"]
        found: Json = {}
        match Kind(option["type"]):
            case Kind.attachment:
                return interactions.store_interaction_attachment(backend, channel, value.filename, value.data, resolved)
            case Kind.user:
                member = guild.members[int(value)]
                found["users"] = serializers.user_payload(backend.get_user(int(value)))
                found["members"] = serializers.member_payload(backend, guild, member, with_user=False)
            case Kind.role:
                found["roles"] = serializers.role_payload(guild.roles[int(value)])
            case Kind.channel:
                found["channels"] = {
                    **serializers.channel_payload(backend, backend.get_channel(int(value))),
                    "permissions": str(backend.compute_permissions(GUILD_ID, user, int(value))),
                }
        for group, payload in found.items():
            resolved.setdefault(group, {})[value] = payload
        return value
