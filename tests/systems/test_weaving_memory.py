"""Spell Weaving: learning and memorizing."""

START = "/campaign start system:weaving\nas dave\n/caster create name:Dave wis:12"
SIX = "sleep, light, shield, armor, alarm, identify"


async def test_the_intelligence_table(table):
    chances = [35, 40, 45, 50, 55, 60, 65, 70, 75, 85, 95, 96, 97, 98, 99, 100, 100]
    await table(f"{START} level:1 int:8\nas dm")
    assert "need INT 9" in await table("/spells learn spell:sleep caster:Dave")
    for score, chance in enumerate(chances, 9):
        await table(f"/caster edit int:{score} caster:Dave")
        roll = await table("/spells learn spell:sleep caster:Dave", dice=[chance])
        assert "Dave learns Sleep" in roll
        assert f"against {chance}%" in roll
        await table("/undo")


async def test_intelligence_limits_the_spell_level(table):
    await table(f"{START} level:1 int:9")
    needs = {"cone of cold": 10, "disintegrate": 12, "finger of death": 14, "mass charm": 16, "time stop": 18}
    for spell, score in needs.items():
        await table(f"/caster edit int:{score - 1}")
        assert f"need INT {score}" in await table(f"/spells learn spell:{spell}")
        assert "Dave learns" in await table(f"/caster edit int:{score}\n/spells learn spell:{spell}", dice=[1])


async def test_a_failure_to_learn_is_for_good_unless_the_dm_grants_the_spell(table):
    assert "fails to learn Web" in await table(f"{START} level:5 int:17\n/spells learn spell:web", dice=[76])
    await table("/rest time:8h\n/wait\n/caster edit level:6")
    assert "never try again" in await table("/spells learn spell:web")
    assert "never try again" in await table("/spells add spells:web")
    await table("as dm\n/spells add spells:web caster:Dave\nas dave")
    assert "Dave casts Web" in await table("/cast web")


async def test_specialists_learn_their_own_school_more_easily(table):
    await table(f"{START} level:5 int:17 school:invoker")
    for spell, chance in {"fireball": 90, "knock": 60, "sleep": 60}.items():
        assert f"against {chance}%" in await table(f"/spells learn spell:{spell}")


async def test_a_learned_spell_is_not_memorized_yet_and_a_granted_one_is(table):
    await table(f"{START} level:5 int:17 spells:sleep\n/spells learn spell:web", dice=[1])
    assert "Not memorized: Web" in await table("/status")
    assert "Not memorized -5" in await table("/odds web")
    assert "memorized already" in await table("/weaving memorize spell:sleep")
    assert "is not memorized" in await table("/weaving unmemorize spell:web")
    assert "does not know Light" in await table("/weaving memorize spell:light")


async def test_memorizing_is_automatic_up_to_the_highest_spell_level_then_rolled(table):
    await table(f"{START} level:5 int:17 spells:sleep, light, web, knock")
    await table("/weaving unmemorize spell:web\n/weaving unmemorize spell:knock")
    assert "memorizes Web" in await table("/weaving memorize spell:web", dice=[100])
    rolled = await table("/weaving memorize spell:knock", dice=[75])
    assert "memorizes Knock" in rolled
    assert "d100: 75 against 75%" in rolled


async def test_intelligence_caps_the_automatic_spells_too(table):
    await table(f"{START} level:20 int:9 spells:sleep, light, web, knock, fireball\n/weaving unmemorize spell:web")
    assert "fails to memorize" in await table("/weaving memorize spell:web", dice=[36])


async def test_a_failure_to_memorize_lasts_until_five_hours_sleep(table):
    await table(f"{START} level:1 int:17 spells:sleep, light\n/weaving unmemorize spell:light")
    assert "fails to memorize Light" in await table("/weaving memorize spell:light", dice=[76])
    for attempt in (
        "/rest time:4h59\n/wait",
        "/rest time:8h kind:study\n/wait",
        "/spells forget light\n/spells add light",
    ):
        assert "Sleep five hours" in await table(f"{attempt}\n/weaving memorize spell:light")
    assert "memorizes Light" in await table("/rest time:5h\n/wait\n/weaving memorize spell:light", dice=[1])


async def test_a_full_level_needs_room_made(table):
    await table(f"{START} level:3 int:9 spells:{SIX}, jump, web")
    await table("/weaving unmemorize spell:web")
    assert "holds 6 spells of a level" in await table("/weaving memorize spell:jump")
    assert "memorizes Web" in await table("/weaving memorize spell:web", dice=[1])
    assert "memorizes Jump" in await table("/weaving unmemorize spell:light\n/weaving memorize spell:jump", dice=[1])


async def test_spells_held_at_each_intelligence(table):
    level_one = f"""{SIX}, jump, charm person, detect magic, feather fall, magic missile, shocking grasp, burning hands,
        chill touch, message, taunt, ventriloquism, enlarge, erase""".replace("\n", "")
    await table(f"{START} level:1 int:19 spells:{level_one}\n/weaving unmemorize spell:jump")
    for score, most in enumerate([7, 7, 7, 9, 9, 11, 11, 14, 18], 10):
        assert f"holds {most} spells" in await table(f"/caster edit int:{score}\n/weaving memorize spell:jump")
    assert "INT 19 needs no roll" in await table("/caster edit int:19\n/weaving memorize spell:jump", dice=[100])


async def test_memorizing_needs_the_book_and_casting_does_not(table):
    await table(f"{START} level:5 int:17 spells:sleep, web\n/weaving unmemorize spell:web\n/caster edit book:false")
    assert "needs the spellbook" in await table("/weaving memorize spell:web")
    assert "Dave casts Sleep" in await table("/cast sleep")
