"""What stands in for a system where a cast owes nothing to a class: from an item, or by a character without magic."""

from msgspec import structs

from bot.rules.core.errors import Refusal
from bot.rules.model.gauge import Gauge
from bot.rules.model.house import House
from bot.rules.model.plan import Plan
from bot.rules.model.sheet import FIRST, Casting
from bot.rules.model.spells import Spell
from bot.rules.model.stored import Stored
from bot.rules.reading.request import Request
from bot.rules.resources.body import Body
from bot.rules.resources.ledger import Resource
from bot.rules.systems.base import System
from bot.rules.systems.span import Span
from bot.rules.systems.spec import Spec

NONE = "none"


class NoMagic(System[Stored]):
    spec = Spec(name=NONE, edition="", lowest_level=0, outcomes={}, guide=())
    State = Stored

    def resources(self) -> list[Resource]:
        return []

    def plan(self, request: Request) -> Plan:
        raise Refusal(f"{self.sheet.name} has no magic of their own.")

    def advance(self, span: Span) -> list[str]:
        return []

    def summary(self) -> list[Gauge | str]:
        return []

    def compare(self, best: Spell, least: Spell) -> list[str]:
        return []


def of(body: Body, house: House, edition: str) -> NoMagic:
    """Return a stand-in system that reads spells from this edition's list. Its casting is on no sheet."""
    casting = Casting(NONE, "wizard", max(1, body.sheet.other_level))
    house = structs.replace(house, options={**house.options, "spell-list": edition})
    reader = NoMagic(Body(structs.replace(body.sheet, castings={FIRST: casting})), FIRST, house)
    reader.body, reader.sheet = body, body.sheet
    return reader
