"""The article's charts: pools, circles, Intelligence and fatigue."""

import pytest

from bot.rules.core.errors import Refusal
from tests import casters
from tests.systems.steps import play, refused, start

WIZARD = [2, 4, 8, 12, 18, 24, 32, 40, 50, 60, 70, 82, 94, 106, 118, 130, 142, 154, 166, 178]
# The article prints 21 at level 5.
SPECIALIST = [3, 6, 11, 16, 23, 30, 39, 48, 59, 70, 81, 94, 107, 120, 133, 146, 159, 172, 185, 198]
STARRED = [1, 3, 5, 7, 9, 12, 14, 16, 18]
BARD_GAIN = [0, 2, 2, 2, 2, 2, 4, 4, 4, 4, 4, 4, 6, 6, 6, 6, 6, 6, 6, 6]
LEVELS = range(1, 21)

# Score: highest circle, chance to learn, spells a circle (0: all), days between Cogitation Days, bonus points.
INTELLIGENCE = {
    9: (4, 35, 6, 4, 0),
    10: (5, 40, 7, 5, 0),
    11: (5, 45, 7, 5, 0),
    12: (6, 50, 8, 6, 0),
    13: (6, 55, 9, 6, 0),
    14: (7, 60, 9, 7, 0),
    15: (7, 65, 11, 7, 0),
    16: (8, 70, 11, 8, 2),
    17: (8, 75, 14, 8, 4),
    18: (9, 85, 18, 9, 6),
    19: (9, 94, 30, 9, 8),
    20: (9, 95, 40, 10, 10),
    21: (9, 97, 50, 10, 12),
    22: (9, 99, 0, 11, 14),
    23: (9, 100, 0, 11, 16),
    24: (9, 100, 0, 12, 18),
    25: (9, 100, 0, 12, 18),
}


def caster(level, intelligence=15, calling="wizard", school=""):
    return casters.caster("spellpoints", calling, level, school=school, int=intelligence)


def test_wizard_and_specialist_pools():
    assert [caster(level).pool.maximum for level in LEVELS] == WIZARD
    assert [caster(level, school="illusion").pool.maximum for level in LEVELS] == SPECIALIST


def test_a_wizard_gets_two_bonus_points_at_each_starred_level():
    bonus = [caster(level, 25).pool.maximum - WIZARD[level - 1] for level in LEVELS]
    assert bonus == [2 * sum(star <= level for star in STARRED) for level in LEVELS]


def test_bard_pools_and_their_bonus_from_the_third_level():
    plain = [sum(BARD_GAIN[:level]) for level in LEVELS]
    assert [caster(level, 15, "bard").pool.maximum for level in LEVELS] == plain
    bonus = [caster(level, 17, "bard").pool.maximum - plain[level - 1] for level in LEVELS]
    assert bonus == [0, 0, 1, 2, 3] + [4] * 15


def test_circles():
    assert "".join(str(caster(level).study.calling.circle(level)) for level in LEVELS) == "11223344555667788999"
    assert (
        "".join(str(caster(level, 15, "bard").study.calling.circle(level)) for level in LEVELS)
        == "01122233344455566666"
    )


@pytest.mark.parametrize("score", INTELLIGENCE)
def test_intelligence_chart(score):
    wizard = caster(20, score)
    mind = wizard.book.need_mind(1)
    assert (
        mind.highest,
        mind.chance,
        mind.most,
        wizard.study.gauge().left // (24 * 60),
        wizard.pool.maximum - 178,
    ) == INTELLIGENCE[score]


def test_intelligence_below_nine_casts_nothing():
    with pytest.raises(Refusal, match="need INT 9"):
        caster(5, 8).book.need_mind(1)


async def test_dave_grows_and_new_points_come_unspent(table):
    assert "4/4" in await start(table, "spellpoints", "name:Dave level:1 int:17 wis:14 spells:sleep")
    assert "2/4" in await table("/cast sleep")
    for level, pool in (2, "4/6"), (3, "10/12"), (5, "20/22"):
        assert pool in await table(f"/caster edit level:{level}")


@pytest.mark.parametrize(
    ("sheet", "chart"),
    [
        (
            "level:5 int:17",
            {
                12: "12/22 SP · Fine",
                11: "11/22 SP · Tired",
                7: "7/22 SP · Tired",
                6: "6/22 SP · Weak (STR 12 → 11, DEX 13 → 12, CON 14 → 12)",
                0: "0/22 SP · Exhausted (STR 12 → 10, DEX 13 → 11, CON 14 → 10)",
            },
        ),
        (
            "class:bard level:7 int:14",
            {
                8: "8/14 SP · Fine",
                7: "7/14 SP · Tired (CON 14 → 13)",
                5: "5/14 SP · Tired (CON 14 → 13)",
                4: "4/14 SP · Weak (STR 12 → 11, CON 14 → 12)",
                0: "0/14 SP · Exhausted (STR 12 → 11, DEX 13 → 12, CON 14 → 11)",
            },
        ),
    ],
    ids=["wizard", "bard"],
)
async def test_fatigue_chart(table, sheet, chart):
    await start(table, "spellpoints", f"name:Dave wis:14 str:12 dex:13 con:14 {sheet}")
    for points, line in chart.items():
        await play(table, f"/caster edit points:{points}")
        assert f"{line} Magic and rest Morning study" in await table("/status")


async def test_fatigue_leaves_a_score_at_one_and_names_those_not_on_the_sheet(table):
    made = await start(table, "spellpoints", "name:Dave level:5 int:17 wis:14 con:3 hp:9 points:0")
    assert "Exhausted (STR -2, DEX -2, CON 3 → 1)" in made
    assert "CON 1 costs 5 hit points (1 a level)" in await table("/status")


@pytest.mark.parametrize(("con", "cost"), [(16, "CON 12 costs 10 hit points"), (11, "CON 7 costs no hit points")])
async def test_a_fatigued_constitution_is_a_reminder_and_changes_no_hit_points(table, con, cost):
    await start(table, "spellpoints", f"name:Dave level:5 int:17 wis:14 con:{con} hp:20 points:0")
    status = await table("/status")
    assert cost in status and "20/20 HP" in status


@pytest.mark.parametrize(
    ("score", "told"),
    [
        (9, "2 languages."),
        (17, "6 languages."),
        (18, "7 languages."),
        (19, "8 languages, and gives immunity to illusions up to circle 1"),
        (24, "15 languages, and gives immunity to illusions up to circle 6"),
        (25, "20 languages, and gives immunity to illusions up to circle 7"),
    ],
)
async def test_languages_and_illusion_immunity(table, score, told):
    await start(table, "spellpoints", f"name:Dave level:5 int:{score} wis:14")
    assert f"INT {score} allows {told}" in await table("/status")


async def test_two_classes_show_one_set_of_scores_with_the_worse_of_each_penalty(table):
    await start(table, "spellpoints", "name:Al level:5 int:17 wis:14 str:9 dex:9 con:15 points:5")
    await play(table, "/caster multiclass class:bard level:4", "/caster edit class:bard points:0")
    status = await table("/status")  # A Weak wizard loses 1, 1 and 2. An Exhausted bard loses 1, 1 and 3.
    assert "STR 9 → 8, DEX 9 → 8, CON 15 → 12" in status and "Weak" in status and "Exhausted" in status
    assert [status.text.count(words) for words in ("CON 15 →", "languages", "hit points")] == [1, 1, 1]


async def test_who_can_be_made(table):
    await start(table, "spellpoints", "name:Dave level:5 int:17 wis:14")
    assert refused(await table("/caster create name:Jim level:5 int:17"), "needs WIS")
    assert refused(await table("/caster create name:Jim level:5 int:17 wis:9 points:23"), "22 at most")
    bard = "/caster create name:Jim level:5 int:17 wis:9 class:bard school:illusion"
    assert refused(await table(bard), "Only a wizard can be a specialist")
