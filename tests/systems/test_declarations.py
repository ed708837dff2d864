"""Every system in `SYSTEMS` is in each list that must name it, and a wrong declaration is loud."""

import tomllib
from pathlib import Path

import pytest

import cogs
from benchmarks.party import STYLES
from bot.rules.core.options import Option
from bot.rules.core.tables import TableKind
from bot.rules.model.plan import Mod, Outcome
from bot.rules.reading.request import Request
from bot.rules.resources.pool import Pool
from bot.rules.systems import SYSTEMS
from bot.rules.systems.spec import Spec, check_together
from tests.casters import caster
from tests.improv import PARTY
from tests.systems.steps import dm, play, start

ROOT = Path(__file__).parents[2]
PACKAGES = {f"bot.rules.systems.{name}" for name in SYSTEMS}


def contract(kind, key):
    """Return the import contract of this type that lists systems under this key."""
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
    [found] = [each for each in contracts if each["type"] == kind and PACKAGES & set(each[key])]
    return found


def test_every_package_of_a_system_is_in_the_table():
    assert {path.parent.name for path in ROOT.glob("bot/rules/systems/*/system.py")} == set(SYSTEMS)


def test_the_import_contracts_cover_every_system():
    assert set(contract("independence", "modules")["modules"]) == PACKAGES
    assert set(contract("protected", "protected_modules")["protected_modules"]) == PACKAGES


def test_every_systems_cog_is_loaded():
    written = {f"cogs.{name}" for name in SYSTEMS if (ROOT / "cogs" / f"{name}.py").exists()}
    assert written <= {cog.__module__ for cog in cogs.ALL}


def test_the_property_tests_and_the_benchmarks_play_every_system():
    options = {word for sheet in PARTY.values() for word in sheet.split()}
    assert {f"system:{name}" for name in SYSTEMS} <= options
    assert set(SYSTEMS) == set(STYLES)


@pytest.mark.parametrize(
    ("declares", "clash"),
    [
        ({"table_kinds": {"burst": TableKind("Burst")}}, "table `burst`"),
        ({"work": {"bind": "binding"}}, "timer `bind`"),
        ({"options": {"unit": Option("a name")}, "unit_option": "unit"}, "option `unit`"),
    ],
)
def test_a_name_that_another_system_has_is_an_error(declares, clash):
    seventh = Spec(name="runes", edition="adnd", outcomes={}, guide=(), **declares)
    with pytest.raises(ValueError, match=clash):
        check_together([*(system.spec for system in SYSTEMS.values()), seventh])


@pytest.mark.parametrize(
    ("declares", "problem"),
    [
        ({"options": {"healing": Option("a shared option's name")}}, "must be named"),
        ({"outcomes": {"Oops": Outcome("bad", table="oops")}}, "does not declare"),
        ({"work": {"carve": "carving"}}, "WorkKind"),
    ],
)
def test_a_declaration_that_could_not_work_is_an_error(declares, problem):
    with pytest.raises(ValueError, match=problem):
        Spec(**{"name": "runes", "edition": "adnd", "outcomes": {}, "guide": (), **declares})


def test_a_pool_of_any_name_takes_the_dms_cost_modifiers(monkeypatch):
    monkeypatch.setattr(Pool, "key", "runes")
    wizard, mods = caster("mana", known=["Sleep"], int=12), [Mod("dead magic", 2)]
    plan = wizard.plan(Request(wizard.catalog.get("sleep"), cost_mods=mods))
    assert plan.spend == {"runes": 2}
    assert wizard.is_priced(plan) and wizard.unpriced(plan, mods) == []


async def test_a_cast_with_no_price_says_that_a_cost_modifier_did_nothing_and_leaves_it_unused(table):
    await start(table, "slots", "name:Odo class:cleric level:1 wis:12")
    await dm(table, "/dm modifier add value:+2 label:dead magic to:cost until:next cast")
    cast = await play(table, "/slots prepare spells:bless", "/cast bless")
    assert "+2 for dead magic does not change this cost" in cast
    assert "dead magic" in await table("/dm modifier list", who="dm")
