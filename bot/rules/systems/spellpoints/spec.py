"""Spellpoints' outcomes, words and options."""

from collections.abc import Iterator

from bot.rules.core import data, text
from bot.rules.core.errors import Refusal
from bot.rules.core.options import Option
from bot.rules.core.tables import TableKind
from bot.rules.model import editions
from bot.rules.model.plan import Outcome
from bot.rules.model.spells import Spell
from bot.rules.reading import castline
from bot.rules.reading.request import Word
from bot.rules.systems import tuning
from bot.rules.systems.base import SUCCESS
from bot.rules.systems.spec import POINTS, Spec

FAILURES = {"table": "Wild Surge", "fizzle": "Fizzle"}
NOT_UNITS = ("hp", "lvl", "level", "levels", "str", "con", "at", "on")


def _unit(typed: str) -> str:
    unit = text.name(typed)
    if not unit.isalpha() or len(unit) > 20 or unit.lower() in NOT_UNITS:
        raise Refusal("A unit is one word of up to 20 letters that the cast line does not use, like `Gilves`.")
    return unit


def _own_spells(edition: str, caster_class: str) -> Iterator[Spell]:
    yield from map(editions.from_row, data.rows("spellpoints/spells.csv"))
    if caster_class == "bard":
        yield from editions.priest_versions(edition, caster_class)


SPEC = Spec(
    name="spellpoints",
    edition="adnd",
    unit=POINTS,
    unit_option="unit",
    classes=("wizard", "bard"),
    own_spells=_own_spells,
    outcomes={
        "Fizzle": Outcome("bad", advice="Nothing happens."),
        "Wild Surge": Outcome("dire", table="surge"),
        SUCCESS: Outcome("good", works=True),
    },
    rests=("sleep", "cogitate", "rest"),
    work={"refresh": "study", "cogitation": "Cogitation Day study"},
    table_kinds={"surge": TableKind("Wild Surge", "tables/surge.csv")},
    options={
        "spellpoints.pool": tuning.pool("2 to 12 points a level, and a bonus for INT"),
        "spellpoints.cost": tuning.cost("twice its circle (its spell level)"),
        "spellpoints.rate": tuning.per_caster("points for each hour of sleep", "an eighth of the pool", "level"),
        "spellpoints.repeat": Option("what casting a spell again does to its cost", ("add", "double", "off")),
        "spellpoints.surge": Option(
            "a failed check rolls a Wild Surge, or fizzles",
            ("table", "fizzle"),
            says=lambda value, _: f"a {FAILURES[value]}",
        ),
        "spellpoints.semi-opposition": Option("specialists cast opposition spells at double cost"),
        "spellpoints.biomana": Option("a caster with no points may draw on their life force", words=("biomana",)),
        "spellpoints.cogitation-day": Option("wizards have a secret day of long study"),
        "spellpoints.cogitation": tuning.proficiency("Cogitation gives back points twice as fast as sleep"),
        "spellpoints.jack-of-all-spells": Option("bards may learn priest spells"),
        "spellpoints.spelltrips": Option(
            "Cantrip is cheap, or free, with Major Effects", ("off", "on", "free"), words=("major",)
        ),
        "unit": Option("what Spellpoints casters call a point", (POINTS, "Gilves"), _unit),
    },
    words={
        "lvl": Word(
            "amount",
            "+1lvl",
            "cast as if you were a level higher. It costs more, and needs a Wisdom check",
            offered=(1, 2, 3, 4, 5),
        ),
        "sp": Word(
            "amount",
            "+2sp",
            "put more points into a spell that takes them, like Mana-Missiles",
            offered=(1, 2, 3, 4, 6, 8),
        ),
        "biomana": Word("flag", "biomana", "with no points left, use your life force. It can kill you"),
        "major": Word("flag", "major", "make a Major Effect with Cantrip, for 1 point"),
        **castline.MOD,
    },
    guide=(
        "A spell costs {spellpoints.cost}. You grow tired as your points run low.",
        "{spellpoints.repeat}A spell costs more each time you cast it, until you have rested.",
        "You need a Wisdom check if you add `+1lvl`, missed your morning study, or left the spell out of your book. "
        "If you fail it, the result is {spellpoints.surge}.",
        "`/rest time:8h` gives back {spellpoints.rate} each hour. Your morning study then happens by itself.",
        "If you missed your morning study, use `/spellpoints study`.",
        "`/spellpoints pack spells:` chooses the spells in the book that you travel with.",
        "{spellpoints.cogitation-day}`/spellpoints cogitation-day` shows your secret day of long study.",
        "{spellpoints.cogitation}`/rest time:4h kind:cogitate` may refill the pool twice as fast.",
    ),
)
