"""Undo is no way round a rule."""

import pytest

from bot.store.draft import Draft, Header, Kind, NewEntry, Snapshot, read_changes
from tests.improv import newest

EDITS = {"dave": ["/caster edit level:9", "/spells forget fireball"], "ash": ["/reagents gold +300"]}
RESERVE, FREE = (f"/campaign set option:sheets value:{value}" for value in ("dm", "players"))


@pytest.mark.parametrize("undone", [False, True])
async def test_an_edit_from_before_sheets_were_reserved_is_neither_undone_nor_brought_back(party, undone):
    await party(RESERVE, who="dm")
    for who, lines in EDITS.items():
        for line in lines:
            await party(f"as dm\n{FREE}\nas {who}\n{line}" + "\n/undo" * undone)
            number = newest(party)
            assert "only DMs change sheets" in await party(f"as dm\n{RESERVE}\nas {who}\n/undo entry:{number}"), line


async def test_nor_when_the_rule_came_back_by_an_undo(party):
    await party(f"as dm\n{RESERVE}\n{FREE}\nas dave\n/caster edit level:9\n/undo")
    number = newest(party)
    assert "Undone" in await party(f"as dm\n/undo entry:{number - 2}")
    assert "only DMs change sheets" in await party(f"as dave\n/undo entry:{number}")


async def test_play_under_the_rule_is_undone_and_brought_back(party):
    assert "Undone" in await party(f"as dm\n{RESERVE}\nas dave\n/hp -1\n/undo")
    assert "Brought back" in await party(f"/undo entry:{newest(party)}")


async def test_a_player_cannot_take_a_caster_to_their_own_campaign_and_undo_the_visit(party):
    await party("as dm\nin den\n/campaign start dm:ash\nas ash\nin table\n/caster move channel:den")
    assert "only by a DM of both campaigns" in await party("in den\n/undo")
    assert "Undone" in await party("/undo", who="dm")
    assert "only by a DM of both campaigns" in await party(f"/undo entry:{newest(party, 2)}", who="ash")


def test_a_change_made_aside_is_blocked_by_a_later_change_and_blocks_no_earlier_one():
    watch = Kind("watch", dict[str, int])
    draft = Draft(Snapshot(1, 1, {}, {}, 1), {watch.name: watch})

    def logged(**fields):
        draft.put(watch, "", fields)
        draft.append(entry := NewEntry(draft.next_number, Header("dm", 1, 0, 0, None), b""), aside="time")
        return read_changes(entry.undo)

    made, passed = logged(time=0, wear=0), logged(time=1, wear=0)
    assert draft.blocked(made) == draft.blocked(passed) == []
    logged(time=1, wear=1)
    assert draft.blocked(passed) == passed
