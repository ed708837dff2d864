"""Weaving's outcomes, words and options."""

from bot.rules.core import data
from bot.rules.core.options import Option
from bot.rules.model.plan import Outcome
from bot.rules.reading import castline
from bot.rules.reading.request import Word
from bot.rules.resources.pool import Pool
from bot.rules.systems import tuning
from bot.rules.systems.spec import POINTS, Spec
from bot.rules.systems.weaving.state import Tables

_ARTICLE = data.toml("systems/weaving.toml", Tables)


OUTCOMES = {
    "Backfire": Outcome(
        "dire",
        advice="The spell turns on its caster. The DM decides how: perhaps damage, false news or lost points.",
        drains=Pool.key,
    ),
    "Fizzle": Outcome("bad", advice="Nothing happens."),
    "Partial": Outcome(
        "mixed", works=True, advice="The spell is weak. The DM may halve it, or let it stray.", suggests="half"
    ),
    "Normal": Outcome("good", works=True),
    "Better": Outcome(
        "good",
        works=True,
        advice="The DM may add a little: +2 a die, a quarter more targets, or the extra energy back.",
        suggests="+2 a die",
    ),
    "Wow": Outcome(
        "great", works=True, advice="The DM may double the spell, or give something as great.", suggests="double"
    ),
}
SPEC = Spec(
    name="weaving",
    edition="adnd",
    unit=POINTS,
    outcomes=OUTCOMES,
    rests=("sleep", "study", "meditate"),
    options={
        "weaving.pool": tuning.pool("2 points at level 1, and as many more as each new level"),
        "weaving.cost": tuning.cost("twice its level"),
        "weaving.bands": tuning.bands(list(OUTCOMES), _ARTICLE.bands, "0, 4, 10, 20, 24"),
        "weaving.sleep": tuning.hours(
            "the hours of sleep that earn each quarter", _ARTICLE.recovery["sleep"], "2, 4, 6, 8"
        ),
        "weaving.study": tuning.hours(
            "the hours of study that earn each quarter", _ARTICLE.recovery["study"], "1, 2, 3, 4"
        ),
        "weaving.meditation": tuning.proficiency("meditation gives back points as study does"),
        "weaving.effects": Option(
            "who halves a Partial, and strengthens a Better or a Wow",
            ("dm", "auto"),
            takes="a DM's button, or the cast itself",
        ),
        "weaving.sacrifice": tuning.period(
            "how long each sacrificed point of STR or CON takes to come back",
            ("7 days", "1 day", "30 days", "never"),
            "never",
        ),
    },
    words={
        "sp": Word("amount", "+1sp", "+1 for each extra point"),
        "hp": Word("amount", "+2hp", "+1 for every 2 HP sacrificed"),
        "str": Word("amount", "+1str", "+4 for each point of STR sacrificed"),
        "con": Word("amount", "+1con", "+4 for each point of CON sacrificed"),
        "slow": Word("number", "slow 2", "+1 for each extra unit of time"),
        "rush": Word("number", "rush 1", "-2 a phase or -5 a round saved"),
        "instant": Word("flag", "instant", "no casting time, at -5 or worse"),
        "silent": Word("flag", "silent", "no verbal component, -4"),
        "still": Word("flag", "still", "no somatic component, -4"),
        "with": Word("text", "with sulphur", "a material component, +1 until the DM rules"),
        "minor": Word("text", "minor green flame", "a small variation, -2 until the DM rules"),
        "major": Word("text", "major snowball", "a large variation, -4 until the DM rules"),
        "disguise": Word("spell", "disguise sleep 3", "pass it off as another spell"),
        "slot": Word("number", "slot 4", "use a higher slot"),
        "hurt": Word("number", "hurt 3", "damage taken last round"),
        "chain": Word("number", "chain 2", "rounds spent casting just before"),
        "distracted": Word("number", "distracted 2", "distraction, from 1 to 4"),
        **castline.MOD,
    },
    guide=(
        "A spell costs {weaving.cost}, and a slot. Then a d20 says how well it went, from Backfire to Wow.",
        "`/rest time:{weaving.sleep}` or `/rest time:{weaving.study} kind:study` refills the pool; less gives a share.",
        "{weaving.meditation}`kind:meditate` does as study does, with no book.",
        "`/spells learn spell:` then `/weaving memorize spell:` takes up a new spell.",
        "`/weaving cancel spell:` gives up a spell before the roll, and still pays for it.",
    ),
)
