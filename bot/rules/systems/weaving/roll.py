"""The modifiers of the casting roll."""

from collections.abc import Iterator
from math import ceil

from bot.rules.core import armor, limits
from bot.rules.core.data import at
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Mod, Plan, Say, ruled_as
from bot.rules.reading.request import Request
from bot.rules.resources.scholar import in_own_school, is_opposed
from bot.rules.systems.base import System
from bot.rules.systems.weaving.state import State, Tables

ROUND = 10  # Phases.
TIMINGS = ("slow", "rush", "instant", "disguise")

Terms = Iterator[tuple[str, int]]


class Roll:
    def __init__(self, weaver: System[State], tables: Tables, request: Request) -> None:
        self.weaver, self.tables, self.request = weaver, tables, request
        self.spell, self.value = request.spell, tables.modifiers
        subject = ruled_as(self.spell.name, request.disguise.name if request.disguise else "")
        self.rulings = {  # For each word that the DM has a say in.
            word: weaver.house.ruling(weaver.sheet.id, subject, words) for word, words in request.texts.items()
        }

    def spell_level(self) -> int:
        """Return the spell's level, which a ruling on a variation may have raised."""
        raised = [ruling.level for ruling in self.rulings.values() if ruling]
        return min(limits.MAX_SPELL_LEVEL, max([self.spell.level, *raised]))

    def modifiers(self, plan: Plan, level: int) -> list[Mod]:
        """Return every modifier of the roll, and add any sacrifice to the plan's price."""
        special = (*self.condition(), *self.timing(), *self.left_out(), *self.energy(plan))
        return [
            Mod(f"Caster level {self.weaver.level}", ceil(self.weaver.level / 3)),
            Mod(f"Spell level {level}", -level),
            *[Mod(label, value) for label, value in special if value],
            *self.judged(),
            *self.request.mods,
        ]

    def at_most(self, word: str, form: str) -> int:
        """Return the number typed with a word, or refuse one above the article's limit."""
        number, most = self.request.number(word), self.tables.most[word]
        if number > most:
            raise Refusal(f"The most that counts is `{form.format(most)}`. Use that or less.")
        return number

    def judged(self) -> Iterator[Mod]:
        """Return the modifiers that a DM rules on: a component or a variation."""
        if "minor" in self.rulings and "major" in self.rulings:
            raise Refusal("A variation is `minor` or `major`, not both. Keep one.")
        for word, ruling in self.rulings.items():
            rule, words = self.tables.rulings[word], self.request.texts[word]
            value = max(rule.low, min(rule.high, ruling.value)) if ruling else rule.value
            if word == "with" and self.request.disguise and not ruling:  # Only the faked spell's component is allowed.
                value = 0
            yield Mod(f"{rule.title}: {words}", value, say=Say(words, rule.low, rule.high, ruling is not None))

    def condition(self) -> Terms:
        """Return the modifiers for the state that the caster is in."""
        body, casting, state = self.weaver.body, self.weaver.casting, self.weaver.state
        sheet, wisdom = body.sheet, body.score("wis")
        yield f"Wisdom {wisdom}", at(self.tables.wisdom, wisdom - 1)
        if sheet.wounds and sheet.max_hp:
            yield f"Injured, {body.hp}", at(self.tables.injury, 4 * sheet.wounds // sheet.max_hp)
        yield "Hurt last round", -self.request.number("hurt")
        if in_own_school(casting, self.spell):
            yield "Own school", self.value["own_school"]
        elif is_opposed(casting, self.spell):
            yield "Opposition school", self.value["opposition"]
        yield "Lost sleep", self.value["sleepless_day"] * state.sleepless_days(sheet.elapsed)
        yield "Distracted", -self.at_most("distracted", "distracted {}")
        if self.spell.key != state.last_spell:
            yield "Chained casting", -self.request.number("chain")
        if sheet.armor:
            penalty = armor.CLASSES[sheet.armor] - armor.CLASSES["none"] + sheet.armor_plus
            yield armor.show(sheet.armor, sheet.armor_plus).capitalize(), min(0, penalty)
        if sheet.shield:
            yield "Shield", self.value["shield"]
        if self.spell.key in state.unmemorized or self.spell.base in state.unmemorized:
            yield "Not memorized", self.value["unmemorized"]

    def left_out(self) -> Terms:
        """Return the penalties for leaving out verbal and somatic components."""
        spell = self.spell
        for word, letter, kind in ("silent", "V", "verbal"), ("still", "S", "somatic"):
            has = letter in spell.components or not spell.components
            forced = letter == "S" and self.weaver.sheet.shield and has
            if word not in self.request.flags and not forced:
                continue
            if not has:
                raise Refusal(f"{spell.name} has no {kind} component. Leave out `{word}`.")
            if letter in spell.needs:
                fix = "Put the shield down with `/caster edit shield:false`" if forced else f"Leave out `{word}`"
                raise Refusal(f"{spell.name} cannot do without its {kind} component. {fix}.")
            yield f"No {kind} component", self.value["left_out"]

    def saved(self, phases: int) -> int:
        """Return the penalty for cutting this many phases from the casting time."""
        if self.spell.time()[1] == 1:
            return self.value["phase_saved"] * phases
        return self.value["round_saved"] * ceil(phases / ROUND)

    def timing(self) -> Terms:
        """Return the modifiers for a longer or shorter casting time."""
        request, spell, fake = self.request, self.spell, self.request.disguise
        chosen = [word for word in TIMINGS if word in request.numbers or word in request.flags]
        if len(chosen) > 1:
            raise Refusal(f"`{chosen[0]}` and `{chosen[1]}` both set the casting time. Keep one.")
        match chosen:
            case ["slow"]:
                yield "Extra time", self.at_most("slow", "slow {}")
            case ["instant"]:
                yield "Instant", min(self.value["instant"], self.saved(spell.phases()))
            case ["rush"]:
                step = min(ROUND, spell.time()[1])
                spare = spell.phases() // step - 1
                if request.number("rush") > spare:
                    fix = f"`rush {spare}` at most, or `instant`" if spare else "`instant` instead"
                    unit = "phase" if step == 1 else "round"
                    raise Refusal(f"Rushing must leave one {unit} of {spell.name}. Use {fix}.")
                yield "Rushed", self.saved(request.number("rush") * step)
            case ["disguise"] if fake:
                longer = fake.phases() - spell.phases()
                yield "Trickery", -request.number("disguise")
                bonus = min(self.tables.most["slow"], longer // spell.time()[1])
                yield f"{fake.name}'s casting time", bonus if longer > 0 else self.saved(-longer)

    def energy(self, plan: Plan) -> Terms:
        """Return the bonuses for extra points and sacrifices, and add the sacrifices to the plan's price."""
        yield "Extra points", self.request.number("sp")
        if hp := self.at_most("hp", "+{}hp"):
            if hp % 2:
                raise Refusal(f"Hit points count in pairs, +1 for every 2. Use `+{max(2, hp - 1)}hp`.")
            self.weaver.body.sacrifice(plan, "hp", hp)
            yield f"{hp} HP sacrificed", hp // 2
        for score in "str", "con":
            if points := self.request.number(score):
                self.weaver.body.sacrifice(plan, score, points)
                yield f"{points} {score.upper()} sacrificed", self.value["score_point"] * points
