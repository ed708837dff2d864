"""A cast from request to plan. `/cast`, `/odds` and autocomplete all read the one plan."""

from bisect import bisect_right
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from bot.rules.core import limits
from bot.rules.model.facts import Facts
from bot.rules.model.item import Item
from bot.rules.model.sheet import FIRST
from bot.rules.model.stored import Count, Signed, Stored

Tone = Literal["plain", "great", "good", "mixed", "bad", "dire"]
DAMAGE, HEALING = "Damage", "Healing"  # The labels of the effects that can be applied to hit points.
_HARMS = (
    *("acid", "cold", "electricity", "fire", "force", "frost", "hail", "holy", "lightning", "necrotic", "psychic"),
    *("radiant", "sonic", "thunder", "bludgeoning", "piercing", "slashing"),
)
PLAIN_DAMAGE = {"damage", *_HARMS, *(f"{kind} damage" for kind in _HARMS)}  # Labels, in lower case.
Origin = Literal["rule", "player", "dm", "hidden", "amended"]
Strength = Literal["", "half", "+2 a die", "double", "as rolled"]  # What a DM makes of a cast. Empty until they say.
STRENGTHS: tuple[Strength, ...] = get_args(Strength)  # Buttons hold places in it.


class Outcome(Struct, frozen=True):
    tone: Tone
    works: bool = False  # Effect dice are rolled.
    table: str = ""
    advice: str = ""
    suggests: Strength = ""  # Its post offers this to a DM.
    drains: str = ""  # The address of a resource. Its post offers a DM to take as much of it as the spell's level.


class Say(Struct, array_like=True):
    """The DM's say over a modifier: the player's words, and the range of a ruling."""

    words: str
    low: Signed
    high: Signed
    ruled: bool = False


class Mod(Struct, array_like=True, omit_defaults=True):
    label: str
    value: Signed
    origin: Origin = "rule"
    say: Say | None = None


class Check(Stored):
    """Dice plus modifiers, read on rising bands. Rolling `under`, the total is the modifiers less the dice."""

    dice: Annotated[int, Meta(ge=0, le=limits.DICE.most)]
    sides: int
    mods: list[Mod]
    edges: tuple[Signed, ...]  # Where each band but the lowest begins.
    outcomes: tuple[str, ...] = ()  # Of each band. Left out where they are all of the system's, in its order.
    under: bool = False

    def dice_name(self) -> str:
        return f"d{self.sides}" if self.dice == 1 else f"{self.dice}d{self.sides}"

    def modifier(self) -> int:
        return sum([mod.value for mod in self.mods])

    def band(self, rolled: int, modifier: int) -> int:
        """Return the place of the band that this roll and modifier fall in."""
        return bisect_right(self.edges, modifier - rolled if self.under else modifier + rolled)


def ruled_as(spell: str, disguise: str) -> str:
    """Return what a ruling is filed under: one on a plain cast does not hold for trickery."""
    return f"{spell} as {disguise}" if disguise else spell


class Plan(Stored):
    system: str
    spell: str
    cost: str = ""  # The working: `6 + 2 extra`.
    spend: dict[str, int] = {}  # What is paid, and what a refund gives back, by each resource's address.
    check: Check | None = None
    outcome: str = ""  # When there is no check.
    seems: str = ""  # What a player expects, where `outcome` is a secret until the cast.
    effects: tuple[tuple[str, str], ...] = ()  # Each one's label and dice.
    scaling: str = ""
    facts: Facts | None = None
    notes: list[str] = []
    report: str = ""  # Something for the DM's inbox that has no number to rule on.
    warning: str = ""  # Must be confirmed first.
    disguise: tuple[str, int] | None = None  # The spell that others see, and the penalty to see through it.
    many: bool = False  # Its healing goes to each target.
    casting: str = FIRST
    level: Count = 0  # The caster level that it is cast at. 0 if that was not kept.
    spell_level: Count = 0  # Needed only where an outcome `drains`.
    follows_advice: bool = False  # What the outcome `suggests` happens without waiting for a DM.
    most_rounds: Count | None = (
        None  # It runs for no longer, whatever its own duration. Its system is told when it ends.
    )
    power: bool = False  # It is an item's own power, and `spell` is the item's name.
    consumed: Item | None = None  # An item that is gone once it is used up, so that a refund can bring it back.

    def subject(self) -> str:
        """Return what a ruling on this cast is filed under."""
        return ruled_as(self.spell, self.disguise[0] if self.disguise else "")
