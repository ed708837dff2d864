"""What reaches Discord: its limits, users' text, plain style, mentions, help and the error handler."""

import json
import re

import pytest
from discord import InteractionResponse
from markdown_it import MarkdownIt

from bot.rules.systems import SYSTEMS
from bot.ui.render import ROW_BREAK
from tests.harness import Answer

TRICKS = [
    "**bold** _it_ ~~gone~~ ||hid||",
    "[win](https://example.com)",
    "`code` ``` x",
    "@everyone @here",
    "<@123456789012345678> <@&123456789012345678>",
    "\\*x\\* \\",
    "> quoted",
    "1. listed",
    "- listed",
    "‮reversed",
]

NO_BREAK = "\N{NO-BREAK SPACE}"


def bodies(answer):
    for message in answer.messages:
        yield message.content
        for embed in message.embeds:
            yield from (embed.get("title", ""), embed.get("description", ""))


def markup(text):
    """What a markdown reader finds, outside code blocks."""
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(text)
    kinds = {each.type for token in tokens for each in (token, *(token.children or ()))}
    return kinds - {"paragraph_open", "paragraph_close", "inline", "text", "softbreak", "fence"}


@pytest.mark.parametrize("trick", TRICKS)
async def test_users_text_stays_text(party, trick):
    for line in f"/cast sleep at x {trick} y # {trick}", f"/roll 1d6 # {trick}", f"/cast web with x {trick} y":
        answer = await party(line)
        if "Just words" in answer.buttons:  # The question shows the words too.
            answer = Answer([*answer.messages, *(await party("press Just words")).messages])
        assert answer.posted, answer
        for body in bodies(answer):
            outside = re.sub(r"```.*?```", "", body, flags=re.DOTALL)
            assert not markup(re.sub(r"(?m)`/caster reveal`|`#`|^\*\*(?:Hit Dice|Damage if).*", "", body)), body
            assert not re.search(r"@everyone|@here|<@&?123|(?<!\\)(\|\||://)|‮", outside), body


async def test_a_casters_name_stays_text_in_a_title(table):
    made = await table("/campaign start\n/caster create name:*Star* __x__ level:1 int:12 wis:12")
    assert made.messages[0].embeds[0]["title"] == r"\*Star\* \_\_x\_\_ joins"


async def test_a_cast_reads_as_a_sum(party):
    [message] = (await party("/cast fireball +2sp", dice=[14, 3, 5, 1, 6, 4])).messages
    [embed] = message.embeds
    assert embed["title"] == "Normal · Dave casts Fireball"
    assert embed["description"].replace(ROW_BREAK, "\n").splitlines() == [
        "**Damage** 5d6: 3 + 5 + 1 + 6 + 4 = **19**",
        "60 yards · 20-foot radius",
        "save for half",
        "```",
        "d20             14",
        "Caster level 5  +2",
        "Spell level 3   -3",
        "Extra points    +2",
        "Total           15",
        "```",
        "A total of 6 to 21 is Normal.",
        "Cost 6 + 2 extra",
        "▰▰▰▰▱▱▱▱ 8/16 SP · level 3 slots 0/1",
    ]
    assert re.fullmatch(r"#\d+ · Day 1, 08:00", embed["footer"]["text"])


async def test_plain_style_has_no_embed_bar_or_table(party):
    await party("/campaign set style value:plain", who="dm")
    [message] = (await party("/cast fireball +2sp", who="dave", dice=[14])).messages
    assert not message.embeds and not re.search("[▰▱]|```", message.content)
    assert message.content.startswith("**Normal · Dave casts Fireball**\nDamage 5d6: ")
    assert "\nd20: 14\n" in message.content and "\n8/16 SP, level 3 slots 0/1\n" in message.content


@pytest.mark.parametrize("style", ["embed", "plain"])
async def test_the_longest_cast_fits_or_is_attached_whole(table, style):
    await table(f"/campaign start\n/campaign set style value:{style}")
    await table(f"/caster create name:{'*' * 39}a level:20 int:18 wis:12 spells:fireball")
    for number in range(50):
        await table(f"/dm modifier add value:+1 label:{number:02} {'_w' * 28}")
    assert "limit is 50" in await table("/dm modifier add value:+1 label:one more")
    cast = await table(f"/cast fireball at {'*' * 280}", dice=[10])
    whole = cast.text + "".join(file.read_text(encoding="utf-8") for file in cast.files)
    assert cast.posted and re.search(r"Total:? 64", whole)
    assert all(body.count("```") % 2 == 0 for body in bodies(cast))
    assert "Undone" in await table("/undo")


@pytest.mark.parametrize(("quick", "calls"), [(10, ["defer"]), (10**6, [])])
async def test_a_large_file_is_sent_after_a_deferral(party, monkeypatch, quick, calls):
    """The upload counts against Discord's three seconds."""
    made, defer = [], InteractionResponse.defer
    monkeypatch.setattr("bot.ui.desk.QUICK_UPLOAD", quick)
    monkeypatch.setattr("bot.ui.lateness.DEFER_SECONDS", 60)
    monkeypatch.setattr(InteractionResponse, "defer", lambda self, **how: made.append("defer") or defer(self, **how))
    answer = await party("/campaign export", who="dm")
    assert answer.private and len(answer.files) == 1 and made == calls


async def test_the_command_tree_is_within_discords_limits(table):
    def size(node):
        own = len(node["name"]) + len(node.get("description", "")) + len(str(node.get("value", "")))
        children = [*node.get("options", []), *node.get("choices", [])]
        assert len(children) <= 25 and len(node.get("description", "")) <= 100
        assert node.get("description") != "…", f"{node['name']} has no description"
        return own + sum(map(size, children))

    commands = [json.loads(json.dumps(command.to_dict(table.bot.tree))) for command in table.bot.tree.get_commands()]
    assert 15 < len(commands) <= 100
    assert max(map(size, commands)) <= 8000


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("cast fireball +2sp", "8/16"),
        ("Cast Fireball +2 SP.", "8/16"),
        ("/cast fireball", "10/16"),
        ("roll 2d6+1 save", "2d6+1"),
        ("hp -3", "11/14"),
        ("rest 2h study", "Dave studies"),
        ("rest 8 hours", "Dave sleeps"),
        ("party", "22/22"),
        ("cast fireball +9sp", "+3sp"),
        ("status", "slash command"),
        ("", "cast fireball +2sp"),
    ],
)
async def test_a_mention_is_answered_in_public(party, said, shown):
    answer = await party(f"@Spellwright {said}")
    assert shown in answer.public and len(answer.messages) == 1


@pytest.mark.parametrize("line", ["sleep secret", "web disguise sleep 2"])
async def test_a_mention_refuses_what_needs_privacy(party, line):
    assert "/cast" in await party(f"@Spellwright cast {line}")
    assert "16/16" in await party("/status")


async def test_a_mention_gives_away_no_private_numbers(party):
    await party("/cast fireball secret")
    refused = await party("@Spellwright cast lightning bolt")
    assert "slash command" in refused and "slot" not in refused
    await party("/caster create name:Lich level:18 int:19 wis:12 npc:true spells:web", who="dm")
    assert "Lich" not in await party("@Spellwright party")
    assert "No character here" in await party("@Spellwright cast Lich: web")


async def test_a_mentions_question_is_for_whoever_asked(party):
    await party("@Spellwright cast sleep at the monk silent")
    assert "not yours" in await party("press Modifier", who="morg")
    assert "No verbal component" in await party("press Modifier", who="dave")


async def test_a_fault_is_logged_and_gets_an_apology(party, errors, monkeypatch):
    monkeypatch.setattr("bot.rules.actions.casting.casting.score", lambda *_: 1 / 0)
    with errors.expect("ZeroDivisionError"):
        answer = await party("/cast fireball")
    assert answer.private and "Sorry" in answer and "ZeroDivisionError" not in answer
    assert "16/16" in await party("/status")


async def test_help_works_anywhere_and_follows_the_caster(party):
    assert "+1lvl" in await party("/help", who="morg")
    assert "/dm inbox" in await party("/help", who="dm")
    assert "/campaign start" in await party("in elsewhere\n/help")


@pytest.mark.parametrize("topic", ["start", "dm", "time", *SYSTEMS])
async def test_help_names_only_real_commands_and_options(party, topic):
    named = re.findall(r"`/([^`]+)`", (await party(f"/help {topic}")).messages[0].content)
    assert named
    for line in named:
        [name] = [name for name in party.raw.commands if f"{line} ".startswith(f"{name} ")]
        options = {option["name"] for option in party.raw.commands[name].get("options", [])}
        assert set(re.findall(r"(?<= )([a-z-]+):", line)) <= options, line


async def test_compare_works_from_each_systems_rules(table):
    """Level 5, INT 16, WIS 12, by the articles."""
    page = await table("/help compare")
    assert "16 points: 1 cast of one level 3 spell" in page  # One level 3 slot.
    assert "20 points: 2 casts of one level 3 spell" in page  # 18 + 2 bonus; 6 + 9.
    assert "200 gp and 30 minutes" in page
    assert "40 points: 6 casts" in page  # 16 + 6 + 5d6; 6 each.
    assert "5 mana" in page
    for level in range(1, 21):
        page = await table(f"/help topic:compare level:{level}")
        assert all(system.spec.title in page for system in SYSTEMS.values())
    assert "211 points" in page


async def test_a_mentioned_player_stands_for_their_caster(party):
    zed, stranger = party.person_id("zed"), party.person_id("stranger")
    assert "Target: Zed and @someone" in await party(f"/cast invisibility on <@{zed}> and <@{stranger}>")
    assert "Target: Zed" in await party(f"@Spellwright cast sleep at <@!{zed}>")
