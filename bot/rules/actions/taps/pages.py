"""Laying a long list out as menus: by spell level, in pages of 25. Only the pages that are shown are worked out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from bot.rules.model.spells import Spell
from bot.rules.session import controls
from bot.rules.session.controls import MOST_OPTIONS, Command
from bot.rules.session.session import Session
from bot.rules.views.cards import Menu, Option

SHORT = 3 * MOST_OPTIONS  # Spells. In a list of no more, each is tried before the pages are laid out.
TRIED = 8  # Of a longer list's spells of one level, before that level is left out.


class Group(Struct):
    """Options under a title. A spell among them becomes an option, or is left out, only when its page is shown."""

    title: str
    candidates: Sequence[Option | Spell]
    option: Callable[[Spell], Option | None] | None = None

    def options(self, most: int | None = None) -> Iterator[Option]:
        for each in self.candidates[:most]:
            if found := (self.option and self.option(each)) if isinstance(each, Spell) else each:
                yield found


def ready(title: str, options: Iterable[Option]) -> Group:
    """Return a group of options that are worked out already."""
    return Group(title, list(options))


def by_level(spells: Iterable[Spell], option: Callable[[Spell], Option | None], whose: str = "") -> Iterator[Group]:
    """Return a group for each spell level that has something to offer."""
    spells = sorted(spells, key=attrgetter("level"))
    for level, run in groupby(spells, attrgetter("level")):
        title = f"{whose} level {level}".strip().capitalize() if level else f"{whose} cantrips".strip().capitalize()
        group = Group(title, list(run), option)
        if len(spells) <= SHORT:
            group = ready(title, group.options())
        if any(group.options(TRIED)):
            yield group


def _name(candidate: Option | Spell) -> str:
    return candidate.name if isinstance(candidate, Spell) else candidate.label.partition(" · ")[0]


class _Page(Struct):
    title: str
    groups: list[Group]

    def size(self) -> int:
        return sum(len(group.candidates) for group in self.groups)


def _pages(groups: Iterable[Group]) -> list[_Page]:
    """Join neighbouring groups that fit one menu, and split those that do not."""
    pages, first = list[_Page](), ""
    for group in groups:
        size = len(group.candidates)
        if size > MOST_OPTIONS:
            for start in range(0, size, MOST_OPTIONS):
                some = group.candidates[start : start + MOST_OPTIONS]
                title = f"{group.title}: {_name(some[0])}" + (f" to {_name(some[-1])}" if len(some) > 1 else "")
                pages.append(_Page(title, [Group(title, some, group.option)]))
            first = ""
        elif size and first and pages[-1].size() + size <= MOST_OPTIONS:
            pages[-1] = _Page(f"{first} to {group.title.lower()}", [*pages[-1].groups, group])
        elif size:
            pages.append(_Page(group.title, [group]))
            first = group.title
    return pages


def _contents(session: Session, pages: list[_Page], page: int, turn: Command) -> list[Menu]:
    """Return the menu that turns to another page. If the pages are too many, it lists the nearest, and each end."""
    start = max(0, min(page - MOST_OPTIONS // 2, len(pages) - MOST_OPTIONS))
    places = list(range(len(pages)))[start : start + MOST_OPTIONS]
    places[0], places[-1] = 0, len(pages) - 1
    options = [controls.option(session, pages[place].title, place) for place in places]
    return controls.menu(session, "Show another page", turn, options)


def menus(
    session: Session,
    groups: Iterable[Group],
    *,
    prompt: str,
    pick: Callable[[int], Command],
    turn: Command,
    page: int,
    rows: int,
    several: bool = False,
) -> list[Menu]:
    """Return at most `rows` menus: every page if they fit, or else this one and a menu of the others.

    `pick` gives the command of a page's menu, and `turn` is given the number of the page to show.
    """
    pages = _pages(groups)
    page, fits = min(page, len(pages) - 1), len(pages) <= rows
    shown = range(len(pages)) if fits else [0, page or 1] if rows > 2 else [page]
    found = []
    for place in shown:
        options = [option for group in pages[place].groups for option in group.options()]
        title = prompt if len(pages) == 1 else f"{prompt.split()[0]} · {pages[place].title}"
        found += controls.menu(session, title, pick(place), options, several=several)
    return found if fits else found + _contents(session, pages, page, turn)
