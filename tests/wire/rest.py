"""Discord's REST API: the routes that a bot needs, and the faults injected into them."""

import asyncio
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from aiohttp import web
from msgspec import json

from tests.wire.gateway import Gateway
from tests.wire.records import LOADING, PRIVATE, Call, Interaction, Message
from tests.wire.world import LONG_AGO, Channel, File, Guild, Json, User, snowflake

T = TypeVar("T")

ROUTES = {
    "login": "GET /users/@me",
    "application": "GET /oauth2/applications/@me",
    "gateway": "GET /gateway/bot",
    "time": "GET /gateway",
    "sync": "PUT /applications/{application}/commands",
    "callback": "POST /interactions/{interaction}/{token}/callback",
    "followup": "POST /webhooks/{application}/{token}",
    "get_response": "GET /webhooks/{application}/{token}/messages/{message}",
    "edit_response": "PATCH /webhooks/{application}/{token}/messages/{message}",
    "channel": "GET /channels/{channel}",
    "edit_channel": "PATCH /channels/{channel}",
    "thread_member": "GET /channels/{channel}/thread-members/{user}",
    "post": "POST /channels/{channel}/messages",
    "edit_post": "PATCH /channels/{channel}/messages/{message}",
    "get_post": "GET /channels/{channel}/messages/{message}",
    "delete_post": "DELETE /channels/{channel}/messages/{message}",
    "open_private": "POST /users/@me/channels",
    "member": "GET /guilds/{guild}/members/{user}",
}
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE = 4, 5, 6, 7
RESET = -1  # In place of a status: the connection is broken.
UPLOAD_LIMIT = 10 * 2**20
REMEMBERED = 2_000


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str, **extra: object) -> None:
        self.status = status
        self.body = {"code": code, "message": message, **extra}


@dataclass(eq=False)
class Fault:
    """See `StandIn.fail`. `times` counts down as calls match; set it to 0 to lift the fault."""

    route: str
    status: int | None
    times: float
    accept: bool
    delay: float
    retry_after: float
    code: int
    when: Callable[[Call], bool] | None

    def error(self) -> ApiError:
        assert self.status
        if self.status == 429:
            return ApiError(429, self.code, "You are being rate limited.", retry_after=self.retry_after)
        known = {
            400: (50035, "Invalid Form Body"),
            403: (50013, "Missing Permissions"),
            404: (10062, "Unknown interaction"),
        }
        return ApiError(self.status, *known.get(self.status, (0, "Injected failure")))


class Rest:
    """The server's state and its answers. Route `name` is handled by the method `_name`."""

    def __init__(self, *, token: str, shards: int, record: bool, deadline: float) -> None:
        self.token = token
        self.shards = shards
        self.record = record
        self.deadline = deadline
        self.url = ""
        self.bot = User(snowflake(), "Spellwright", bot=True)
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.users = {self.bot.id: self.bot}
        self.gateway = Gateway(token, self.bot, self.guilds)
        self.commands: list[Json] = []
        self.portal: Json = {}
        self.calls: list[Call] = []
        self.counts: Counter[str] = Counter()
        self.faults: list[Fault] = []
        self._private: dict[int, Channel] = {}  # By person.
        self._history: defaultdict[Channel, list[Message]] = defaultdict(list)
        self._interactions: OrderedDict[str, Interaction] = OrderedDict()
        self._messages: OrderedDict[str, Message] = OrderedDict()
        self._nonces: OrderedDict[str, Message] = OrderedDict()
        self._files: OrderedDict[str, File] = OrderedDict()

    def _app(self) -> web.Application:
        app = web.Application(client_max_size=2 * UPLOAD_LIMIT)
        for name, route in ROUTES.items():
            method, path = route.split()
            app.router.add_route(method, f"/api/v10{path}", partial(self._serve, name))
        app.router.add_get("/", self.gateway.serve)
        app.router.add_get("/attachments/{file}", self._download)
        app.router.add_route("*", "/{path:.+}", partial(self._serve, "unknown"))
        return app

    def _remember(self, table: OrderedDict[str, T], key: object, value: T) -> None:
        table[str(key)] = value
        if not self.record and len(table) > REMEMBERED:
            table.popitem(last=False)

    async def _download(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["file"])
        return web.Response(body=file.data) if file else web.Response(status=404)

    async def _serve(self, route: str, request: web.Request) -> web.Response:
        try:
            call = Call(route, dict(request.match_info), *await _read(request))
        except ConnectionError:
            return web.Response(status=400)
        self.counts[route] += 1
        if self.record:
            self.calls.append(call)
        try:
            needs_login = "token" not in call.params and route != "time"
            if needs_login and request.headers.get("Authorization") != f"Bot {self.token}":
                raise ApiError(401, 0, "401: Unauthorized")
            body = await self._attempt(call)
            call.status = 204 if body is None else 200
        except ApiError as error:
            call.status, body = error.status, error.body
        if interaction := self._interactions.get(call.params.get("token", "")):
            interaction.calls.append(call)
            interaction.changed.set()
        if call.status == RESET:
            request.transport.abort()
            return web.Response()
        if body is None:
            return web.Response(status=204)
        # discord.py parses only this exact type, and takes a 429 without Via for a Cloudflare ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 google"}
        return web.Response(status=call.status, body=json.encode(body), headers=headers)

    async def _attempt(self, call: Call) -> object:
        handler = getattr(self, f"_{call.route}")
        if any(len(file.data) > UPLOAD_LIMIT for file in call.files):
            raise ApiError(413, 40005, "Request entity too large")
        for fault in self.faults:
            if fault.times > 0 and fault.route == call.route and (not fault.when or fault.when(call)):
                break
        else:
            return handler(call)
        fault.times -= 1
        body = handler(call) if fault.accept else None
        await asyncio.sleep(fault.delay)
        if fault.status is None:
            return body if fault.accept else handler(call)
        if fault.status == 404 and (interaction := self._interactions.get(call.params.get("token", ""))):
            interaction.expired = True
        raise fault.error()

    def _unknown(self, call: Call) -> None:
        raise ApiError(404, 0, f"The stand-in has no route for /{call.params['path']}")

    def _login(self, call: Call) -> Json:
        return self.bot.json()

    def _application(self, call: Call) -> Json:
        return {
            "id": str(self.bot.id),
            "name": self.bot.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": User(1, "owner").json(),
            "verify_key": "",
        } | self.portal

    def _time(self, call: Call) -> Json:
        return {"url": self.gateway.url}

    def _gateway(self, call: Call) -> Json:
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": self.shards, "session_start_limit": limit}

    def _sync(self, call: Call) -> list[Json]:
        owner = {"application_id": str(self.bot.id)}
        ids = {command["name"]: command["id"] for command in self.commands}
        self.commands = [
            {"description": ""} | command | owner | {"id": ids.get(command["name"], str(snowflake()))}
            for command in call.body["items"]
        ]
        return self.commands

    def _callback(self, call: Call) -> Json:
        interaction = self._interactions.get(call.params["token"])
        if interaction and interaction.accepted:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if not interaction or interaction.expired or call.at - interaction.at > self.deadline:
            raise ApiError(404, 10062, "Unknown interaction")
        kind, data = call.body["type"], call.body.get("data") or {}
        if kind == REPLY:
            interaction.original = self._respond(interaction, data, call.files)
        elif kind == DEFER_REPLY:
            interaction.original = self._respond(interaction, data, [], LOADING)
        elif kind in (DEFER_UPDATE, UPDATE):
            interaction.original = interaction.pressed
            if kind == UPDATE:
                self._rewrite(interaction, data, call.files)
        interaction.accepted = call

        summary: Json = {"id": str(interaction.id), "type": interaction.event["type"]}
        resource: Json = {"type": kind}
        if message := interaction.original:
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = message.loading
            summary["response_message_ephemeral"] = message.private
            if kind == REPLY:
                resource["message"] = self._shown(interaction, message)
        interaction.changed.set()
        return {"interaction": summary, "resource": resource}

    def _followup(self, call: Call) -> Json:
        interaction = self._webhook(call)
        if interaction.original and interaction.original.loading:
            raise ApiError(400, 0, "A follow-up in place of the deferred message is deprecated. Edit the original.")
        return self._shown(interaction, self._respond(interaction, call.body, call.files))

    def _get_response(self, call: Call) -> Json:
        return self._response(call).json(self.url)

    def _edit_response(self, call: Call) -> Json:
        return self._rewrite(self._webhook(call), call.body, call.files)

    def _rewrite(self, interaction: Interaction, body: Json, files: list[File]) -> Json:
        message = self._edit(_found(interaction.original, 10008, "Message"), body, files)
        return self._shown(interaction, message) if body.keys() & {"content", "embeds"} else message.json(self.url)

    def _channel(self, call: Call) -> Json:
        return self._reachable(call).json()

    def _edit_channel(self, call: Call) -> Json:
        thread = self._reachable(call)
        if thread.locked:
            raise ApiError(403, 160005, "Thread is locked")
        self._set_archived(thread, call.body["archived"])
        return thread.json()

    def _set_archived(self, thread: Channel, archived: bool) -> None:
        if thread.archived != archived:
            thread.archived = archived
            self.gateway.dispatch(thread.guild, "THREAD_UPDATE", thread.json())

    def _open_private(self, call: Call) -> Json:
        user = _found(self.users.get(int(call.body["recipient_id"])), 10013, "User")
        channel = self._private.setdefault(user.id, Channel(snowflake(), Guild(0), user.name, members={user.id}))
        return {"id": str(channel.id), "type": 1, "recipients": [user.json()]}

    def _thread_member(self, call: Call) -> Json:
        thread, user = self._reachable(call), int(call.params["user"])
        member = {"id": str(thread.id), "user_id": str(user), "join_timestamp": LONG_AGO, "flags": 0}
        return _found(member if user in (thread.members or ()) else None, 10007, "Member")

    def _post(self, call: Call) -> Json:
        for user, private in self._private.items():
            if call.params["channel"] == str(private.id):
                if not self.users[user].takes_private_messages:
                    raise ApiError(403, 50007, "Cannot send messages to this user")
                return self._create(private, call.body, call.files).json(self.url)
        channel = self._reachable(call)
        if channel.forum:
            raise ApiError(400, 50008, "Cannot send messages in a non-text channel")
        held = channel.bot_permissions(self.bot)
        if channel.locked or not (held.send_messages_in_threads if channel.parent else held.send_messages):
            raise ApiError(403, 50013, "Missing Permissions")
        self._set_archived(channel, False)
        nonce = str(call.body["nonce"]) if call.body.get("enforce_nonce") else None
        message = self._nonces.get(nonce or "") or self._create(channel, self._allowed(channel, call.body), call.files)
        if nonce:
            self._remember(self._nonces, nonce, message)
        return message.json(self.url)

    def _edit_post(self, call: Call) -> Json:
        message = self._public(call)
        if message.channel.archived:
            raise ApiError(400, 50083, "Thread is archived")
        return self._edit(message, self._allowed(message.channel, call.body), call.files).json(self.url)

    def _allowed(self, channel: Channel, body: Json) -> Json:
        """Return a post's body less its embeds, if the bot lacks Embed Links. An interaction's answer is exempt."""
        return body if channel.bot_permissions(self.bot).embed_links else body | {"embeds": []}

    def _get_post(self, call: Call) -> Json:
        message = self._public(call)
        if not message.channel.bot_permissions(self.bot).read_message_history:
            raise ApiError(403, 50001, "Missing Access")
        return message.json(self.url)

    def _delete_post(self, call: Call) -> None:
        self.delete_message(self._public(call))

    def delete_message(self, message: Message) -> None:
        del self._messages[str(message.id)]
        self._history[message.channel] = [each for each in self._history[message.channel] if each is not message]
        where = {"channel_id": str(message.channel.id), "guild_id": str(message.channel.guild.id)}
        self.gateway.dispatch(message.channel.guild, "MESSAGE_DELETE", {"id": str(message.id)} | where)

    def _member(self, call: Call) -> Json:
        return _found(self.users.get(int(call.params["user"])), 10007, "Member").member()

    def _reachable(self, call: Call) -> Channel:
        channel = _found(self.channels.get(int(call.params["channel"])), 10003, "Channel")
        if channel.guild.id not in self.guilds or not channel.admits(self.bot):
            raise ApiError(403, 50001, "Missing Access")
        return channel

    def _public(self, call: Call) -> Message:
        channel, message = self._reachable(call), self._messages.get(call.params["message"])
        visible = message and message.channel is channel and not message.private
        return _found(message if visible else None, 10008, "Message")

    def _webhook(self, call: Call) -> Interaction:
        interaction = self._interactions.get(call.params["token"])
        usable = interaction and interaction.accepted and not interaction.expired
        return _found(interaction if usable else None, 10015, "Webhook")

    def _response(self, call: Call) -> Message:
        interaction, key = self._webhook(call), call.params["message"]
        return _found(interaction.original if key == "@original" else self._messages.get(key), 10008, "Message")

    def _shown(self, interaction: Interaction, message: Message) -> Json:
        if message not in interaction.messages:
            interaction.messages.append(message)
            interaction.changed.set()
        return message.json(self.url)

    def _respond(self, interaction: Interaction, body: Json, files: list[File], flags: int = 0) -> Message:
        message = self._create(interaction.channel, body, files, flags)
        message.answers_interaction = True
        return message

    def _create(self, channel: Channel, body: Json, files: list[File], flags: int = 0) -> Message:
        if not (flags or files or body.get("content") or body.get("embeds") or body.get("components")):
            raise ApiError(400, 50006, "Cannot send an empty message")
        message = Message(channel, self.bot)
        message.write(body, files)
        message.flags = flags | (body.get("flags", 0) & PRIVATE)
        if channel.parent and channel.members is not None:  # A ping adds its person to a private thread.
            pinged = body.get("allowed_mentions", {}).get("users", ())
            channel.members |= {int(user) for user in pinged if f"<@{user}>" in message.content}
        self._keep(message)
        self._announce("MESSAGE_CREATE", message)
        return message

    def _edit(self, message: Message, body: Json, files: list[File]) -> Message:
        message.write(body, files)
        self._announce("MESSAGE_UPDATE", message)
        return message

    def _keep(self, message: Message) -> None:
        self._remember(self._messages, message.id, message)
        if self.record:
            self._history[message.channel].append(message)

    def _announce(self, name: str, message: Message) -> None:
        for file in message.files:
            self._remember(self._files, file.id, file)
        if not message.private and message.channel.guild.id in self.guilds:
            self.gateway.dispatch(message.channel.guild, name, self._message_event(message))

    def _message_event(self, message: Message) -> Json:
        where = {"guild_id": str(message.channel.guild.id), "member": message.author.member()}
        return message.json(self.url) | where


def _found(value: T | None, code: int, noun: str) -> T:
    if value is None:
        raise ApiError(404, code, f"Unknown {noun}")
    return value


async def _read(request: web.Request) -> tuple[Json, list[File]]:
    """Return the JSON and the uploads of a request. A bare list comes back under "items"."""
    if request.content_type != "multipart/form-data":
        body = json.decode(await request.read() or b"{}")
        return {"items": body} if isinstance(body, list) else body, []
    body, files = {}, []
    async for part in await request.multipart():
        data = bytes(await part.read())
        if part.name == "payload_json":
            body = json.decode(data)
        else:
            files.append(File(part.filename, data))
    return body, files
