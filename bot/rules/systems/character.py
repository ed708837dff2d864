"""A sheet under the house rules: its body, and each of its castings under its own system."""

from bot.rules.core import text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.model.house import House
from bot.rules.model.plan import Plan
from bot.rules.model.sheet import Sheet
from bot.rules.resources.body import Body
from bot.rules.resources.ledger import Ledger
from bot.rules.systems import SYSTEMS, healing, houserules, nomagic
from bot.rules.systems.base import AnySystem

DEATHS_DOOR = -10


class Character:
    """A sheet, with its body and each casting's system ready to use."""

    def __init__(self, sheet: Sheet, house: House, dice: Dice | None = None) -> None:
        """Wrap the sheet. Give `dice` only if its changes are kept, since passing time may roll them."""
        self.dice = dice
        self.sheet, self.house, self.body = sheet, house, Body(sheet, DEATHS_DOOR if house.on("deaths-door") else 0)
        self.systems = [SYSTEMS[sheet.castings[key].system](self.body, key, house) for key in sorted(sheet.castings)]

    def need_magic(self) -> list[AnySystem]:
        """Return the system of each casting, and refuse a character who has none."""
        if not self.systems:
            raise Refusal(f"{self.sheet.name} has no class that casts spells. Add one with `/caster multiclass`.")
        return self.systems

    def system_for(self, name: str) -> AnySystem:
        """Return the casting that knows the spell so named, or else one whose list has it, or else the first."""

        def fit(system: AnySystem) -> tuple[bool, bool, bool]:
            spell = unless_refused(system.book.find, name)
            return (system.book.knows(spell), not spell.listed, True) if spell else (False, False, False)

        return self.systems[0] if len(self.systems) == 1 else max(self.need_magic(), key=fit)

    def payer_of(self, plan: Plan) -> AnySystem | None:
        """Return the casting that made the plan, if it is still on that system."""
        if plan.system == nomagic.NONE:
            return self.without_magic()
        return next((each for each in self.systems if (each.key, each.spec.name) == (plan.casting, plan.system)), None)

    def without_magic(self, edition: str = "") -> AnySystem:
        """Return a stand-in system for casts from items, on this edition's spell list or else the campaign's."""
        return nomagic.of(self.body, self.house, edition or houserules.edition(self.house))

    def ledgers(self) -> dict[str, tuple[Ledger, str]]:
        """Return the ledger and address of all that a DM can adjust, by name. With two castings, it names a class."""
        body = self.body.ledger()
        found: dict[str, tuple[Ledger, str]] = {}
        for system in self.systems:
            own = system.ledger()
            whose = f"{system.casting.caster_class} " if len(self.systems) > 1 else ""
            found |= {whose + address: (own, address) for address in own.addresses()}
        return found | {address: (body, address) for address in body.addresses()}

    def normalize(self) -> None:
        """Bring what is stored back within range. It runs after every change."""
        for kind in SYSTEMS.values() if self.sheet.sacrificed else ():
            kind.mend(self.body, self.house)
        for system in self.systems:
            system.normalize()

    def is_able(self) -> bool:
        """Return whether the character is in a state to act."""
        return all(system.is_able() for system in self.systems)

    def need_able(self) -> None:
        """Refuse if the character is in no state to act."""
        for system in self.systems:
            system.need_able()

    def lacking(self) -> str:
        """Return a warning if a house rule uses a score that the sheet lacks."""
        used = {score for system in self.systems for score in system.scores_in_rules()}
        used.update(healing.scores_used(self.house) if self.sheet.max_hp else ())
        if missing := sorted(used.difference(self.sheet.scores)):
            names = text.listed(map(str.upper, missing))
            return f"a house rule counts {names} as 0 until you set it with `/caster edit {': '.join(missing)}:`"
        return ""

    def lines(self) -> list[str]:
        """Return what each casting has left. With two castings, each is named."""
        if len(self.systems) == 1:
            return [self.systems[0].line()]
        return [f"{system.casting.caster_class} {system.line()}" for system in self.systems]

    def magic(self) -> list[str]:
        """Return what each casting has left, and any warning of a missing score."""
        return list(filter(None, [*self.lines(), self.lacking()]))

    def summary(self) -> str:
        """Return all of `magic` in one line."""
        return "; ".join(self.magic())
