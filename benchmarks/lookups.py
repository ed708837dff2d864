"""Autocomplete for casters who know 2,000 spells, and `/odds` at 20d6."""

from functools import partial

from benchmarks import homebrew
from benchmarks.bench import Bench
from benchmarks.driver import Bot
from benchmarks.party import STYLES, SYSTEMS, Caster, Party
from benchmarks.report import Grid, Section, Table
from benchmarks.steps import DM, Script, Step

IN_FLIGHT = 10

TYPED_MODIFIERS = {
    "weaving": ("+1sp", "slow 2", "distracted 2"),
    "spellpoints": ("+2lvl",),
    "mana": ("+1mana", "+2hp"),
}


def _founding(party: Party) -> Script:
    lessons = (step for caster in party.casters for step in homebrew.learning(caster.player, party.table))
    return [*party.founding(), homebrew.IMPORT.at(party.table), *lessons]


def _caster(party: Party, system: str) -> Caster:
    return next(caster for caster in party.casters if caster.system == system)


async def _spells_in_hand(bot: Bot, parties: list[Party], system: str) -> list[str]:
    """Have each caster rest and cast, so that no cache knows the sheet. Return a spell that each can still cast."""
    scripts, kept = [], []
    for party in parties:
        spent, spare = party.random.sample(homebrew.NAMES, 2)
        day = party.casting([(_caster(party, system), [spent, spare])])
        scripts.append([*day.refill, next(cast for cast in day.casts if spent.lower() in cast.line)])
        kept.append(spare)
    await bot.play(scripts)
    return kept


def _keystrokes(party: Party, system: str, done: str, typing: str, pressed: int) -> Script:
    """Return a request for each of the first few keys, and one for all the text. Only that one must find something."""
    ask = partial(Step, _caster(party, system).player, table=party.table)
    early = [ask(f"?cast spell:{done}{typing[:count]}", may_be_empty=True) for count in range(pressed)]
    return [*early, ask(f"?cast spell:{done}{typing}")]


async def _names(bot: Bot, parties: list[Party], system: str) -> list[Script]:
    spells = await _spells_in_hand(bot, parties, system)
    return [
        _keystrokes(party, system, "", spell.lower(), party.random.randint(6, 14))
        for party, spell in zip(parties, spells, strict=True)
    ]


async def _modifiers(bot: Bot, parties: list[Party], system: str) -> list[Script]:
    spells, scripts = await _spells_in_hand(bot, parties, system), []
    for party, spell in zip(parties, spells, strict=True):
        modifier = party.random.choice(TYPED_MODIFIERS.get(system, ("secret",)))
        scripts.append(_keystrokes(party, system, f"{spell} ", modifier, len(modifier)))
    return scripts


async def _odds(parties: list[Party]) -> list[Script]:
    """Return `/odds` lines of 20d6. Mana rolls 3d6, less the spell's level, plus the mana."""
    scripts = []
    for party in parties * 10:
        caster, level = _caster(party, "mana"), party.random.randint(1, 3)
        line = f"{party.random.choice(caster.book[level])} +{17 + level}mana mod -{party.random.randint(40, 70)} curse"
        scripts.append([Step(caster.player, f"/odds spell:{line}", party.table, private=True)])
    return scripts


async def autocomplete(bench: Bench) -> Section:
    """Measure a keystroke in `/cast`, in each system."""
    parties, lines = [Party(table, table) for table in range(3 if bench.quick else IN_FLIGHT)], {}
    async with bench.spellwright(len(parties), bench.folder / "lookups.db") as bot, bench.bare(len(parties)) as bare:
        bot.files["homebrew"] = homebrew.as_csv(homebrew.rows())
        await bot.play([_founding(party) for party in parties], 1)
        for words, keystrokes in ("A spell's name", _names), ("Modifiers", _modifiers):
            rows = lines[words] = []
            for system in STYLES:
                prepare = partial(keystrokes, bot, parties, system)
                rows.append((await bench.beside_bare(f"{words}, {system}", bot, bare, prepare, IN_FLIGHT)).cpu(3))
    method = (
        f"CPU for each keystroke in `/cast`. {len(parties)} casters in as many campaigns type at once, and each knows "
        f"{len(homebrew.NAMES):,} imported spells. Each round is a new spell, after a cast has changed the sheet."
    )
    return [Grid("Autocomplete", method, SYSTEMS, lines)]


async def odds(bench: Bench) -> Section:
    """Measure `/odds` for a check of many dice."""
    parties = [Party(table, table) for table in range(IN_FLIGHT)]
    async with bench.spellwright(len(parties), bench.folder / "odds.db") as bot, bench.bare(len(parties)) as bare:
        more = Step(DM, f"/dm adjust by:+20 what:maximum caster:{STYLES['mana'].caster}")
        await bot.play([[*party.founding(), more.at(party.table)] for party in parties])
        pairs = await bench.beside_bare("`/odds` at 20d6", bot, bare, partial(_odds, parties), IN_FLIGHT)
        assert all("20d6" in answer.text for answer in bot.latest.values())
    return [Table("Odds", f"CPU for each, {IN_FLIGHT} in flight, with varied spells and modifiers.", [pairs.cpu(3)])]
