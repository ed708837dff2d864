"""Laying a long list out as menus: by spell level, in pages of 25. Only the pages that are shown are worked out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from bot.rules.model.spells import Spell
from bot.rules.session import controls
from bot.rules.session.controls import MOST_OPTIONS, Command
from bot.rules.session.session import Session
from bot.rules.views.cards import Menu, Option

Candidate = Callable[[], Option | None]  # None, for one that turns out not to be possible now.

SHORT = 3 * MOST_OPTIONS  # Spells. In a list of no more, each is tried before the pages are laid out.
TRIED = 8  # Of a longer list's spells of one level, before that level is left out.


class Group(Struct):
    title: str
    candidates: Sequence[Candidate]
    names: Sequence[str]  # Of each candidate, to say where a page begins and ends.


def _same(option: Option) -> Option:
    return option


def ready(title: str, options: Iterable[Option]) -> Group:
    """Return a group of options that are worked out already."""
    options = list(options)
    return Group(
        title, [partial(_same, option) for option in options], [each.label.partition(" · ")[0] for each in options]
    )


def by_level(spells: Iterable[Spell], option: Callable[[Spell], Option | None], whose: str = "") -> Iterator[Group]:
    """Return a group for each spell level that has something to offer."""
    spells = sorted(spells, key=attrgetter("level"))
    for level, run in groupby(spells, attrgetter("level")):
        alike = list(run)
        title = f"{whose} level {level}".strip().capitalize() if level else f"{whose} cantrips".strip().capitalize()
        group = Group(title, [partial(option, spell) for spell in alike], [spell.name for spell in alike])
        if len(spells) <= SHORT:
            group = ready(title, filter(None, (candidate() for candidate in group.candidates)))
        if any(candidate() for candidate in group.candidates[:TRIED]):
            yield group


def _pages(groups: Iterable[Group]) -> list[Group]:
    """Join neighbouring groups that fit one menu, and split those that do not."""
    pages, first = list[Group](), ""
    for group in groups:
        size = len(group.candidates)
        if size > MOST_OPTIONS:
            for start in range(0, size, MOST_OPTIONS):
                names = group.names[start : start + MOST_OPTIONS]
                title = f"{group.title}: {names[0]}" + (f" to {names[-1]}" if len(names) > 1 else "")
                pages.append(Group(title, group.candidates[start : start + MOST_OPTIONS], names))
            first = ""
        elif size and first and len(pages[-1].candidates) + size <= MOST_OPTIONS:
            pages[-1] = Group(f"{first} to {group.title.lower()}", [*pages[-1].candidates, *group.candidates], ())
        elif size:
            pages.append(group)
            first = group.title
    return pages


def _contents(session: Session, pages: list[Group], page: int, turn: Command) -> list[Menu]:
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
        options = list(filter(None, (candidate() for candidate in pages[place].candidates)))
        title = prompt if len(pages) == 1 else f"{prompt.split()[0]} · {pages[place].title}"
        found += controls.menu(session, title, pick(place), options, several=several)
    return found if fits else found + _contents(session, pages, page, turn)
