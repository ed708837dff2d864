"""A house rule's list or formula."""

import pytest

from bot.rules.core import formulas, limits
from bot.rules.core.errors import Refusal
from bot.rules.core.formulas import Scale
from bot.rules.reading import scales


@pytest.mark.parametrize(
    ("stored", "forms"),
    [
        ("1, 3, 5", ["1, 3, 5", "1,3,5", "1\t3\t5\n", "1 3 5", "[1; 3; 5]", "1, 3,5,"]),
        ("800, 1500", ["800, 1,500", "800\t1,500", "800,1500"]),
        ("25, 50, 100, 200", ["25,50,100,200"]),
        ("100, 200", ["100,200"]),
        ("1500", ["1,500", "1500"]),
        ("0", ["0"]),
        ("3*level + int", ["3*level+int", "3 x Level + Intelligence", "{3×lvl + INT}", "3 per level + int"]),
        ("max(1, level/2)", ["max(1,level÷2)"]),
    ],
)
def test_a_scale_has_one_stored_form(stored, forms):
    assert {form: str(scales.read(form)) for form in forms} == dict.fromkeys(forms, stored)
    assert str(Scale.stored(stored)) == stored


def test_the_last_value_of_a_list_stands_for_all_beyond_it():
    assert [Scale.stored("1, 3, 5").at(level) for level in (1, 2, 3, 4, 20)] == [1, 3, 5, 5, 5]


def test_a_formula_rounds_down_and_is_never_negative():
    scale = scales.read("3*level/2 + int - 12")
    assert scale.names == {"level", "int"}
    assert [scale.at(5, {"int": score, "wis": 9}) for score in (18, 3)] == [13, 0]


@pytest.mark.parametrize(
    ("fix", "forms"),
    [
        (
            "not a list or a formula",
            ["", "level/0", "10/level", "1.5*level", "level**2", "2d6", "1-3-5", "-3", "1, -3"],
        ),
        ("not a list or a formula", ["min(level)", "level, int", "(" * 140, "level if int else 2", "1/3/5"]),
        ("means nothing here", ["luck", "3*levle", "max"]),
        ("The limit is 9,999", ["10000", "1 " * 25 + "10,000", "500*level", "level*(20-level)*100", "int*wis*4"]),
        ("never more than 0", ["level - 20"]),
        ("Divide last", ["3/2*level"]),
        ("800, 1,", ["800,1,500", "1 000"]),
    ],
)
def test_nonsense_is_refused(fix, forms):
    for form in forms:
        with pytest.raises(Refusal) as refusal:
            pytest.fail(f"{form} was read as {scales.read(form)}")
        assert fix in str(refusal.value), form


def test_the_caller_says_what_a_scale_may_use_and_reach():
    assert scales.read("1000*level", ["level"], top_level=9).at(9) == 9000
    assert scales.read("10,000", limit=limits.GOLD).at(1) == 10_000
    with pytest.raises(Refusal, match="can use `level`"):
        scales.read("level + int", ["level"])
    with pytest.raises(Refusal, match="Which commas"):
        scales.read("50,100", limit=limits.GOLD)


@pytest.mark.parametrize("effect", ["10d6/{max(level-5,5-level)}", "4d6kh3/level"])
def test_an_effect_that_would_go_wrong_at_some_level_is_refused(effect):
    with pytest.raises(Refusal):
        formulas.check(effect, "")
