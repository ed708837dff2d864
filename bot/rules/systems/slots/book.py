"""The spells that a caster on Slots may choose from, and the slots that each fits."""

from typing import NamedTuple

from bot.rules.core import text
from bot.rules.core.data import at
from bot.rules.core.errors import Refusal
from bot.rules.model.catalog import Catalog
from bot.rules.model.sheet import Casting
from bot.rules.model.spells import SAME_SCHOOL, Spell
from bot.rules.resources.body import Body
from bot.rules.resources.scholar import in_own_school, is_opposed
from bot.rules.resources.spellbook import Spellbook, on_own_list
from bot.rules.systems.slots.spec import Calling
from bot.rules.systems.slots.state import State

BARRED = "barred school"


def _second_edition(school: str) -> str:
    return SAME_SCHOOL.get(school, school)


class Place(NamedTuple):
    """A kind of slot. The `extra` one of a level is kept for a specialist's school or a cleric's domains."""

    level: int
    extra: bool = False


class Book(Spellbook):
    def __init__(
        self, body: Body, casting: Casting, catalog: Catalog, calling: Calling, state: State, lowest: int
    ) -> None:
        """View a casting's spells. `lowest` is the level of the slot that a level 0 spell takes."""
        super().__init__(body, casting, catalog, self._is_prayed_for if calling.prays else None)
        self.calling, self.lowest = calling, lowest
        self.domains = state.domains if calling.extra == "domain" else ()
        self.barred = state.barred if state.barred and self.may_bar(state.barred) else ()

    def may_bar(self, schools: tuple[str, ...]) -> bool:
        """Return whether the caster may give up just these schools. A choice lapses if their own school changes."""
        own = self.casting.school
        return len(set(schools)) == self.calling.schools_to_bar(own) and own not in map(_second_edition, schools)

    def _in_spheres(self, spell: Spell) -> bool:
        spheres = self.calling.spheres
        return not spheres or not spell.spheres or any(spheres.get(each, -1) >= spell.level for each in spell.spheres)

    def _is_prayed_for(self, spell: Spell) -> bool:
        return on_own_list(spell) and self._in_spheres(spell)

    def is_barred(self, spell: Spell) -> bool:
        if self.barred:
            return not spell.school_names().isdisjoint(map(_second_edition, self.barred))
        return self.calling.extra == "school" and is_opposed(self.casting, spell)

    def _domain_levels(self, spell: Spell) -> list[int]:
        return (
            sorted({level for domain, level in spell.domains if domain in self.domains})
            if self.domains and not self.is_closed(spell)
            else []
        )

    def knows(self, spell: Spell) -> bool:
        return super().knows(spell) or bool(self._domain_levels(spell))

    def mark(self, spell: Spell) -> str:
        if self.is_barred(spell):
            return BARRED
        return " or ".join(f"domain {level}" for level in self._domain_levels(spell))

    def _need_not_barred(self, spell: Spell) -> None:
        if self.is_barred(spell):
            fix = "`/slots barred`" if self.calling.bars else "`/caster edit school:`"
            raise Refusal(
                f"{spell.name} is of a school that is barred to {self.owner}, a specialist in {self.casting.school}. "
                f"Choose another spell, or change the barred schools with {fix}."
            )

    def drawback(self, spell: Spell) -> str:
        score = self.calling.score
        if self.places(spell) or score not in self.body.sheet.scores:
            return ""
        return f"{self.owner} cannot cast {spell.name}, because their {score.upper()} is too low for its level."

    def need_learnable(self, spell: Spell) -> None:
        if self.calling.extra == "domain" and spell.listed and spell.domains and not spell.banned:
            domains = text.listed((domain for domain, _ in spell.domains), "or")
            raise Refusal(f"A cleric has {spell.name} only with the {domains} domain. See `/slots domains`.")
        super().need_learnable(spell)
        self._need_not_barred(spell)
        if on_own_list(spell) and not self._in_spheres(spell):
            raise Refusal(
                f"{spell.name} ({', '.join(spell.spheres)}, level {spell.level}) is outside a "
                f"{self.casting.caster_class}'s spheres. A DM can grant it with `/spells add`."
            )

    def grant(self, spell: Spell, *, by_dm: bool) -> None:
        """Add a spell. A DM may open one of any sphere, as a god does to a specialty priest."""
        if by_dm and self.calling.spheres:
            plain = Spellbook(self.body, self.casting, self.catalog)
            plain.grant(spell, by_dm=by_dm)
        else:
            super().grant(spell, by_dm=by_dm)

    def level_of(self, spell: Spell) -> int:
        """Return the level of the slot that the spell takes."""
        return max(spell.level, self.lowest)

    def _places(self, spell: Spell) -> list[Place]:
        level = self.level_of(spell)
        places = [Place(level)] if super().knows(spell) else []
        if places and self.calling.extra == "school" and in_own_school(self.casting, spell):
            places.append(Place(level, extra=True))
        return places + [Place(each, extra=True) for each in self._domain_levels(spell)]

    def places(self, spell: Spell) -> list[Place]:
        """Return the kinds of slot of its own level that a spell fits, an ordinary one first.

        There are none if the caster cannot use it.
        """
        if spell.banned or self.is_barred(spell):
            return []
        score = self.body.sheet.scores.get(self.calling.score, 0)
        return [place for place in self._places(spell) if score >= at(self.calling.needs, place.level)]

    def need_places(self, spell: Spell) -> list[Place]:
        """Return the spell's `places`, or refuse with the reason that it has none."""
        if places := self.places(spell):
            return places
        self._need_not_barred(self.need_known(spell))
        level, name = min(self._places(spell)).level, self.calling.score
        raise Refusal(
            f"{spell.name} is level {level}. Such spells need {name.upper()} {at(self.calling.needs, level)}, "
            f"and {self.owner} has {self.body.score(name)}. Choose a lower spell, or correct the score with "
            f"`/caster edit {name}:`."
        )
