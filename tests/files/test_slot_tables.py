"""The shipped slot tables, against the figures of their sources."""

import msgspec
import pytest

from bot.rules.model import slottables
from bot.rules.model.slottables import SlotTable

# A word for each caster level, and in it a digit for each spell level from 0. A dash is none.
SOURCES = {
    ("adnd", "paladin"): ("- - - - - - - - -1 -2 -21 -22 -221 -321 -3211 -3321 -3331 -3331 -3332 -3333"),
    ("adnd", "wizard"): (
        "-1 -2 -21 -32 -421 -422 -4321 -4332 -43321 -44322 -44433 -444441 -555442 -5554421 -5555521 -55555321 "
        "-55555332 -555553321 -555553331 -555554332"
    ),
    ("adnd", "cleric druid"): (
        "-1 -2 -21 -32 -331 -332 -3321 -3332 -44321 -44332 -544321 -655322 -666422 -6665321 -6666421 -7776431 "
        "-7777532 -8888642 -9988642 -9998752"
    ),
    ("adnd", "bard"): (
        "- -1 -2 -21 -31 -32 -321 -331 -332 -3321 -3331 -3332 -33321 -33331 -33332 -433321 -443331 -444332 -444432 "
        "-444443"
    ),
    ("adnd", "ranger"): ("- - - - - - - -1 -2 -21 -22 -221 -321 -322 -332 -333 -333 -333 -333 -333"),
    ("srd35", "bard"): (
        "2 30 31 320 331 332 3320 3331 3332 33320 33331 33332 333320 433331 443332 4443320 4444331 4444432 4444443 "
        "4444444"
    ),
    ("srd35", "cleric"): (
        "31 42 421 532 5321 5332 64321 64332 644321 644332 6544321 6544332 65544321 65544332 655544321 655544332 "
        "6555544321 6555544332 6555554433 6555554444"
    ),
    ("srd35", "druid"): (
        "31 42 421 532 5321 5332 64321 64332 644321 644332 6544321 6544332 65544321 65544332 655544321 655544332 "
        "6555544321 6555544332 6555554433 6555554444"
    ),
    ("srd35", "paladin"): ("- - - -0 -0 -1 -1 -10 -10 -11 -110 -111 -111 -2110 -2111 -2211 -2221 -3221 -3332 -3333"),
    ("srd35", "ranger"): ("- - - -0 -0 -1 -1 -10 -10 -11 -110 -111 -111 -2110 -2111 -2211 -2221 -3221 -3332 -3333"),
    ("srd35", "sorcerer"): (
        "53 64 65 663 664 6653 6664 66653 66664 666653 666664 6666653 6666664 66666653 66666664 666666653 "
        "666666664 6666666653 6666666664 6666666666"
    ),
    ("srd35", "wizard"): (
        "31 42 421 432 4321 4332 44321 44332 444321 444332 4444321 4444332 44444321 44444332 444444321 444444332 "
        "4444444321 4444444332 4444444433 4444444444"
    ),
    ("classic", "cleric"): (
        "- -1 -2 -21 -22 -221 -322 -3321 -3332 -44321 -44332 -444321 -554322 -555332 -655333 -655443 -6654431 "
        "-6654432 -7654442 -7654443"
    ),
    ("classic", "druid"): (
        "- -1 -2 -21 -22 -221 -322 -3321 -3332 -44321 -44332 -444321 -554322 -555332 -655333 -655443 -6654431 "
        "-6654432 -7654442 -7654443"
    ),
    ("classic", "elf"): (
        "-1 -2 -21 -22 -221 -322 -3221 -3322 -33221 -43322 -44432 -444321 -544322 -544432 -5444321 -5554322 "
        "-6554432 -65544321 -65554322 -65554432"
    ),
    ("classic", "wizard"): (
        "-1 -2 -21 -22 -221 -322 -3221 -3322 -33221 -43322 -44432 -444321 -544322 -544432 -5444321 -5554322 "
        "-6554432 -65544321 -65554322 -65554432"
    ),
}
CLASSES = ("wizard", "sorcerer", "elf", "cleric", "druid", "bard", "paladin", "ranger")


@pytest.mark.parametrize(("edition", "classes"), SOURCES)
def test_every_row_is_its_sources(edition, classes):
    rows = [{at: int(n) for at, n in enumerate(word) if n != "-"} for word in SOURCES[edition, classes].split()]
    for caster_class in classes.split():
        assert [slottables.shipped(edition, caster_class).at(level) for level in range(1, 21)] == rows


@pytest.mark.parametrize("edition", ["adnd", "srd35", "classic"])
def test_a_class_that_the_edition_lacks_has_no_table(edition):
    sourced = {each for name, classes in SOURCES if name == edition for each in classes.split()}
    assert {each for each in CLASSES if slottables.shipped(edition, each)} == sourced


def test_a_stored_table_keeps_none_apart_from_bonus_only():
    stored = msgspec.json.decode(msgspec.json.encode(slottables.shipped("srd35", "paladin")), type=SlotTable)
    assert (stored.at(3), stored.at(4), stored.at(8)) == ({}, {1: 0}, {1: 1, 2: 0})


@pytest.mark.parametrize("rows", [[[1]] * 19, [[-1]] * 20, [[1] * 11] * 20])
def test_a_misshapen_table_is_not_read(rows):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"rows": rows}, SlotTable)
