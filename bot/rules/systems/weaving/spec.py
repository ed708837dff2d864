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
        advice="The spell turns on its caster, as strongly as its level. The DM decides how: perhaps damage, false "
        "news or lost points.",
        drains=Pool.key,
    ),
    "Fizzle": Outcome("bad", advice="Nothing happens."),
    "Partial": Outcome(
        "mixed", works=True, advice="The spell is weak. The DM may halve it, or make it miss its mark.", suggests="half"
    ),
    "Normal": Outcome("good", works=True),
    "Better": Outcome(
        "good",
        works=True,
        advice="The DM may add a little: +2 a die, a quarter more targets, or any extra points back.",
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
        "weaving.pool": tuning.pool("2 points at level 1, then 2 more at level 2, 3 more at level 3, and so on"),
        "weaving.cost": tuning.cost("twice its level"),
        "weaving.bands": tuning.bands(list(OUTCOMES), _ARTICLE.bands, "0, 4, 10, 20, 24"),
        "weaving.sleep": tuning.hours(
            "the hours of sleep that give back each quarter of the pool", _ARTICLE.recovery["sleep"], "2, 4, 6, 8"
        ),
        "weaving.study": tuning.hours(
            "the hours of study that give back each quarter of the pool", _ARTICLE.recovery["study"], "1, 2, 3, 4"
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
        "sp": Word("amount", "+1sp", "+1 for each extra point, up to the spell's level", offered=(1, 2, 3, 4, 5)),
        "hp": Word("amount", "+2hp", "+1 for every 2 hit points that you give up", offered=(2, 4, 10)),
        "str": Word("amount", "+1str", "+4 for each point of STR that you give up"),
        "con": Word("amount", "+1con", "+4 for each point of CON that you give up"),
        "slow": Word("number", "slow 2", "cast slowly: +1 for each extra phase or round, up to 4", offered=(1, 2, 4)),
        "rush": Word("number", "rush 1", "cast faster: -2 for each phase or -5 for each round saved", offered=(1, 2)),
        "instant": Word("flag", "instant", "cast in no time: -5 or worse"),
        "silent": Word("flag", "silent", "cast without words: -4"),
        "still": Word("flag", "still", "cast without gestures: -4"),
        "with": Word("text", "with sulphur", "use a component: +1, until the DM chooses the bonus"),
        "minor": Word("text", "minor green flame", "change the spell a little: -2, until the DM decides"),
        "major": Word("text", "major snowball", "change the spell a lot: -4, until the DM decides"),
        "disguise": Word(
            "spell", "disguise sleep 3", "make it look like another spell, at -3 for you, and -3 to see through it"
        ),
        "slot": Word("number", "slot 4", "use a higher slot", offered=tuple(range(2, 10))),
        "hurt": Word(
            "number", "hurt 3", "you were hurt last round: -1 for each hit point", offered=(1, 3), fleeting=True
        ),
        "chain": Word(
            "number",
            "chain 2",
            "you were casting just before: -1 for each round that it took",
            offered=(1,),
            fleeting=True,
        ),
        "distracted": Word("number", "distracted 2", "you are distracted: -1 to -4", offered=(2,), fleeting=True),
        **castline.MOD,
    },
    guide=(
        "A spell costs points ({weaving.cost}) and one slot. Then you roll a d20 to see how well it went.",
        "`/rest time:{weaving.sleep}` or `/rest time:{weaving.study} kind:study` gives everything back. "
        "A shorter rest may give some.",
        "{weaving.meditation}`/rest kind:meditate` works like study, and needs no spellbook.",
        "To take up a new spell, use `/spells learn spell:` and then `/weaving memorize spell:`.",
        "If you stop casting before the roll, use `/weaving cancel spell:`. You still pay for the spell.",
    ),
)
