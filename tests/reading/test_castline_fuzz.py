"""No cast line crashes the parser or the bot."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.core.errors import Choice, Refusal
from bot.rules.systems import SYSTEMS
from tests.parsing import at_a_table, grammar, parse

KNOWN = ["fireball", "sleep", "light", "slow", "magic missile"]
GRAMMARS = [at_a_table(grammar(system, KNOWN)) for system in SYSTEMS]
NAMES = [*KNOWN, "firebal", "ligh", "speak with", "monster summoning", "invisibility 10", "Dave: sleep", ""]
WORDS = {word: form.example for each in GRAMMARS for word, form in each.words.items()}
SCRAPS = [
    *WORDS,
    *NAMES,
    *("at", "on", "and", "as", "the ogre", "0", "1", "2", "+2", "-3", "+9999", "2sp", "+ 1", "1.5", "٣", "²", "1e9"),
    *("from my wand", "with the ring", "with fire", "using", "off", "at 5th level", "level 9", "as a cleric", "Grunt"),
    *("(", ")", "(secret)", "secret:true", "secrt", "||", "**", "_", "#2", "reversed", "casts", "in", "mm", "Zed's"),
    *(",", "#", ":", ";", ".", "+", "-", "—", '"', "“", "”", "’", "`", "*", "\\", "⟨", "⟩", "@everyone", "<@1>"),
    *("🔥", "İ", "ß", "ﷺ", "\u200d", "\u202e", "\u0301", "{0}", "%s", "x" * 70),
]


def keyword_line(rng, words):
    """Well-formed modifiers, some or all of them replaced by scraps."""
    examples, noise = [form.example for form in words.words.values()], rng.choice([0, 0.3, 1])
    line = rng.choice(NAMES)
    for _ in range(rng.randrange(6)):
        line += rng.choice([" ", " ", " ", ", ", ""]) + rng.choice(SCRAPS if rng.random() < noise else examples)
    return line


def unicode_line(rng):
    top = rng.choice([0x80, 0x3000, 0xD800])
    return rng.choice(NAMES) + " " + "".join(chr(rng.randrange(top)) for _ in range(rng.randrange(1, 30)))


def readings(line, words, questions=8):
    """Every request that a line leads to, by whichever buttons. The questions must come to an end."""
    assert questions, line
    with suppress(Refusal):
        try:
            return [parse(line, words)]
        except Choice as choice:
            assert 0 < len(choice.lines) <= 5
            return [request for each in choice.lines.values() for request in readings(each, words, questions - 1)]
    return []


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.sampled_from(NAMES), st.text())
def test_any_text_is_read_or_refused(name, rest):
    for words in GRAMMARS:
        for request in readings(f"{name} {rest}", words):
            assert request.spell.key in words.catalog.spells


@pytest.mark.parametrize("words", GRAMMARS, ids=SYSTEMS)
def test_keyword_lines_give_only_the_systems_own_modifiers(words):
    rng = random.Random(words.system)
    requests = [request for _ in range(1500) for request in readings(keyword_line(rng, words), words)]
    assert len(requests) > 300
    for request in requests:
        assert {*request.numbers, *request.flags, *request.texts} <= set(words.words)
        assert all(number > 0 for number in request.numbers.values())
        assert all(request.texts.values())


def published(request):
    return [request.target, request.note, *request.texts.values(), *(mod.label for mod in request.mods)]


def test_a_wish_for_secrecy_anywhere_in_a_line_is_never_published_unasked():
    rng, words, read = random.Random(8), GRAMMARS[list(SYSTEMS).index("weaving")], 0
    parts = ["at Eve", "on the ogre", "with a hair", "minor mist", "mod +2 luck", "+1sp", "slow 2", ",", "# hah"]
    for _ in range(2000):
        line = rng.sample(parts, rng.randrange(4))
        wish = rng.choice(["secret", "(secret)", "secret:true", "secretly", "disguise sleep 3"])
        line.insert(rng.randrange(len(line) + 1), wish)
        with suppress(Refusal):
            request = parse(" ".join(["fireball", *line]), words)
            read += 1
            assert "secret" in request.flags or request.disguise, line
    assert read > 500


@pytest.mark.parametrize("words", GRAMMARS, ids=SYSTEMS)
def test_every_plain_word_is_kept_or_the_line_is_refused(words):
    rng, read = random.Random(words.system), 0
    for _ in range(600):
        line = keyword_line(rng, words).replace("⟨", "").split(" ")  # An autocomplete hint is dropped.
        line.insert(rng.randrange(1, len(line) + 1), rng.choice(["zork", "at zork", "(zork)", "# zork"]))
        with suppress(Refusal):
            request = parse(" ".join(line), words)
            read += 1
            assert "zork" in " ".join([*published(request), request.item, request.guessed]), line
    assert read > 20


@pytest.mark.parametrize(("system", "words"), list(zip(SYSTEMS, GRAMMARS, strict=True)), ids=SYSTEMS)
async def test_the_bot_answers_every_line(table, system, words):
    """The harness fails on an unanswered line, a broken limit or a logged error."""
    rng, casts = random.Random(system), 0
    await table(f"""/campaign start system:{system}
        /caster create name:Dave level:20 int:18 wis:18 str:9 dex:9 con:9 hp:99 spells:{", ".join(KNOWN)}""")
    for typed in "sleep free", *(keyword_line(rng, words) for _ in range(40)), *(unicode_line(rng) for _ in range(15)):
        line = re.sub(r"\s", " ", typed).strip() or "?"  # The table reads one line at a time.
        line = line.replace("secret:", "secret=")  # The table would take the first for the command's option.
        await table.complete(f"/cast spell:{line}")
        odds, cast = await table(f"/odds spell:{line}"), await table(f"/cast spell:{line}")
        assert odds.private, line
        assert not cast.blocked, line
        assert (odds.outcome == "Odds") == cast.posted, line
        casts += cast.posted
    assert casts
