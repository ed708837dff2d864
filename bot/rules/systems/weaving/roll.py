"""The modifiers of the casting roll."""

from collections.abc import Iterator

from bot.rules.core import armor
from bot.rules.core.errors import Refusal
from bot.rules.model.house import Ruling, ruling_key
from bot.rules.model.plan import Mod, Plan, Say
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.systems.base import at
from bot.rules.systems.weaving.weaver import TABLES, Weaver

VALUE = TABLES.modifiers
ROUND = 10  # Phases.
TIMINGS = ("slow", "rush", "instant", "disguise")


def at_most(request: Request, word: str, form: str) -> int:
    number, most = request.number(word), TABLES.most[word]
    if number > most:
        raise Refusal(f"The most that counts is `{form.format(most)}`. Use that or less.")
    return number


def rulings(weaver: Weaver, request: Request) -> Iterator[tuple[str, str, Ruling | None]]:
    """Each word that the DM has a say in, its wording, and the ruling if there is one."""
    for word, words in request.texts.items():
        yield word, words, weaver.house.rulings.get(ruling_key(request.spell.name, words))


def judged(weaver: Weaver, request: Request) -> Iterator[Mod]:
    if "minor" in request.texts and "major" in request.texts:
        raise Refusal("A variation is `minor` or `major`, not both. Keep one.")
    for word, words, ruling in rulings(weaver, request):
        rule = TABLES.rulings[word]
        value = max(rule.low, min(rule.high, ruling.value)) if ruling else rule.value
        yield Mod(f"{rule.title}: {words}", value, say=Say(words, rule.low, rule.high, ruling is not None))


def condition(weaver: Weaver, request: Request) -> Iterator[tuple[str, int]]:
    """The state that the caster is in."""
    sheet, spell = weaver.sheet, request.spell
    yield f"Wisdom {weaver.score('wis')}", at(TABLES.wisdom, weaver.score("wis") - 1)
    if sheet.wounds:
        yield f"Injured, {sheet.health()}", at(TABLES.injury, 4 * sheet.wounds // sheet.max_hp)
    yield "Hurt last round", -request.number("hurt")
    if sheet.school:
        yield "Own school", VALUE["own_school"] * weaver.own_school(spell)
        yield "Opposition school", VALUE["opposition"] * weaver.opposed(spell)
    yield "Lost sleep", VALUE["sleepless_day"] * weaver.sleepless_days()
    yield "Distracted", -at_most(request, "distracted", "distracted {}")
    yield "Chained casting", -request.number("chain") * (spell.key != weaver.state.last_spell)
    if sheet.armor:
        penalty = armor.CLASSES[sheet.armor] - armor.CLASSES["none"] + sheet.armor_plus
        yield armor.show(sheet.armor, sheet.armor_plus).capitalize(), min(0, penalty)
    yield "Shield", VALUE["shield"] * sheet.shield
    yield "Not memorized", VALUE["unmemorized"] * (not weaver.memorized(spell))


def left_out(weaver: Weaver, request: Request) -> Iterator[tuple[str, int]]:
    spell = request.spell
    for word, letter, kind in ("silent", "V", "verbal"), ("still", "S", "somatic"):
        has = letter in spell.components or not spell.components
        forced = letter == "S" and weaver.sheet.shield and has
        if word not in request.flags and not forced:
            continue
        if not has:
            raise Refusal(f"{spell.name} has no {kind} component. Leave out `{word}`.")
        if letter in spell.needs:
            fix = "Put the shield down with `/caster edit shield:false`" if forced else f"Leave out `{word}`"
            raise Refusal(f"{spell.name} cannot do without its {kind} component. {fix}.")
        yield f"No {kind} component", VALUE["left_out"]


def _saved(spell: Spell, phases: int) -> int:
    """The penalty for cutting this many phases from the casting time."""
    return VALUE["phase_saved"] * phases if spell.time()[1] == 1 else VALUE["round_saved"] * -(-phases // ROUND)


def timing(request: Request) -> Iterator[tuple[str, int]]:
    spell, fake = request.spell, request.disguise
    chosen = [word for word in TIMINGS if word in request.numbers or word in request.flags]
    if len(chosen) > 1:
        raise Refusal(f"`{chosen[0]}` and `{chosen[1]}` both set the casting time. Keep one.")
    match chosen:
        case ["slow"]:
            yield "Extra time", at_most(request, "slow", "slow {}")
        case ["instant"]:
            yield "Instant", min(VALUE["instant"], _saved(spell, spell.phases()))
        case ["rush"]:
            step = min(ROUND, spell.time()[1])
            spare = spell.phases() // step - 1
            if request.number("rush") > spare:
                fix = f"`rush {spare}` at most, or `instant`" if spare else "`instant` instead"
                raise Refusal(f"Rushing must leave one {'phase' if step == 1 else 'round'} of {spell.name}. Use {fix}.")
            yield "Rushed", _saved(spell, request.number("rush") * step)
        case ["disguise"] if fake:
            longer = fake.phases() - spell.phases()
            yield "Trickery", -request.number("disguise")
            bonus = min(TABLES.most["slow"], longer // spell.time()[1])
            yield f"{fake.name}'s casting time", bonus if longer > 0 else _saved(spell, -longer)


def energy(weaver: Weaver, request: Request, plan: Plan) -> Iterator[tuple[str, int]]:
    yield "Extra points", request.number("sp")
    if hp := at_most(request, "hp", "+{}hp"):
        if hp % 2:
            raise Refusal(f"Hit points count in pairs, +1 for every 2. Use `+{max(2, hp - 1)}hp`.")
        weaver.sacrifice(plan, "hp", hp)
        yield f"{hp} HP sacrificed", hp // 2
    for score in "str", "con":
        if points := request.number(score):
            weaver.sacrifice(plan, score, points)
            yield f"{points} {score.upper()} sacrificed", VALUE["score_point"] * points


def modifiers(weaver: Weaver, request: Request, plan: Plan, level: int) -> list[Mod]:
    caster_level = weaver.sheet.level
    special = (
        *condition(weaver, request),
        *timing(request),
        *left_out(weaver, request),
        *energy(weaver, request, plan),
    )
    return [
        Mod(f"Caster level {caster_level}", -(-caster_level // 3)),
        Mod(f"Spell level {level}", -level),
        *[Mod(label, value) for label, value in special if value],
        *judged(weaver, request),
        *request.mods,
    ]
