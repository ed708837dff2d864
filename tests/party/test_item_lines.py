"""Any line about items is read or refused, and any run of commands leaves items that a restore accepts."""

import random

NAMES = (
    "Potion",
    "Potion of Healing",
    "Ring +1",
    "Sleep",
    "Scroll",
    "Lay on Hands",
    "Wand of Fire",
    "Read Runes",
    "at",
    "7",
)
OPTIONS = (
    *("spells:web", "spells:web, web, sleep", "spells:fireball x2", "spells:none", "effect:Healing: 1d4"),
    *("effect:none", "lasts:1 turn", "lasts:none", "charges:1", "charges:3", "count:2", "left:0", "left:+1"),
    *("daily:true", "daily:false", "level:4"),
)
WORDS = (
    *NAMES,
    "use",
    "my",
    "of",
    "on",
    "Grunt",
    "from",
    "web",
    ",",
    "secret",
    "free",
    "+1",
    "#",
    "to cast",
    "I",
    "||",
)


def _line(rng: random.Random) -> str:
    name = rng.choice(NAMES)
    options = " ".join({each.partition(":")[0]: each for each in rng.sample(OPTIONS, rng.randint(0, 3))}.values())
    return rng.choice(
        [
            f"/items add name:{name} {options}",
            f"/items edit name:{name} {options}",
            f"/items edit name:{name} rename:{rng.choice(NAMES)}",
            f"/items give name:{name} to:Odo count:1",
            f"/items use name:{name}",
            f"/cast {rng.choice(['web', 'sleep', 'fireball'])} from {name}",
            f"/cast {' '.join(rng.choices(WORDS, k=rng.randint(1, 5)))}",
            "/undo refund:true",
        ]
    )


async def test_items_stay_sound_whatever_is_typed(game):
    rng, used = random.Random(20), 0
    for _ in range(600):
        line = _line(rng)
        answer = await game(f"{line} caster:Dave")
        used += answer.posted and line.startswith("/items use")
    assert used > 10
    for _, line in await game.complete("/cast caster:Dave spell:"):
        assert not (await game(f"/odds {line} caster:Dave")).refused, line
    [export] = (await game("/campaign export")).files
    assert (await game(f"in second\n/campaign restore file:{export}")).posted
