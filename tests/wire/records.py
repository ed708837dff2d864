"""What the bot sent. Every `at` is a reading of `time.perf_counter()` in the stand-in's process."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.wire.world import Channel, File, Json, User, buttons, snowflake, timestamp

PRIVATE = 1 << 6
LOADING = 1 << 7
PATIENCE = 10.0


@dataclass(eq=False)
class Call:
    """One REST request. `route` is a name from `rest.ROUTES`, or "unknown"; `status` is 0 until answered."""

    route: str
    params: dict[str, str]
    body: Json
    files: list[File]
    at: float = field(default_factory=time.perf_counter)
    status: int = 0


@dataclass(eq=False)
class Message:
    """A message as it stands now: edits change it in place. `at` is when it was last written."""

    channel: Channel
    author: User
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    flags: int = 0
    answers_interaction: bool = False
    id: int = field(default_factory=snowflake)
    at: float = field(default_factory=time.perf_counter)

    @property
    def private(self) -> bool:
        return bool(self.flags & PRIVATE)

    @property
    def loading(self) -> bool:
        """Return whether this is still the "thinking" placeholder of a deferred command."""
        return bool(self.flags & LOADING)

    @property
    def custom_ids(self) -> list[str]:
        return [button["custom_id"] for button in buttons(self.components)]

    @property
    def text(self) -> str:
        """Return all the words in the content and the embeds, for searching."""
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
            parts += [f"{item['name']}\n{item['value']}" for item in embed.get("fields", ())]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    def write(self, body: Json, files: list[File]) -> None:
        """Take the fields that a request names. Whether the message is private never changes."""
        self.content = body.get("content", self.content) or ""
        self.embeds = body.get("embeds", self.embeds) or []
        self.components = body.get("components", self.components) or []
        if "attachments" in body:
            kept = {int(attachment["id"]) for attachment in body["attachments"]}
            self.files = [file for file in self.files if file.id in kept]
        self.files += files
        self.flags &= ~LOADING
        self.at = time.perf_counter()

    def json(self, base_url: str) -> Json:
        return {
            "id": str(self.id),
            "type": 0,
            "channel_id": str(self.channel.id),
            "author": self.author.json(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [file.json(base_url) for file in self.files],
            "flags": self.flags,
            "timestamp": timestamp(self.id),
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }


@dataclass(eq=False)
class Interaction:
    """A command, autocomplete request or press, and all that has come back through its token.

    Every wait raises `TimeoutError` after `within` seconds, and may be cancelled or repeated.
    """

    id: int
    channel: Channel
    event: Json = field(repr=False)
    at: float = field(default_factory=time.perf_counter)
    expired: bool = False
    accepted: Call | None = None
    """The callback that Discord took. Its `body["type"]` is 5 if the bot deferred."""
    original: Message | None = None
    pressed: Message | None = None
    messages: list[Message] = field(default_factory=list)
    """The messages written through this token, oldest first, without a "thinking" placeholder.

    A pressed message is among them if its words were changed, and not just its buttons.
    """
    calls: list[Call] = field(default_factory=list)
    """Every answered request made with this token, failed ones too."""
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    async def callback(self, within: float = PATIENCE) -> Call:
        """Wait for the first accepted callback, which may be a defer."""
        await self.until(lambda: self.accepted, within)
        assert self.accepted
        return self.accepted

    async def answer(self, within: float = PATIENCE) -> Message:
        """Wait, past any defer, for the first message that a person can read. Others join `messages`.

        A post made through the channel has no tie to the token: look for it in `StandIn.history`.
        """
        await self.until(lambda: self.messages, within)
        return self.messages[0]

    async def choices(self, within: float = PATIENCE) -> list[Json]:
        """Wait for the answer to an autocomplete request: a list of `{"name": ..., "value": ...}`."""
        return list((await self.callback(within)).body["data"]["choices"])

    async def until(self, condition: Callable[[], object], within: float = PATIENCE) -> None:
        """Wait for anything else about this interaction, such as `lambda: len(cast.messages) == 2`."""
        async with asyncio.timeout(within):
            while not condition():
                self.changed.clear()
                await self.changed.wait()
