"""What a secret must not hide, and what must not give it away afterwards."""

import pytest

from tests.dm.seen import posts, refused

NIGHT = "/rest 8h\n/wait"
NPC = "/caster create name:Hooded Stranger level:18 int:19 wis:12 npc:true spells:fireball"


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("/caster edit int:25 spells:wish", "INT 25; spells wish"),
        ("/caster edit points:70", "Set: points"),
        ("/spells add spells:haste", "Haste"),
        ("/cast fireball, mod +77 lucky hat", "+77 lucky hat"),
        ("/cast fireball secret, mod +77 sulphur", "Their own modifier: +77"),
        ("/cast wish free", "from a scroll or item"),
        ("/cast wish free secret", "from a scroll or item"),
        ("/hp +3", "+3"),
        ("/rest 30d", "For 30 days"),
        ("/items add name:Rod spells:wish charges:9", "9/9 charges"),
    ],
)
async def test_what_a_player_grants_themselves_is_public(game, line, says):
    answer = await game(f"/hp -5\n/cast sleep secret\n{line}", who="dave")
    assert says in answer.public
    assert "sulphur" not in answer.public and "/79" not in answer.public.text and "/30" not in answer.public.text


async def test_a_free_cast_goes_to_the_inbox_where_dms_keep_the_sheets(game):
    await game("/campaign set option:sheets value:dm\nas dave\n/cast wish free secret")
    assert "Dave cast Wish free" in await game("/dm inbox", who="dm")


@pytest.mark.parametrize(
    ("sheet", "before", "returns"),
    [
        ("system:weaving", "/hp -1", True),
        ("system:spellpoints", "/hp -1", True),
        ("system:slots", "/slots prepare spells:sleep, web", True),
        ("system:stamina", "/hp -1", False),
        ("system:mana", "/mana bind sleep, web\n/wait", False),
        ("system:reagents gold:900", "/reagents prepare sleep, web\n/wait", False),
    ],
)
async def test_magic_returns_to_view_only_if_a_night_refills_it(game, sheet, before, returns):
    await game(f"/caster create name:Kit level:9 int:17 wis:12 hp:20 spells:sleep, web {sheet}\n{before}", who="kit")
    assert "/caster reveal" in await game("/cast web secret")
    assert "HP" not in await game("/status caster:Kit", who="mira")
    await game(NIGHT, who="kit")
    seen = await game("/status caster:Kit", who="mira")
    assert "HP" in seen and ("private" not in seen) == returns
    cast = await game("/cast sleep", who="kit")
    assert ("Their cost is private" not in cast.public) == returns
    if not returns:
        await game("/caster reveal")
        assert "private" not in await game("/status caster:Kit", who="mira")


async def test_a_night_that_began_before_the_secret_cast_does_not_show_the_pool(game):
    await game("/dm adjust by:-70 caster:Dave\n/dm rest time:6h interrupted:true")
    await game("/cast fireball secret\n/rest 2h\n/wait", who="dave")
    assert "/79" not in (await game("/status caster:Dave", who="mira")).text


@pytest.mark.parametrize("first", [5, 6])
async def test_a_ruling_does_not_link_a_secret_cast_to_a_public_one(game, first):
    await game("/cast Dave: fireball with soot\n/cast Mira: fireball secret, with soot")
    assert len(posts(await game(f"/dm amend entry:{first} value:+3 label:soot")).messages) == 1
    inbox = await game("/dm inbox")
    assert f"#{11 - first}" in inbox and f"#{first}" not in inbox


async def test_a_renamed_npc_is_a_stranger_with_no_past(game):
    await game(f"{NPC}\n/cast Hooded: fireball\n/caster edit caster:Hooded name:The Duke")
    assert "Duke" not in await game("/party", who="dave")
    await game("/cast Duke: fireball\n/dm amend entry:6 value:+1", who="dm")
    assert "Hooded" not in await game("/log caster:The Duke", who="dave")
    rows = (await game("/log csv:true")).files[0].read_text("utf-8").splitlines()
    assert [row for row in rows if "Hooded" in row and "Duke" in row] == []
    assert "Hooded" in await game("/log caster:The Duke", who="dm")


async def test_a_spell_added_for_an_npc_is_unknown_until_it_is_cast(game):
    await game(f"{NPC}\n/spells add spells:Soul Siphon level:3 caster:Hooded")
    assert "Level 3" not in await game("/spells info spell:soul siphon", who="dave")
    assert await game.complete("/spells info spell:soul s") == []
    await game("/cast Hooded: soul siphon", who="dm")
    assert "Level 3" in await game("/spells info spell:soul siphon", who="dave")


async def test_field_doses_cannot_be_read_in_ones_own_campaign(game):
    await game("in keep\n/campaign start\nas admin\n/campaign dm user:ash\nin table")
    await game("/caster create name:Ash level:5 system:reagents int:9 gold:99 spells:sleep", who="ash")
    await game("/reagents prepare sleep place:field\n/wait")
    assert refused(await game("/caster move channel:keep"), "only the DMs of The Barrow may know")
    assert (await game("/reagents discard sleep\n/caster move channel:keep")).posted


async def test_a_redo_keeps_an_interruption(game):
    redone = await game("/cast Dave: fireball\n/dm interrupt\n/dm amend spell:lightning bolt")
    assert "Interrupted · Dave casts Lightning Bolt" in redone


async def test_a_secret_roll_without_a_caster_stays_its_rollers_to_read(game):
    await game("/roll dice:1d100 secret:true", dice=[87], who="guest")
    assert "87" in await game("/log entry:5")
    assert "87" not in await game("/log entry:5", who="dave")


async def test_undoing_an_amendment_does_not_link_a_renamed_npc_to_an_old_cast(game):
    await game(f"{NPC}\n/cast Hooded: fireball\n/caster edit caster:Hooded name:Duke\n/dm interrupt entry:6\n/undo")
    log = await game("/cast Duke: fireball\nas dave\n/log caster:Duke")
    assert "#10 Duke" in log and "#6" not in log and "Undone" not in log


async def test_giving_an_item_away_does_not_show_what_a_secret_cast_took_from_it(game):
    await game("/items add name:Wand spells:charm person charges:10\n/cast charm person from wand, secret", who="dave")
    assert "9/10" not in (await game("/items give name:wand to:Mira")).public
    assert "9/10" not in await game("/items list caster:Mira", who="morg")
    assert "9/10" in await game("/items list", who="mira")


async def test_only_its_player_is_told_how_to_lift_a_veil(game):
    await game(f"/items add name:Wand spells:sleep charges:3\n/cast sleep secret\n{NIGHT}", who="dave")
    assert "/caster reveal" in await game("/status")
    assert "/caster reveal" not in await game("/status caster:Dave", who="mira")
