"""A campaign's homebrew, laid over a shipped list."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, reduce
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from bot.rules.core import limits, text
from bot.rules.model import editions
from bot.rules.model.catalog import Catalog, Finder, ordered
from bot.rules.model.spells import Level, Spell

CACHED_HOMEBREW = 32
CACHED_INDEXES = 256

_OWNERS = {"bard": ("bard", "cleric"), "domain": ("cleric",)}  # A bard's cures are the cleric's too.


class Details(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What a DM can say of a spell. A field that is None stays as the list has it."""

    level: Level | None = None
    classes: tuple[str, ...] | None = None
    schools: tuple[str, ...] | None = None
    components: tuple[str, ...] | None = None
    needs: tuple[str, ...] | None = None
    casting_time: str | None = None
    range: str | None = None
    area: str | None = None
    duration: str | None = None
    save: str | None = None
    cost: Annotated[int, Meta(ge=0, le=limits.GOLD.most)] | None = None
    effect: str | None = None
    scaling: str | None = None
    aliases: tuple[str, ...] | None = None
    reagents: tuple[str, ...] | None = None
    rare: tuple[str, ...] | None = None
    cantrip: str | None = None
    text: str | None = None
    banned: bool | None = None

    def given(self) -> dict[str, Any]:
        """Return the fields that a DM has set."""
        return {field: value for field in FIELDS if (value := getattr(self, field)) is not None}


FIELDS = Details.__struct_fields__


class Homebrew(Details, gc=False):
    """A new spell, or changes to a listed one.

    Its own details hold for everyone: `classes` are the only ones to have it, and without them a `level` opens it to
    all. Each of the `versions` is laid over that, and takes the spell from nobody. One with `classes` holds for those
    alone, and with a `level` puts the spell on their lists. One without opens it to nobody.
    """

    name: str
    versions: tuple[Details, ...] = ()
    unlisted_level: Level | None = None  # Its level on the lists that lack it. It never changes a list that has it.
    hidden: bool = False  # `unlisted_level` was given for an NPC, and players do not know of it yet.

    def all_aliases(self) -> Iterator[str]:
        for details in self, *self.versions:
            yield from details.aliases or ()


class ForPlayers(Mapping[str, Homebrew]):
    """A campaign's homebrew without what is hidden. Making one costs nothing."""

    def __init__(self, rows: Mapping[str, Homebrew]) -> None:
        self.rows = rows

    def __getitem__(self, key: str) -> Homebrew:
        brew = self.rows[key]
        if not brew.hidden:
            return brew
        if is_shipped(key) and (brew.given() or brew.versions):
            return structs.replace(brew, unlisted_level=None, hidden=False)
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return (key for key, brew in self.rows.items() if not brew.hidden or key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return any(True for _ in self)


@cache
def _shipped_keys() -> list[frozenset[str]]:
    return [frozenset(spell.key for spell in editions.edition(name)) for name in editions.EDITIONS]


def is_shipped(key: str) -> bool:
    """Return whether any edition has a spell with this key."""
    return any(key in keys for keys in _shipped_keys())


def are_two_spells(key: str, other: str) -> bool:
    """Return whether one edition has a spell for each key, as it has for True Sight and its alias True Seeing."""
    return key != other and any(key in keys and other in keys for keys in _shipped_keys())


def _version_for(brew: Homebrew, caster_class: str) -> Details | None:
    return next((each for each in brew.versions if caster_class in (each.classes or ())), None)


def _for_reverse(brew: Homebrew) -> Homebrew:
    """Return the changes that hold for a spell's reverse too: its level, its classes and a ban, but not its dice."""
    versions = tuple(Details(level=each.level, classes=each.classes, banned=each.banned) for each in brew.versions)
    return Homebrew(brew.name, versions, level=brew.level, classes=brew.classes, banned=brew.banned)


class _Lazy(Mapping[str, Spell]):
    def __init__(self, find: Callable[[str], Spell | None], keys: Callable[[], list[str]]) -> None:
        self._find, self._keys = find, keys

    def __getitem__(self, key: str) -> Spell:
        if spell := self._find(key):
            return spell
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys())

    def __len__(self) -> int:
        return len(self._keys())


class _Brewer:
    """Works out one class's spells as they are asked for."""

    def __init__(self, base: Catalog, homebrew: Mapping[str, Homebrew], caster_class: str, lowest_level: int) -> None:
        self.base, self.homebrew, self.caster_class, self.lowest_level = base, homebrew, caster_class, lowest_level
        self.whole = False  # Whether every spell has been worked out.
        self.indexed = False  # Whether the shipped spells have, at least.
        self._made: dict[str, Spell] = {}

    def _changed(self, spell: Spell, changes: dict[str, Any], **access: object) -> Spell:
        changes.pop("classes", None)
        if "level" in changes:
            changes["level"] = max(self.lowest_level, changes["level"])
        if changes.get("duration", spell.duration) not in (spell.duration, "special"):
            changes["runs"] = "timed"
        if "aliases" in changes:
            changes["aliases"] = tuple(dict.fromkeys(spell.aliases + changes["aliases"]))
        return structs.replace(spell, **changes, **access)

    def _brewed(self, spell: Spell, brew: Homebrew) -> Spell:
        if brew.classes:
            spell = self._changed(
                spell, brew.given(), listed="" if self.caster_class in brew.classes else brew.classes[0]
            )
        elif brew.level is not None and spell.listed:
            spell = self._changed(spell, brew.given(), listed="", loose=True)
        else:
            spell = self._changed(spell, brew.given())
        if spell.listed and not _version_for(brew, self.caster_class):
            spell = self._as_its_owners_have_it(spell, brew)
        for version in brew.versions:
            if not version.classes:
                spell = self._changed(spell, version.given())
            elif self.caster_class in version.classes:
                access = {} if version.level is None else {"listed": "", "loose": False}
                spell = self._changed(spell, version.given(), **access)
        return spell

    def _as_its_owners_have_it(self, spell: Spell, brew: Homebrew) -> Spell:
        """Give another class's spell that class's dice and facts, as a potion or a scroll of it needs."""
        owners = _OWNERS.get(spell.listed) or (editions.SAME_CLASS.get(text.key(spell.listed), spell.listed),)
        version = next(filter(None, (_version_for(brew, owner) for owner in owners)), None)
        if version is None:
            return spell
        return self._changed(spell, structs.replace(version, level=None, banned=None).given())

    def _said_of(self, listed: Spell) -> Iterator[Homebrew]:
        """Yield what the campaign says of a spell, under any of its names."""
        for key in sorted({listed.key, *map(text.key, listed.aliases)}):
            if (brew := self.homebrew.get(key)) and self.base.by_key.get(key) is listed:
                if brew.versions and are_two_spells(key, listed.key):  # Only a version that names a class is meant.
                    brew = structs.replace(brew, versions=tuple(each for each in brew.versions if each.classes))
                yield brew

    def _listed(self, listed: Spell) -> Spell:
        base = self.base.spells.get(listed.base)
        carried = list(map(_for_reverse, self._said_of(base))) if base else []
        for key in {listed.plain, (base or listed).plain}:  # A ban on Light holds for Light (priest).
            if (plain := self.base.by_key.get(key)) and self._listed(plain).banned:
                carried.append(Homebrew(listed.name, banned=True))
        return reduce(self._brewed, [*carried, *self._said_of(listed)], listed)

    def _unlisted(self, key: str, brew: Homebrew) -> Spell | None:
        offers = [(brew.level, "homebrew"), (brew.unlisted_level, "homebrew")]
        offers += [(version.level, version.classes[0]) for version in brew.versions if version.classes]
        for level, listed in offers:
            if level is not None:
                loose = listed == "homebrew" and not brew.classes
                new = Spell(brew.name, key, max(self.lowest_level, level), "" if loose else listed, loose=loose)
                return self._brewed(new, brew)
        return None

    def spell(self, key: str) -> Spell | None:
        spell = self._made.get(key)
        if spell is None:
            if listed := self.base.spells.get(key):
                spell = self._listed(listed)
            elif key not in self.base.by_key and (brew := self.homebrew.get(key)):
                spell = self._unlisted(key, brew)
            if spell:
                self._made[key] = spell
        return spell

    def called(self, key: str) -> Spell | None:
        """Return the spell with this name, or else with this alias."""
        if listed := self.base.by_key.get(key):
            return self.spell(listed.key)
        return self.spell(key) or self.aliased.get(key)

    @cached_property
    def aliased(self) -> dict[str, Spell]:
        found: dict[str, Spell] = {}
        for key in [key for key, brew in _rows(self.homebrew).items() if brew.aliases or brew.versions]:
            if (brew := self.homebrew.get(key)) and any(brew.all_aliases()):
                listed = self.base.by_key.get(key)
                if spell := self.spell(listed.key if listed else key):
                    found |= dict.fromkeys(map(text.key, spell.aliases), spell)
        return found

    @cached_property
    def keys(self) -> list[str]:
        self.whole = True
        return [
            *self.base.spells,
            *(key for key in sorted(self.homebrew) if key not in self.base.spells and self.spell(key)),
        ]

    def ordered_keys(self) -> list[str]:
        """Return every key by level and name, without working out the spells that have one level for everyone."""
        self.indexed = True
        found = [(spell.level, spell.key) for spell in self.of_classes]
        for key, brew in self.homebrew.items():
            level = brew.unlisted_level if brew.level is None else brew.level
            if level is not None and not (brew.classes or brew.versions or key in self.base.by_key):
                found.append((max(self.lowest_level, level), key))
        return [key for _, key in sorted(found)]

    @cached_property
    def of_classes(self) -> list[Spell]:
        self.indexed = True
        rows = _rows(self.homebrew).items()
        own = [key for key, brew in rows if (brew.classes or brew.versions) and key not in self.base.spells]
        return ordered(filter(None, map(self.spell, [*self.base.spells, *own])))

    @cached_property
    def all_keys(self) -> list[str]:
        return list(dict.fromkeys([*self.base.by_key, *self.keys, *self.aliased]))


class Brewed(Catalog):
    """A list with homebrew. Making one costs nothing, and a lookup costs one spell."""

    def __init__(self, base: Catalog, homebrew: Mapping[str, Homebrew], caster_class: str, lowest_level: int) -> None:
        self.brewer = brewer = _Brewer(base, homebrew, caster_class, lowest_level)
        self.spells = _Lazy(brewer.spell, lambda: brewer.keys)
        self.by_key = _Lazy(brewer.called, lambda: brewer.all_keys)

    @cached_property
    def finder(self) -> Finder:
        return Finder.of_keys(self.brewer.ordered_keys(), self.spells)

    @property
    def of_classes(self) -> list[Spell]:
        return self.brewer.of_classes

    def without_homebrew(self) -> Catalog:
        return self.brewer.base


def _rows(homebrew: Mapping[str, Homebrew]) -> Mapping[str, Homebrew]:
    return homebrew.rows if isinstance(homebrew, ForPlayers) else homebrew


_Shelf = OrderedDict[tuple[int, int, type], Brewed]  # Oldest first.

# A catalog that leaves the first shelf goes to one of the others if it was slow to build, so cheap ones cannot push it
# out. An index of names is small enough to keep for many more campaigns than a whole list of spells is.
_recent: _Shelf = OrderedDict()
_indexed: _Shelf = OrderedDict()
_whole: _Shelf = OrderedDict()


def _retire_oldest() -> None:
    identity, catalog = _recent.popitem(last=False)
    if catalog.brewer.whole or catalog.brewer.indexed:
        shelf, room = (_whole, CACHED_HOMEBREW) if catalog.brewer.whole else (_indexed, CACHED_INDEXES)
        shelf[identity] = catalog
        if len(shelf) > room:
            shelf.popitem(last=False)


def with_homebrew(base: Catalog, homebrew: Mapping[str, Homebrew], caster_class: str, lowest_level: int) -> Catalog:
    """Return a class's list with the homebrew. It is cached by identity, since changed homebrew is a new mapping."""
    if not homebrew:
        return base
    identity = id(base), id(_rows(homebrew)), type(homebrew)
    catalog = _recent.pop(identity, None) or _indexed.pop(identity, None) or _whole.pop(identity, None)
    _recent[identity] = catalog = catalog or Brewed(base, homebrew, caster_class, lowest_level)
    if len(_recent) > CACHED_HOMEBREW:
        _retire_oldest()
    return catalog
