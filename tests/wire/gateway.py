"""Discord's gateway: sessions, shards, heartbeats and resuming."""

import asyncio
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from msgspec import json

from tests.wire.world import Guild, Json, User, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004
REPLAY_LIMIT = 10_000


class Connection:
    """One websocket. Sending only queues, so that order holds and no caller has to wait."""

    def __init__(self, socket: web.WebSocketResponse, compressed: bool) -> None:
        self.socket = socket
        self.session: Session | None = None
        self.outbox: asyncio.Queue[bytes | int] = asyncio.Queue()
        self._zlib = zlib.compressobj(1) if compressed else None

    def send(self, op: int, data: object = None) -> None:
        self.outbox.put_nowait(json.encode({"op": op, "d": data}))

    def close(self, code: int) -> None:
        self.outbox.put_nowait(code)

    async def pump(self) -> None:
        with suppress(ConnectionError):
            while isinstance(item := await self.outbox.get(), bytes):
                if self._zlib:
                    await self.socket.send_bytes(self._zlib.compress(item) + self._zlib.flush(zlib.Z_SYNC_FLUSH))
                else:
                    await self.socket.send_str(item.decode())
            await self.socket.close(code=item)


@dataclass(eq=False)
class Session:
    """One shard's stream of events. It outlives its connection, and gathers events for a resume."""

    shard: int
    count: int
    connection: Connection | None
    id: int = field(default_factory=snowflake)
    sequence: int = 0
    acknowledged: int = 0
    events: deque[bytes] = field(default_factory=lambda: deque(maxlen=REPLAY_LIMIT), repr=False)

    def owns(self, guild: Guild) -> bool:
        return (guild.id >> 22) % self.count == self.shard

    def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        event = json.encode({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.events.append(event)
        if self.connection:
            self.connection.outbox.put_nowait(event)

    async def catch_up(self) -> None:
        """Return once the bot has parsed every event so far. Its handlers may still be running.

        This asks for a heartbeat, and discord.py sends at most 110 frames a minute: not for a hot loop.
        """
        sequence = self.sequence
        if self.connection:
            self.connection.send(HEARTBEAT)
        while self.acknowledged < sequence:  # noqa: ASYNC110
            await asyncio.sleep(0.001)


class Gateway:
    """`identifies` and `resumes` count the successful ones; `sessions` holds those that can still resume."""

    def __init__(self, token: str, bot: User, guilds: dict[int, Guild]) -> None:
        self.url = ""
        self.sessions: list[Session] = []
        self.identifies = 0
        self.resumes = 0
        self.intents = 0  # What the latest session asked for.
        self._token = token
        self._bot = bot
        self._guilds = guilds

    def dispatch(self, guild: Guild, name: str, data: Json) -> None:
        """Send any event to the guild's shard. With no session for that shard, it is lost."""
        for session in self.sessions:
            if session.owns(guild):
                session.dispatch(name, data)

    def drop(self, *, resumable: bool = True, shard: int | None = None) -> None:
        """Close every connection, or one shard's.

        Later events are replayed when the bot resumes. If it may not, they are lost until it has been
        refused and has identified again, which discord.py does after five seconds.
        """
        for session in [session for session in self.sessions if shard in (None, session.shard)]:
            if session.connection:
                session.connection.close(UNKNOWN_ERROR)
                session.connection = None
            if not resumable:
                self.sessions.remove(session)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        connection = Connection(socket, request.query.get("compress") == "zlib-stream")
        pump = asyncio.create_task(connection.pump())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    payload = json.decode(frame.data)
                    self._receive(connection, payload["op"], payload["d"])
        finally:
            if connection.session and connection.session.connection is connection:
                connection.session.connection = None
            connection.close(UNKNOWN_ERROR)
            await pump
        return socket

    def _receive(self, connection: Connection, op: int, data: Json) -> None:
        if op == HEARTBEAT:
            if connection.session and isinstance(data, int):
                connection.session.acknowledged = data
            connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self._token:
            connection.close(AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self.intents = data["intents"]
            self._identify(connection, *data.get("shard", (0, 1)))
        elif op == RESUME:
            self._resume(connection, data["session_id"], data["seq"] or 0)

    def _identify(self, connection: Connection, shard: int, count: int) -> None:
        session = connection.session = Session(shard, count, connection)
        self.sessions = [old for old in self.sessions if old.connection or old.shard != shard] + [session]
        self.identifies += 1
        guilds = [guild for guild in self._guilds.values() if session.owns(guild)]
        ready = {
            "v": 10,
            "user": self._bot.json(),
            "application": {"id": str(self._bot.id), "flags": 0},
            "session_id": str(session.id),
            "resume_gateway_url": self.url,
            "shard": [shard, count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.json(self._bot) | {"unavailable": False})

    def _resume(self, connection: Connection, session_id: str, seen: int) -> None:
        session = next((session for session in self.sessions if str(session.id) == session_id), None)
        if session is None or session.sequence - seen > len(session.events):
            connection.send(INVALID_SESSION, False)
            return
        connection.session, session.connection = session, connection
        self.resumes += 1
        for event in list(session.events)[len(session.events) - (session.sequence - seen) :]:
            connection.outbox.put_nowait(event)
        session.dispatch("RESUMED", {})
