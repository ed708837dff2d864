"""The spells that one casting knows, and those that it could."""

from collections.abc import Callable, Container, Iterable

from bot.rules.core import limits
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Lacking, Refusal
from bot.rules.model.catalog import Catalog, ordered
from bot.rules.model.report import Report
from bot.rules.model.sheet import Casting
from bot.rules.model.spells import Spell
from bot.rules.reading import names
from bot.rules.resources.body import Body

SHORT = 200  # Spells.
MOST_PROBLEMS = 10


def find_all(typed: Iterable[str], find: Callable[[str], Spell]) -> dict[str, Spell]:
    """Return the spell for each typed name, or refuse with what is wrong with all of the bad names at once."""
    found, problems = {}, list[str]()
    for name in dict.fromkeys(typed):
        if len(problems) == MOST_PROBLEMS:
            problems.append("The rest of the list was not checked.")
            break
        try:
            found[name] = find(name)
        except Refusal as refusal:
            problems.append(str(refusal))
    if problems:
        raise Refusal("\n".join(dict.fromkeys(problems)))
    return found


def need_allowed(spell: Spell) -> Spell:
    """Return the spell, or refuse it if the campaign bans it."""
    if spell.banned:
        raise Refusal(f"{spell.name} is banned in this campaign. A DM can lift that with `/dm spell banned:false`.")
    return spell


def on_own_list(spell: Spell) -> bool:
    """Return whether the spell is on the class's own list, as one that a priest has without adding it."""
    return not spell.listed and not spell.loose


class Spellbook:
    def __init__(
        self, body: Body, casting: Casting, catalog: Catalog, by_right: Callable[[Spell], bool] | None = None
    ) -> None:
        """View a casting's spells. `by_right` picks those that are known without being added, as a priest's are."""
        self.body, self.casting, self.catalog, self.by_right = body, casting, catalog, by_right
        self.owner = body.sheet.name

    def knows(self, spell: Spell) -> bool:
        """Return whether the caster has the spell. Knowing a spell gives its reverse."""
        if self.casting.closed and self.is_closed(spell):
            return False
        known = self.casting.known
        return spell.key in known or spell.base in known or (self.by_right is not None and self.by_right(spell))

    def surely_known(self) -> Container[str]:
        """Return keys for which `knows` need not be asked, which saves time over a list of thousands."""
        return () if self.casting.closed or self.casting.failed else self.casting.known

    def is_closed(self, spell: Spell) -> bool:
        """Return whether a priest is denied the spell. Closing a spell closes its reverse too."""
        closed = self.casting.closed
        return self.can_close() and (spell.key in closed or spell.base in closed)

    def can_close(self) -> bool:
        """Return whether the caster's class gives them spells, so that forgetting one must close it."""
        return self.by_right is not None

    def close(self, spell: Spell) -> None:
        """Deny the caster a spell that their class gives them."""
        self.casting.closed[spell.key] = spell.name
        limits.KNOWN.check(len(self.casting.closed))

    def reopen(self, spell: Spell) -> bool:
        """Open a spell and its reverse again, and return whether either was closed."""
        closed = self.casting.closed
        keys = closed.keys() & {spell.key, spell.base, spell.reverse}
        for key in keys:
            del closed[key]
        return bool(keys)

    def filed_as(self, spell: Spell) -> str:
        """Return the key under which the book holds the spell, which for a reverse is its base spell's."""
        return spell.base if spell.base in self.casting.known else spell.key

    def is_short(self) -> bool:
        """Return whether going through the known spells is quicker than going through the whole list."""
        return self.by_right is None and len(self.casting.known) <= SHORT

    def repertoire(self) -> list[Spell]:
        """Return every spell that the caster knows, reverses included, in the list's order."""
        if len(self.casting.known) > SHORT:
            sure = self.surely_known()
            return [spell for spell in self.catalog.ordered if spell.key in sure or self.knows(spell)]
        find = self.catalog.spells.get
        own = list(filter(None, map(find, self.casting.known)))
        keys = {spell.key for spell in own} | {spell.reverse for spell in own}
        by_right = [spell for spell in self.catalog.of_classes if spell.key not in keys] if self.by_right else []
        return ordered(filter(self.knows, [*by_right, *filter(None, map(find, keys))]))

    def entries(self) -> list[Spell]:
        """Return the known spells as a book lists them, where a spell and its reverse are one."""
        return [spell for spell in self.repertoire() if not spell.base or spell.key in self.casting.known]

    def find(self, typed: str) -> Spell:
        """Return the listed spell that a typed name means, or refuse."""
        return names.find(typed, self.catalog, self.knows)

    def find_known(self, typed: str) -> Spell:
        return self.need_known(self.find(typed))

    def need_known(self, spell: Spell) -> Spell:
        if not self.knows(need_allowed(spell)):
            if self.is_closed(spell):
                raise Refusal(f"{spell.name} is closed to {self.owner}. `/spells add` opens it again.")
            self.need_learnable(spell)
            raise Lacking(
                f"{self.owner} does not know {spell.name}.",
                "Use `/spells learn` or `/spells add`, or add `free` to cast it from a scroll.",
            )
        return spell

    def need_learnable(self, spell: Spell) -> None:
        """Refuse a spell that this caster could never take up."""
        if need_allowed(spell).listed:
            article = "an" if spell.listed[0] in "aeiou" else "a"
            raise Refusal(
                f"{spell.name} is {article} {spell.listed} spell, which {self.owner} "
                f"cannot learn. Cast it from a scroll with `free`, or ask a DM to put it on their list with "
                f"`/dm spell name:{spell.name} level:`."
            )

    def main_form(self, spell: Spell) -> Spell:
        """Return the spell that this one reverses, or else the spell itself."""
        return self.catalog.by_key.get(spell.base, spell)

    def grant(self, spell: Spell, *, by_dm: bool) -> None:
        """Add a spell with no roll, or refuse one that they cannot learn."""
        spell = self.main_form(spell)
        if by_dm:
            self.casting.failed.pop(spell.key, None)
        self.need_learnable(spell)
        self.casting.known[spell.key] = spell.name
        limits.KNOWN.check(len(self.casting.known))

    def drawback(self, spell: Spell) -> str:
        """Return what will hinder or prevent the casting of a spell that has just been granted, if anything."""
        return ""

    def tidy(self) -> list[str]:
        """Put the book in order after several spells were granted at once, and return what their owner should know."""
        return []

    def learn(self, spell: Spell, dice: Dice) -> Report:
        self.grant(spell, by_dm=False)
        return Report(f"learns {spell.name}", [f"{self.casting.system.title()} needs no roll to learn a spell."])

    def forget(self, key: str) -> None:
        del self.casting.known[key]

    def mark(self, spell: Spell) -> str:
        """Return what to say beside a spell in the caster's list."""
        return ""
