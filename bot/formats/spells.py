"""Homebrew, and the names that have been shipped since a campaign took them for its own."""

from functools import cached_property

from msgspec import json, structs

from bot.formats.plain import Old
from bot.rules.actions.homebrew import versions
from bot.rules.actions.homebrew.merging import Step, fingerprint
from bot.rules.core import text
from bot.rules.model import editions, rows
from bot.rules.model.homebrew import Homebrew
from bot.rules.model.house import House
from bot.rules.model.spells import Spell
from bot.rules.reading.factparser import read_duration
from bot.rules.systems import SYSTEMS
from bot.store.converting import Rows

_LISTS = {"weaving": "adnd", "spellpoints": "adnd", "reagents": "classic", "stamina": "srd35", "mana": "classic"}

# The keys of the names and aliases that each list lacked, besides those that end in "(reversed)" or "(priest)".
_SINCE = {
    "adnd": """
        airbreathing attraction badberry bestowcurse causeblindness causeblindnessordeafness causecriticalwounds
        causedeafness causedisease causefear causelightwounds causeseriouswounds chillmetal confuselanguages
        contaminatewater curse destroywater destruction detectgood dispelgood falseseeing firequench fleshtostone
        freedom harm lock losethepath nightmare obscureobject poison protectionfromgood protectionfromgood10ftradius
        protectionfromgood10radius putrefyfoodanddrink quenchfire raisewater reduce shrinkanimal shrinkinsect slayliving
        snakestosticks straightenwood temporalreinstatement transmutemudtorock undetectablealignment undetectablecharm
        undetectablelie unholyword wither
    """,
    "classic": """
        airbreathing airtoearth appear babble blight burninghands causecriticalwounds causedisease causefear
        causelightwounds causeseriouswounds closegate confusealignment continualdarkness createpoison curse darkness
        energydrain evaporation fingerofdeath fleshtostone freemonster freeperson harden magiclock mindmask obliterate
        openmind removebarrier removecharm removegeas removequest shrinkplants slow watertoice
    """,
    "srd35": "chaoshammer holysmite orderswrath unholyblight",
}
_NEW = {edition: frozenset(keys.split()) for edition, keys in _SINCE.items()}

# What a spell on no list had, for all that its DM did not say.
_BLANK = {
    **dict.fromkeys(("schools", "components", "needs"), ()),
    **dict.fromkeys(("casting_time", "range", "area", "duration", "save", "effect", "scaling"), ""),
    "banned": False,
}


def _is_new(key: str, edition: str) -> bool:
    return key in _NEW[edition] or key.endswith(("reversed", "priest"))


class Lists:
    """The spell lists that one campaign plays with."""

    def __init__(self, stored: Rows) -> None:
        def every(kind: str) -> Old:
            return {key: json.decode(row.doc) for (each, key), row in stored.items() if each == kind}

        options = every(rows.SETTINGS.name)
        self._chosen = options.get("spell-list", "default")
        usual = options.get("system", "weaving"), "wizard"
        played = [(sheet["system"], sheet["caster_class"]) for sheet in every(rows.CASTERS.name).values()]
        self._played = list(dict.fromkeys([usual, *played]))
        self._editions = {self._edition(system) for system, _ in played or [usual]}
        self._brews = every(rows.HOMEBREW.name)

    def _edition(self, system: str) -> str:
        return _LISTS[system] if self._chosen == "default" else str(self._chosen)

    def _shipped(self, key: str, system: str, caster_class: str) -> Spell | None:
        house = House({"spell-list": self._edition(system)})
        return SYSTEMS[system].spec.catalog(caster_class, house).by_key.get(key)

    def name(self, key: str, system: str, caster_class: str) -> str:
        """Return the name of the spell that is filed under this key."""
        spell = self._shipped(key, system, caster_class)
        return spell.name if spell else self._brews[key]["name"] if key in self._brews else key

    def respelled(self, known: dict[str, str], system: str, caster_class: str) -> dict[str, Spell]:
        """Return by key the homebrew that is now a shipped spell's alias, and so goes by that spell's name."""
        found = {
            key: self._shipped(key, system, caster_class) for key in _NEW[self._edition(system)].intersection(known)
        }
        return {key: spell for key, spell in found.items() if spell and spell.key != key}

    def _is_overtaken(self, key: str) -> bool:
        """Return whether the campaign's lists have this name now, though none of them had it then."""
        if not any(_is_new(key, edition) for edition in self._editions):
            return False
        having = [
            edition
            for edition in self._editions
            if any(key in map(text.key, (spell.name, *spell.aliases)) for spell in editions.edition(edition))
        ]
        return bool(having) and all(_is_new(key, edition) for edition in having)

    def homebrew(self, old: Old) -> Homebrew:
        """Convert a homebrew spell whose name may since have been shipped.

        A DM's own spell takes nothing from the shipped one. One that a player added keeps its level.
        """
        brew = Homebrew(**old)
        if brew.duration:
            brew.duration = read_duration(brew.duration)
        if (brew.level, brew.unlisted_level) == (None, None) or not self._is_overtaken(text.key(brew.name)):
            return brew
        if brew.level is None:
            return structs.replace(brew, level=brew.unlisted_level)
        return structs.replace(brew, **_BLANK | brew.given())

    @cached_property
    def _aliased(self) -> dict[str, str]:
        return {text.key(alias): brew["name"] for brew in self._brews.values() for alias in brew.get("aliases") or ()}

    def step(self, number: int, old: Old) -> Step:
        """Convert a row of an import's preview, which held only its changes to the spell that answered to its name."""
        changes, key = self.homebrew(old), text.key(old["name"])
        listed = next(filter(None, (self._shipped(key, *each) for each in self._played)), None)
        name = listed.name if listed else changes.name if key in self._brews else self._aliased.get(key, changes.name)
        row = self.homebrew(stored) if (stored := self._brews.get(text.key(name))) else None
        return Step(number, fingerprint(row), versions.for_everyone(row or Homebrew(name), changes.given()))
