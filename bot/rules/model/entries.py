"""An entry in the log, as it is stored and exported."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from bot.rules.core import limits
from bot.rules.core.dice import Rolled
from bot.rules.model.audience import ALL, DMS, Line
from bot.rules.model.plan import Plan, Tone
from bot.rules.model.sheet import Count, Id, Stored
from bot.store.draft import Header

Number = Annotated[int, Meta(ge=0, le=2**31)]
Audience = Annotated[int, Meta(ge=0, le=ALL)]
Privacy = Literal["open", "guarded", "npc", "secret", "unseen"]


class Button(Struct, array_like=True, omit_defaults=True):
    label: str
    action: str  # A name in `buttons.ACTIONS`, and its numbers: `wait:3:14`.
    to: int = ALL
    row: int | None = None


class Post(Stored):
    """Those outside `to` see `cover` in place of the title. With no cover, they see no post at all."""

    title: str
    lines: list[Line] = []
    to: Audience = ALL
    cover: str = ""
    tone: Tone = "plain"
    buttons: list[Button] = []


class Cast(Stored):
    """The plan, the dice apart from it, and what came of them. An amendment scores the same two again."""

    plan: Plan
    caster: str
    outcome: str
    faces: list[int] = []
    rolls: dict[str, str] = {}  # Tables and effects, by name. Each is rolled once, and kept even if not shown.
    receipt: str = ""
    told: list[str] = []
    privacy: Privacy = "open"
    target: str = ""
    note: str = ""
    guessed: str = ""


class Entry(Stored):
    number: Number
    kind: str
    at: Annotated[int, Meta(ge=0, le=2**35)]  # Unix time.
    date: Annotated[int, Meta(ge=0, le=limits.DATE.most * 24 * 60)]
    actor: Id
    typed: str
    typed_to: Audience = ALL
    caster: Number = 0
    target: Number = 0
    twin: tuple[Id, Number] | None = None  # The campaign and entry of a move's other half.
    post: Post | None = None
    cast: Cast | None = None
    rolls: list[Rolled] = []  # A `/roll`'s.
    remarks: list[Line] = []
    dice: list[tuple[Count, Count]] = []  # The sides and face of every die, in the order rolled.
    pings: list[str] = []
    as_dm: bool = False
    proxy: bool = False  # A DM acted for a player's caster.
    imported: bool = False

    def header(self) -> Header:
        if self.post:
            audience = ALL if self.post.cover else self.post.to
        else:
            audience = DMS if self.cast and self.cast.privacy == "unseen" else ALL
        return Header(self.kind, self.actor, self.caster, audience, self.target or None)


read_entry = json.Decoder(Entry).decode
