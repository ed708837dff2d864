"""An entry in the log, as it is stored and exported."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, json, msgpack

from bot.rules.core import limits
from bot.rules.core.dice import Rolled
from bot.rules.core.tables import Drawn
from bot.rules.model.audience import ALL, DMS, Audience, Line, own_key
from bot.rules.model.facts import Lasting
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Plan, Strength, Tone
from bot.rules.model.stored import Count, Id, Signed, Stored
from bot.store.draft import Header

Number = Annotated[int, Meta(ge=0, le=2**31)]
EntryKind = Literal[
    "start",
    "sheet",
    "dm",
    "cast",
    "amend",
    "play",
    "roll",
    "heal",
    "apply",
    "ongoing",
    "undo",
    "redo",
    "refund",
    "move",
    "erase",
]
Privacy = Literal["open", "discreet", "guarded", "npc", "secret", "unseen"]


class Button(Struct, array_like=True, omit_defaults=True):
    label: str
    action: str  # A name in `buttons.ACTIONS`, and its numbers: `wait:3:14`.
    to: Audience = ALL
    row: int | None = None
    main: bool = False  # It is the one that most people want, and is coloured.


class Post(Stored):
    """Those outside `to` see `cover` in place of the title. With no cover, they see no post at all."""

    title: str
    lines: list[Line] = []
    to: Audience = ALL
    cover: str = ""
    tone: Tone = "plain"
    buttons: list[Button] = []
    secret: bool = False  # The cover is marked as one.


class Cast(Stored):
    """The plan, the dice apart from it, and what came of them. An amendment scores the same two again."""

    plan: Plan
    caster: str
    outcome: str
    faces: list[int] = []
    rolls: list[Rolled] = []  # Effects. Each is rolled once, and kept even if an amendment hides it.
    draws: dict[str, Drawn] = {}  # The same for tables, by name.
    lasts: Lasting | None = None  # Likewise.
    left: list[Gauge] = []
    condition: str = ""  # How the caster then was, where the gauges do not say.
    told: list[str] = []
    privacy: Privacy = "open"
    target: str = ""
    targets: list[Number] = []  # The characters that `target` names.
    note: str = ""
    guessed: str = ""
    free: bool = False
    npc: bool = False
    strength: Strength = ""  # What `/dm amend effect:` has made of it.
    clocks: dict[Number, Signed] = {}  # Of its caster and targets, in seconds, if a cure or a save may come too late.

    def rolled(self, label: str, dice: str) -> Rolled | None:
        """Return the roll of this effect, if it has been made."""
        return next((each for each in self.rolls if (each.label, each.dice) == (label, dice)), None)


class Tick(Struct, array_like=True):
    """The damage that one running spell dealt its holder as rounds passed."""

    source: Number  # The entry that started the spell.
    holder: Number
    name: str
    total: Count
    to: Audience  # OWNER is the player of `by`.
    by: Number


class Entry(Stored):
    number: Number
    kind: EntryKind
    at: Annotated[int, Meta(ge=0, le=2**35)]  # Unix time.
    date: Annotated[int, Meta(ge=0, le=limits.DATE.most * 24 * 60)]
    actor: Id
    typed: str
    typed_to: Audience = ALL
    caster: Number = 0
    target: Number = 0
    root: Number = 0  # The cast, when `target` is an amendment of it.
    twin: tuple[Id, Number] | None = None  # The campaign and entry of a move's other half.
    post: Post | None = None
    cast: Cast | None = None
    rolls: list[Rolled] = []  # A `/roll`'s.
    remarks: list[Line] = []
    dice: list[Annotated[tuple[Count, ...], Meta(min_length=2)]] = []  # Every die, as `Dice.hand_in` gives them.
    pings: list[str] = []
    touched: list[Number] = []  # The characters whom it is about, besides `caster`.
    gist: Count = 0  # How many of its post's first lines go into its line of the log.
    wounded: list[Number] = []  # Whom its Heal button is for.
    ticks: list[Tick] = []  # What its Apply button is for, if it passed rounds.
    source: Number = 0  # Of an Apply of a tick.
    share: Count = 0  # Of an Apply: how much of the roll it took, before any halving.
    saved: Number = 0  # Of an Apply: the character who saved, and so took nothing.
    counted: bool = False  # It changed the count of a running spell.
    retyped: bool = False  # An amendment whose cast line the DM typed.
    as_dm: bool = False
    reserved: bool = False  # A player did what `sheets: dm` reserves, so that rule covers undoing it too.
    proxy: bool = False  # A DM acted for a player's caster.
    imported: bool = False
    line: str = ""  # A cast's or a roll's line, to offer again. It is as private as `typed`.

    @property
    def whose(self) -> int:
        """The character whose player OWNER means. A roll with no character is its roller's own."""
        return self.caster or (own_key(self.actor) if self.kind == "roll" else 0)

    def header(self) -> Header:
        """Return what the store can search the entry by, with who may see it."""
        if self.post:
            audience = ALL if self.post.cover else self.post.to
        else:
            audience = DMS if self.cast and self.cast.privacy == "unseen" else ALL
        touched = self.cast.targets if self.cast else self.touched
        touched_to = DMS if self.cast and self.cast.privacy == "secret" else audience
        return Header(self.kind, self.actor, self.caster, audience, self.target or None, touched, touched_to)


read_entry = msgpack.Decoder(Entry).decode  # As the log holds it.
entry_from_json = json.Decoder(Entry).decode
