"""What must hold for any numbers that a DM can set."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.house import House
from bot.rules.reading.request import Request
from bot.rules.systems import forecast, timers
from bot.rules.systems.character import Character
from bot.rules.systems.houserules import DEFAULTS, OPTIONS
from bot.rules.systems.span import Span
from tests.casters import caster

SPELLS = ["Sleep", "Web", "Fireball", "Teleport", "Wish"]
POOLED = ["weaving", "spellpoints", "stamina", "mana"]
ARTICLES = {
    "weaving.pool": "2 4 7 11 16 22 29 37 46 56 67 79 92 106 121 137 154 172 191 211",
    "weaving.cost": "2, 4, 6, 8, 10, 12, 14, 16, 18",
    "weaving.bands": "0, 3, 6, 22, 25",
    "weaving.sleep": "5, 6, 7, 8",
    "weaving.study": "1.5, 2, 2.5, 3",
    "spellpoints.pool": "2 4 8 12 18 24 32 40 50 60 70 82 94 106 118 130 142 154 166 178",  # With no bonus for INT.
    "spellpoints.cost": "2, 4, 6, 8, 10, 12, 14, 16, 18",
    "stamina.cost": "1, 3, 6, 10, 15, 21, 28, 36, 45",
    "stamina.rate": "1",
    "mana.pool": " ".join(map(str, range(1, 21))),
    "mana.cost": "1, 2, 3, 4, 5, 6, 7, 8, 9",
    "mana.rest": "8",
    "reagents.price": "50, 100, 200, 400, 800, 1,500, 3,000, 5,000, 10,000",
    "healing": "0",
}


def wizard(system, level, options, rng):
    magic = caster(system, level=level, known=SPELLS, options=options, int=14, wis=12)
    magic.sheet.max_hp, magic.sheet.wounds = 20, 9
    magic.enrol(Dice(lambda sides: rng.randint(1, sides)), arriving=True)
    return Character(magic.sheet, magic.house)


def step(character, rng):
    """One cast, binding or stretch of time. Returns the plan, if there was one."""
    [system], name = character.systems, rng.choice(SPELLS)
    match rng.randrange(5):
        case 0:
            timers.finish(character)
            timers.spend(character, Span(rng.choice(["sleep", "rest", "study"]), 30 * rng.randint(1, 18)))
        case 1:
            timers.pass_time(character, rng.choice([60, 1440]), ordinary=True)
        case 2 if system.spec.name == "mana":
            with suppress(Refusal):
                system.bind(name)
        case _:
            with suppress(Refusal):
                plan = system.plan(request := Request(system.book.find(name)))
                system.ledger().pay(plan.spend)
                system.after_cast(request, Dice(lambda sides: sides))
                character.normalize()
                return plan
    return None


@pytest.mark.parametrize("system", [*POOLED, "reagents"])
def test_typing_the_articles_figures_changes_no_result(system):
    def story(level, options):
        rng = random.Random(level)
        character = wizard(system, level, options | {"stamina.formula": ["short", "full"][level % 2]}, rng)
        [magic] = character.systems
        facts = [magic.facts(spell) for spell in magic.catalog.ordered[::9]]
        return facts, [(step(character, rng), character.summary(), character.body.hp.left) for _ in range(40)]

    typed = {name: OPTIONS[name].read(figures) for name, figures in ARTICLES.items()}
    for level in range(1, 21):
        assert story(level, typed) == story(level, {})


def formula(rng, depth=2):
    if not depth or rng.random() < 0.3:
        return rng.choice(["level", "level", "int", "con", "0", "1", "7", "500"])
    shape = rng.choice(["{} + {}", "{} - {}", "({})*({})", "({})/{}", "min({}, {})", "max({},{})"])
    return shape.format(formula(rng, depth - 1), formula(rng, depth - 1))


def any_value(rng):
    if rng.random() < 0.4:
        return formula(rng)
    values = rng.choices([-5, 0, 0, 1, 1.5, 2, 3, 4, 6, 8, 9, 12, 20, 24, 60, 9999], k=rng.choice([1, 1, 4, 5, 5, 9]))
    return rng.choice([", ", " ", "\t"]).join(map(str, sorted(values) if rng.random() < 0.8 else values))


def accepted(rng, system):
    options = {}
    for name in (
        name for name in ARTICLES | {"stamina.pool": 0, "spellpoints.rate": 0} if name.startswith((system, "heal"))
    ):
        for _ in range(20):
            with suppress(Refusal):
                options[name] = OPTIONS[name].read(any_value(rng))
                break
    return options


@pytest.mark.parametrize("system", POOLED)
def test_no_accepted_value_takes_a_pool_out_of_range_or_breaks_a_cast(system):
    rng, plans = random.Random(13), 0
    for _ in range(30):
        character = wizard(system, rng.randint(1, 20), {}, rng)
        for _ in range(4):
            options = accepted(rng, system)
            for name, value in options.items():
                option = OPTIONS[name]
                assert option.read(option.show(value)) == value  # As a restore requires.
                assert option.table(value)
            character = Character(character.sheet, House(DEFAULTS | options))
            character.normalize()
            for _ in range(8):
                plans += bool(step(character, rng))
                pool = character.systems[0].pool
                assert 0 <= pool.state.spent <= pool.maximum <= 9_999
                assert 11 <= character.body.hp.left <= 20
    assert plans > 100


def test_the_odds_equal_every_roll_on_any_bands():
    rng = random.Random(7)
    for _ in range(60):
        edges = sorted(rng.sample(range(-10, 35), 5))
        options = {"weaving.bands": OPTIONS["weaving.bands"].read(" ".join(map(str, edges)))}
        [weaver] = wizard("weaving", rng.randint(5, 20), options, rng).systems
        plan = weaver.plan(Request(weaver.book.find("fireball")))
        names, bonus, counts = list(weaver.spec.outcomes), plan.check.modifier(), Counter()
        for face in range(1, 21):
            band = sum(face + bonus >= edge for edge in edges)
            band = {1: min(band, names.index("Partial")), 20: max(band, names.index("Better"))}.get(face, band)
            counts[names[band]] += 1
        assert forecast.chances(weaver, plan) == {name: Fraction(count, 20) for name, count in counts.items()}


@pytest.mark.parametrize(("system", "hours"), list(product(["weaving", "spellpoints", "stamina"], [8, 12])))
def test_a_night_that_is_said_to_refill_does_so_whatever_was_spent(system, hours):
    rng, refilled = random.Random(hours), 0
    for _ in range(60):
        character = wizard(system, rng.randint(1, 20), accepted(rng, system), rng)
        [magic], night = character.systems, Span("sleep", 60 * hours)
        promised = magic.refills(night)
        magic.pool.change(-magic.pool.maximum)
        assert magic.refills(night) == promised
        timers.spend(character, night)
        assert not promised or magic.pool.points == magic.pool.maximum
        refilled += promised
    assert 0 < refilled < 60
