"""A character's sheet as lines that already know who may see them."""

from bot.rules.model.audience import ALL, DMS, INNER, NOBODY, Line, led, narrowed
from bot.rules.model.sheet import SheetPart
from bot.rules.session import secrecy
from bot.rules.session.session import Session
from bot.rules.systems.character import Character
from bot.rules.views import sheets


class SheetView:
    """What `access.read` gives. Any of its lines can be shown to anyone, or posted."""

    def __init__(self, session: Session, character: Character) -> None:
        self._session, self._character, self._sheet = session, character, character.sheet
        self.id, self.name = self._sheet.id, self._sheet.name

    def _about(self, part: SheetPart, *lines: Line | str) -> list[Line]:
        return secrecy.about(self._session, self._sheet, lines, part)

    def heading(self) -> list[Line]:
        """Return their name and class, with their hit points for those who may see them."""
        sheet, known = self._sheet, ALL if self._sheet.is_met else DMS
        kind = " · NPC" if sheet.npc else f" · {sheets.calling(sheet, systems=False).lower()}"
        with_hp = secrecy.guard(self._session, sheet, "body") if sheet.max_hp else NOBODY
        return [
            led(sheet.name, f"{kind} · {self._character.body.hp}", with_hp, sheet.id),
            led(sheet.name, kind, known & ~with_hp, sheet.id),
        ]

    def health(self) -> list[Line]:
        """Return their hit points, if those are tracked."""
        return self._about("body", str(self._character.body.hp) if self._sheet.max_hp else "")

    def magic(self) -> list[Line]:
        """Return what each of their classes has left."""
        return self._about("magic", *self._character.magic())

    def details(self) -> list[Line]:
        """Return what their systems add to `/status`, and their timer with what it will give."""
        character = self._character
        told = (line for system in character.systems for line in system.status())
        return self._about("magic", *told, sheets.timer(character))

    def doing(self) -> list[Line]:
        """Return their timer in a few words, if one is running."""
        return self._about("magic", sheets.doing(self._sheet))

    def items(self, instead: str = "") -> list[Line]:
        """Return a line for each item, or `instead` if they hold none."""
        return self._about("items", *sheets.items(self._sheet), "" if self._sheet.items else instead)

    def profile(self) -> list[Line]:
        """Return their classes, scores and gear."""
        parts = sheets.particulars(self._character)
        untracked = "" if self._sheet.max_hp else parts["health"]
        return self._about("body", parts["calling"], parts["scores"], parts["gear"], untracked)

    def veil(self) -> list[Line]:
        """Return what their player should know of the parts that a secret cast hides."""
        return narrowed([sheets.veil(self._sheet)], INNER, self.id)

    def withheld(self, words: str, part: SheetPart = "magic") -> list[Line]:
        """Return the words, for those who know of the character and may not see this part."""
        line = secrecy.withheld(self._session, self._sheet, part, words)
        return narrowed([line], ALL if self._sheet.is_met else DMS)
