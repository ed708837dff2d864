"""A campaign's homebrew, laid over a shipped list."""

from collections import OrderedDict
from collections.abc import Mapping

from msgspec import Struct, structs

from bot.rules.model.catalog import Catalog
from bot.rules.model.spells import Level, Spell

CACHED_HOMEBREW = 32


class Homebrew(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A new spell, or changes to a listed one: a field that is None stays as the list has it."""

    name: str
    level: Level | None = None
    classes: tuple[str, ...] | None = None
    schools: tuple[str, ...] | None = None
    components: tuple[str, ...] | None = None
    needs: tuple[str, ...] | None = None
    casting_time: str | None = None
    duration: str | None = None
    effect: str | None = None
    scaling: str | None = None
    aliases: tuple[str, ...] | None = None
    reagents: tuple[str, ...] | None = None
    rare: tuple[str, ...] | None = None
    cantrip: str | None = None
    banned: bool | None = None
    unlisted_level: Level | None = None  # From `/spells add level:`. It never changes a list that has the spell.

    def given(self) -> dict[str, object]:
        """The fields that a DM has set."""
        fields = structs.asdict(self).items()
        return {
            field: value for field, value in fields if value is not None and field not in ("name", "unlisted_level")
        }


_brewed: OrderedDict[tuple[int, int], tuple[object, Catalog]] = OrderedDict()


def _brew(spell: Spell, brew: Homebrew, caster_class: str, lowest_level: int) -> Spell:
    changes = brew.given() | {"aliases": spell.aliases + (brew.aliases or ())}
    if brew.level is not None:
        changes["level"] = max(lowest_level, brew.level)
    changes.pop("classes", None)
    if brew.classes:
        changes["listed"] = "" if caster_class in brew.classes else brew.classes[0]
    elif brew.level is not None and spell.listed:
        changes |= {"listed": "", "loose": True}
    return structs.replace(spell, **changes)


def with_homebrew(base: Catalog, homebrew: Mapping[str, Homebrew], caster_class: str, lowest_level: int) -> Catalog:
    """Cached by identity: a changed set of homebrew is a new mapping."""
    if not homebrew:
        return base
    identity = id(base), id(homebrew)
    if identity not in _brewed:
        spells = dict(base.spells)
        for key, brew in sorted(homebrew.items()):
            level = brew.unlisted_level if brew.level is None else brew.level
            if listed := base.by_key.get(key):
                spells[listed.key] = _brew(spells[listed.key], brew, caster_class, lowest_level)
            elif level is not None:
                new = Spell(brew.name, key, level, "homebrew")
                spells[key] = _brew(new, structs.replace(brew, level=level), caster_class, lowest_level)
        _brewed[identity] = homebrew, Catalog(spells.values())
        if len(_brewed) > CACHED_HOMEBREW:
            _brewed.popitem(last=False)
    _brewed.move_to_end(identity)
    return _brewed[identity][1]
