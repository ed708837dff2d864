"""A cast's record, told as a post: a sum that a player can check by eye."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from bot.rules.core import text
from bot.rules.core.dice import Rolled
from bot.rules.model import effects
from bot.rules.model.audience import ALL, DMS, GAP, INNER, NOBODY, OTHERS, OWNER, PLAYERS, Audience, Line, led, narrowed
from bot.rules.model.entries import Button, Cast, Post, Privacy
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import HEALING, STRENGTHS, Check, Mod, Outcome, Say, Strength
from bot.rules.systems import SYSTEMS
from bot.rules.systems.base import SUCCESS
from bot.rules.systems.houserules import TABLE_KINDS
from bot.rules.views import factlines, rolls, sheets

INTERRUPTED = "Interrupted"
SHARED_OUTCOMES = {
    SUCCESS: Outcome("good", works=True),
    INTERRUPTED: Outcome("bad", advice="The spell is spoiled, and its cost stays spent."),
}
IN_FULL, HALF, ON_A_SAVE, SAVED = range(4)  # The last number of an Apply button's action.
_OFFERS = {"half": "halve its effect", "+2 a die": "add 2 a die", "double": "double its effect"}


class Shown(Struct):
    """Who sees which part of a cast."""

    spell: Audience
    effects: Audience
    numbers: Audience
    cost: Audience


_SHOWN: dict[Privacy, Shown] = {
    "open": Shown(ALL, ALL, ALL, ALL),
    "discreet": Shown(ALL, ALL, ALL, INNER),
    "guarded": Shown(ALL, ALL, INNER, INNER),
    "npc": Shown(ALL, DMS, DMS, DMS),
    "secret": Shown(INNER, INNER, INNER, INNER),
    "unseen": Shown(DMS, DMS, DMS, DMS),
}


def shown(cast: Cast) -> Shown:
    """Return who sees which part of the cast."""
    if cast.plan.disguise and cast.privacy != "unseen":
        return _SHOWN["secret"]
    return _SHOWN[cast.privacy]


def meaning(cast: Cast) -> Outcome:
    """Return what the cast's outcome means in its system."""
    system = SYSTEMS.get(cast.plan.system)
    return (system.spec.outcomes.get(cast.outcome) if system else None) or SHARED_OUTCOMES[cast.outcome]


def suggestion(cast: Cast) -> Strength:
    """Return the effect that the outcome suggests, if it would change anything."""
    suggests = meaning(cast).suggests
    return "" if suggests == "+2 a die" and not effects.has_hp_dice(cast.plan) else suggests


def manners(cast: Cast) -> dict[str, int]:
    """Return the ways in which a target can take a cast that works, by the label of each one's button."""
    roles, found = effects.roles(cast.plan.effects), {}
    if roles.applied:
        found["Apply"] = IN_FULL
        if roles.on_a_save:
            found["Damage on a save"] = ON_A_SAVE
        elif not roles.heals:
            found["Half"] = HALF
    if effects.save_negates(cast.plan):
        found["Saved"] = SAVED
    return found


def buttons(cast: Cast, number: int) -> list[Button]:
    """Return the buttons for its targets, and then those for a DM, who reads the same post as everyone."""
    result, to, found = meaning(cast), shown(cast).spell, []
    for_dms = ALL if to == ALL else DMS
    for label, manner in manners(cast).items() if cast.targets and result.works else ():
        found.append(Button(label, f"apply:{number}:{manner}", for_dms if manner == SAVED else to, main=not manner))
    if not cast.strength and (strength := suggestion(cast)):
        found.append(Button(f"DM: {_OFFERS[strength]}", f"effect:{number}:{STRENGTHS.index(strength)}", for_dms))
    if result.drains and cast.plan.spell_level:
        found.append(Button(f"DM: take {text.count(cast.plan.spell_level, 'point')}", f"drain:{number}", for_dms))
    return found


def has_hidden(cast: Cast) -> bool:
    """Return whether a hidden modifier is on the cast's roll."""
    return cast.plan.check is not None and "hidden" in [mod.origin for mod in cast.plan.check.mods]


def open_says(cast: Cast) -> list[tuple[Mod, Say]]:
    """Return the modifiers that still wait for a ruling."""
    mods = cast.plan.check.mods if cast.plan.check and cast.outcome != INTERRUPTED else ()
    return [(mod, mod.say) for mod in mods if mod.say and not mod.say.ruled]


def _outcome_with(cast: Cast, change: int) -> str:
    check = cast.plan.check
    assert check
    return SYSTEMS[cast.plan.system].outcome(check, sum(cast.faces), check.modifier() + change)


def could_change(cast: Cast) -> bool:
    """Return whether the open rulings, taken together, could give another outcome."""
    if not (says := open_says(cast)):
        return False
    ends = sum(say.low - mod.value for mod, say in says), sum(say.high - mod.value for mod, say in says)
    return any(_outcome_with(cast, change) != cast.outcome for change in ends)


def stakes(cast: Cast, mod: Mod, say: Say) -> str:
    """Return a sentence on what a ruling on this modifier could change."""
    values = range(say.low, say.high + 1)
    others = []
    for outcome, run in groupby(values, lambda value: _outcome_with(cast, value - mod.value)):
        first, *rest = run
        if outcome != cast.outcome:
            others.append(f"{outcome} (if it counts {first:+}" + (f" to {rest[-1]:+})" if rest else ")"))
    if others:
        return f"A ruling on “{say.words}” could make it {text.listed(others, 'or')}."
    if could_change(cast):
        return f"A ruling on “{say.words}” could change it only along with the other."
    return f"It stands whatever the ruling on “{say.words}”."


def unmarked(label: str) -> str:
    """Return a label that was copied from a post, without the mark that `mod_rows` put after it."""
    return re.sub(r"(?i)\((?:player|dm|hidden|ruled)\)\s*$", "", label)


def mod_rows(check: Check, to: Audience) -> list[Line]:
    """Return the check's modifiers as rows of a sum, each marked with where it came from."""
    marks = {"player": " (player)", "dm": " (DM)", "amended": " (DM)", "hidden": " (hidden)"}
    return [
        Line(
            mod.label + (" (ruled)" if mod.say and mod.say.ruled else marks.get(mod.origin, "")),
            to & DMS if mod.origin == "hidden" else to,
            f"{mod.value}" if check.under and not index else f"{mod.value:+}",
        )
        for index, mod in enumerate(check.mods)
    ]


def _band_in_words(edges: Sequence[int], band: int) -> str:
    """Return the totals that give one outcome: `A total of 6 to 21`."""
    if band == len(edges):
        return f"A total of {edges[-1]} or more" if edges else "Any total"
    if not band:
        return f"A total of {edges[0] - 1} or less"
    low, high = edges[band - 1], edges[band] - 1
    return f"A total of {low} to {high}" if high > low else f"A total of {low}"


def left(gauges: Sequence[Gauge], condition: str) -> str:
    """Return what the caster has left, in a line. Their condition goes with the first gauge, which is their pool."""
    return " · ".join(filter(None, map(str, [*gauges[:1], condition, *gauges[1:]])))


def _sum(cast: Cast, check: Check, to: Audience) -> Iterator[Line]:
    rolled, modifier, hidden = sum(cast.faces), check.modifier(), has_hidden(cast)
    whole = to & DMS if hidden else to
    name = check.dice_name()
    dice = Line(f"{name}: {' + '.join(map(str, cast.faces))}" if check.dice > 1 else name, to, f"{rolled}")
    if check.under:
        yield from (*mod_rows(check, to), Line("Needs at most", whole, f"{modifier}"), dice)
        if hidden:
            yield Line(f"The {name} must be no more than the sum of the other figures.", to & PLAYERS)
    else:
        band, outcomes = check.band(rolled, modifier), check.outcomes or tuple(SYSTEMS[cast.plan.system].spec.outcomes)
        yield from (
            dice,
            *mod_rows(check, to),
            Line("Total", whole, f"{rolled + modifier}"),
            Line(f"{_band_in_words(check.edges, band)} is {outcomes[band]}.", whole),
        )
        if cast.outcome not in (outcomes[band], INTERRUPTED):
            yield Line(f"But a natural {rolled} makes it {cast.outcome}.", whole)
    if hidden:
        yield Line("The DM has a hidden modifier on this roll.", to & PLAYERS)
    for mod, say in open_says(cast):
        yield Line(stakes(cast, mod, say), whole)
        if hidden:
            yield Line(f"The DM will rule on “{say.words}”.", to & PLAYERS)


def amount(points: int) -> str:
    """Return an amount of healing or damage in words. Heal's is `all hit points`."""
    return rolls.unrolled(str(points))


def total(rolled: Rolled, strength: Strength = "") -> str:
    """Return what a roll counts for, in words."""
    worth = effects.worth(rolled, strength)
    return str(worth) if rolled.faces else amount(worth)


def _effect(rolled: Rolled, strength: Strength) -> str:
    """Return the roll's working, and then what it counts for if that differs."""
    told = f"{rolled.label} {rolls.told(rolled)}" if rolled.faces else f"{rolled.label}: {amount(rolled.total)}"
    worth, capped = effects.worth(rolled, strength), effects.worth(rolled, "")
    if worth == rolled.total:
        return told
    return f"{told}, so {worth}" if worth == capped else f"{told}, {factlines.CHANGED[strength]} to {worth}"


def is_taken(cast: Cast, rolled: Rolled) -> bool:
    """Return whether somebody's hit points hang on it. Damage that is neither plain nor rolled would tell a level."""
    if rolled.label == HEALING:
        return bool(cast.targets)
    return effects.is_plain(rolled.label) or ("damage" in rolled.label.lower() and bool(rolled.faces))


def _effects(cast: Cast, to: Shown) -> Iterator[Line]:
    """Yield its rolls and facts. Of an NPC's cast, players see what they must take, and no sign of its level."""
    plan, in_part = cast.plan, to.spell & ~to.effects
    for label, dice in plan.effects:
        if rolled := cast.rolled(label, dice):
            figure = total(rolled, cast.strength)
            yield Line(_effect(rolled, cast.strength), to.effects, lead=len(label), tail=len(figure))
            if in_part and is_taken(cast, rolled):
                yield Line(f"{label}: {figure}", in_part, lead=len(label), tail=len(figure))
    if plan.facts:
        yield from narrowed([factlines.of_cast(cast, plan.facts)], to.effects)
        yield from narrowed([factlines.line_without_level(plan.facts, cast.strength)], in_part) if in_part else ()


def _advice(cast: Cast, result: Outcome, to: Shown) -> Iterator[Line]:
    """Yield what the outcome means. A DM's effect takes its place, for those who may see the spell."""
    is_set = result.works and bool(cast.strength)
    if is_set:
        yield Line(f"Its effect is {factlines.CHANGED.get(cast.strength, 'as rolled')}.", to.spell)
    if result.advice and not (cast.free and result.works) and not (is_set and to.spell == ALL):
        yield Line(result.advice, ALL & ~to.spell if is_set else ALL)


def _lines(cast: Cast, result: Outcome, to: Shown, disguised: bool) -> Iterator[Line]:
    plan = cast.plan
    if cast.guessed:
        yield Line(f"Read “{cast.guessed}” as {plan.spell}.", to.spell)
    if cast.target:
        yield Line(f"Target: {cast.target}", ALL if disguised else to.spell)
    if cast.note:
        yield Line(f"“{cast.note}”", to.spell)
    if plan.disguise:
        yield Line(f"Disguised as {plan.disguise[0]}: Spellcraft -{plan.disguise[1]}", to.spell)
        yield Line(f"Spellcraft -{plan.disguise[1]}", OTHERS if disguised else NOBODY)
    if result.table in cast.draws:
        yield led(TABLE_KINDS[result.table].title, f" {rolls.drawn(cast.draws[result.table])}", to.spell)
    if result.works:
        yield from _effects(cast, to)
    yield from _advice(cast, result, to)
    if plan.scaling:
        yield Line(plan.scaling, to.numbers)
    yield from _sum(cast, plan.check, to.numbers) if plan.check else [GAP]
    if to.cost == INNER and not cast.npc:
        yield from narrowed(_in_public(cast, to), OTHERS)
    yield from narrowed([*plan.notes, plan.report], to.numbers)
    yield from narrowed([f"Cost {plan.cost}", left(cast.left, cast.condition), *cast.told], to.cost)
    if to.spell == INNER:
        yield from narrowed([GAP, sheets.VEILED], OWNER)


def _in_public(cast: Cast, to: Shown) -> Iterator[str]:
    """Yield what stands in for a player's private numbers. What they gave themselves is never among those."""
    check = cast.plan.check
    if cast.free:
        yield "Cast from a scroll or item, so nothing was spent."
    elif to.spell == ALL:
        yield "Their cost is private." if to.numbers == ALL else "Their roll and cost are private."
    for mod in check.mods if check and to.numbers != ALL else ():
        if mod.origin == "player":  # Its label could name a secret spell.
            yield f"Their own modifier: {mod.value:+} {mod.label if to.spell == ALL else ''}".rstrip()


def _names_outcome(cast: Cast, to: Shown) -> bool:
    """Return whether the title leads with the outcome.

    A plain success is named only after an open roll on a table of outcomes. Anywhere else the word would read as a
    failed save, or would give away that a private check was made.
    """
    check = cast.plan.check
    return cast.outcome != SUCCESS or (check is not None and not check.under and to.numbers == ALL)


def post(cast: Cast) -> Post:
    """Return the cast's post, with an audience on every line."""
    result, to = meaning(cast), shown(cast)
    lead = f"{cast.outcome} · {cast.caster}" if _names_outcome(cast, to) else cast.caster
    cover, disguise = "", cast.plan.disguise if cast.privacy not in ("secret", "unseen") else None
    if cast.privacy == "secret":
        cover = f"{lead} casts a spell"
    elif disguise:
        cover = f"{lead} casts {disguise[0]}"
    return Post(
        f"{lead} {'uses' if cast.plan.power else 'casts'} {cast.plan.spell}",
        list(_lines(cast, result, to, bool(disguise))),
        to.spell,
        cover,
        result.tone,
        secret=cast.privacy == "secret",
    )
