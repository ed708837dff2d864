"""`/help`: a screen at a time, in the campaign's own numbers."""

import re
import textwrap

from bot.rules.actions.campaign import guide
from tests.systems.steps import dm, play, start

COLUMNS, ROWS = 42, 22  # Of an embed on a phone that is 390 pixels wide.


def rows(card):
    return sum(len(textwrap.wrap(line.text.replace("`", ""), COLUMNS)) for line in card.lines)


def test_each_screen_fits_a_phone():
    screens = {(topic, screen): guide.page(None, topic, None, screen) for topic in guide.TOPICS for screen in range(3)}
    assert {key: rows(card) for key, card in screens.items() if rows(card) > ROWS and key[0] != "compare"} == {}


async def test_no_rule_that_is_off_is_offered(table):
    await start(table, "spellpoints", "name:Morg level:5 int:16 wis:12 spells:armor", "surge fizzle")
    page = await table("/help")
    assert "a Fizzle" in page and "cogitate" not in page and "/cast armor" in page and "ogre" not in page
    assert "biomana" not in await table("press Words to add")
    await dm(table, *(f"/campaign set option:spellpoints.{name} value:on" for name in ("biomana", "cogitation")))
    assert "cogitate" in await table("/help")
    assert "biomana" in await table("press Words to add")


async def test_the_example_is_aimed_only_if_it_hurts(table):
    await start(table, "weaving", "name:Dave level:5 int:16 wis:12 spells:armor, magic missile", "sleep 6")
    page = await table("/help")
    assert "/cast magic missile at the ogre" in page and "time:6h" in page


async def test_a_new_dm_is_led_to_the_first_cast_and_every_topic_is_a_tap_away(table):
    await play(table, "/campaign start")
    page = await table("/help")
    assert "/caster create" in page and "/cast fireball" in page
    index = await table("press All topics")
    assert len(index.buttons) > 10
    for button in index.custom_ids:
        await table("/help\npress All topics")
        assert "All topics" in (await table.press_id(button)).buttons
    assert "/forget-me" in await table("/help privacy")


async def test_every_command_and_option_that_is_named_exists(table):
    named = [
        found
        for topic in guide.TOPICS
        for line in guide.page(None, topic, None).lines
        for found in re.findall(r"`/([^`]+)`", line.text)
    ]
    commands = {command.qualified_name: command for command in table.bot.tree.walk_commands()}
    assert len(named) > 60
    for line in named:
        name = max((name for name in commands if f"{line} ".startswith(f"{name} ")), key=len)
        assert set(re.findall(r" ([a-z]+):", line)) <= {each.display_name for each in commands[name].parameters}, line


async def test_a_character_with_no_class_or_two(table):
    await start(table, "weaving", "name:Grunt class:fighter level:4 hp:40 int:12 wis:14")
    assert "Playing without magic" in await table("/help")
    await play(table, "/caster multiclass class:wizard level:1", "/caster multiclass class:cleric level:1")
    page = await table("/help")
    assert "as cleric" in page and "Slots" in page.buttons
