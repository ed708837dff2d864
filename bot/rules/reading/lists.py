"""A list of spells, as it stands on a sheet. Discord turns its line breaks into spaces, so none is relied on."""

import re
from collections.abc import Iterator

from msgspec import Struct, structs

from bot.rules.core import limits, numberwords, text
from bot.rules.core.errors import Refusal
from bot.rules.model import spelling
from bot.rules.model.catalog import Catalog
from bot.rules.reading import names, prose

_RANK = rf"\d(?:st|nd|rd|th)|{'|'.join(prose.ORDINALS[:9])}"
_TITLE = r"spellbook|(?:(?:wizard|mage|cleric|priest|druid|bard|sorcerer) )?spells(?: (?:known|prepared|memori[sz]ed))?"
_ASIDE = r"\([^()]*\)|\[[^\[\]]*\]"
_SLOTS = rf"(?: ?(?:{_ASIDE}))? ?"
_HEADINGS = (
    rf"(?:(?:level|lvl|lv|l)\.? ?\d|(?:{_RANK}|\d)[ -](?:level|lvl)|\d(?:st|nd|rd|th))\b(?: spells)?{_SLOTS}[:-]?",
    rf"(?:{_RANK}|\d|(?<![^,;] )(?:{_TITLE})|cantrips|orisons){_SLOTS}:",
    rf"(?:(?<![^,;] )\d|0|\d(?=-| ?\()|(?<!from )cantrips|orisons){_SLOTS}-(?!\d|f[oet]{{1,3}}\b)",
    r"(?<![^,;] )(?:cantrips|orisons)(?=;)",
)
_BULLET = r"[;|•·◦▪●○■□☐☑✓>]|(?<![^ ,;])(?:[-+*](?= \D)|\d{1,2}[.)](?= ))"
_SIGN = r"(?<![^ ,;:])[-+](?=[^\W\d_]|\d+[x×]? (?!rad|foot|feet)[^\W\d]{3})"
_MARK = re.compile(
    rf"(?<![^ ,;])(?P<heading>{'|'.join(_HEADINGS)})|(?P<aside>{_ASIDE})|(?P<join>[,/])|(?P<sign>{_SIGN})|{_BULLET}",
    re.IGNORECASE,
)
_MARKDOWN = re.compile(r"\*\*+|__+|#+ |(?<![^ ,;])[*_](?=[^\W\d])|(?<=[^ ,;])[*_†](?![\w*])(?! \d)")
_COUNTED_IN = r"(?:charges?|chgs?|ch|doses?|slots?|cop(?:y|ies)|times)\b\.?(?: each)?"
_ASIDE_COUNT = re.compile(
    r"(?:^|[,;] ?)(?:(?:[x×*]|costs?:?) ?(\d{1,9})|(\d{1,9})(?: ?[x×])?)(?=[,;]|$)", re.IGNORECASE
)
_WITH_UNIT = re.compile(
    rf"(?:(?::| -| for| at)(?= ))?(?P<gap> ?)\b(?:(?:costs?|uses?|takes?) )?"
    rf"(?P<count>\d{{1,9}}|{numberwords.SPELT}) ?{_COUNTED_IN}(?P<of> of\b)?",
    re.IGNORECASE,
)
_OF_THE_NAME = re.compile(r"rev(?:\.|ersed?)?|greater|lesser|mass|\d+[ -]?(?:'|ft|foot|feet|rad).*", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?:(\d{1,9}) ?[x×*]? |(\d{1,9})[x×*])?(.*?)(?:(?:^| )(\d{1,9})[x×]?|(?:(?:^| )x ?| ?[×*] ?|x)(\d{1,9}))?", re.I
)
_AFTER_COUNT = re.compile(r"(?<= [x×]\d) (?:and |& )?(?=\w)|(?<=\w\w) (?:and |& )?(?=\d[x×] \w\w)", re.IGNORECASE)
_AND = re.compile(r" (?:and|&) |\. ", re.IGNORECASE)
_IN_WORDS = re.compile(rf"^({numberwords.SPELT}) ", re.IGNORECASE)
_MOST_NAME_WORDS = 7


class Listed(Struct):
    name: str
    count: int | None = None
    level: int | None = None  # Of the heading that it stands under.
    sign: str = ""  # A `+` or `-` that touches the name.


class _Part(Struct):
    words: str
    level: int | None
    joined_by: str = ""  # A comma or slash before it, which may be inside a name.
    sign: str = ""
    count: int | None = None


def read(typed: str, catalog: Catalog, *, new: bool = False, signed: bool = False) -> list[Listed]:
    """Return each name on the list, in order.

    With `new`, unlisted names are expected, and one is never taken apart or trimmed. With `signed`, the caller acts on
    the signs of `+aid, -bless`. Without it, a minus that is no bullet is refused.
    """
    typed = _WITH_UNIT.sub(_as_count, _MARKDOWN.sub("", text.unhinted(typed.replace("\n", ";"), limits.LIST)))
    found: list[Listed] = []
    for part in _rejoined(_parts(typed, catalog, new), catalog, new):
        for words in [part.words] if new else _AFTER_COUNT.split(part.words):
            found += (structs.replace(each, sign=part.sign) for each in _names(words, part.level, catalog, new))
        if found and part.count is not None:
            found[-1].count = _one_count(found[-1].name, found[-1].count, part.count)
    if not found:
        raise Refusal("Name at least one spell, like `fireball, sleep`.")
    for each in found:
        limits.LABEL.check(len(each.name))
    if not signed:
        _need_no_minus(found)
    if _gives_levels(typed, found, catalog):
        return [Listed(each.name, None, each.count, each.sign) for each in found]
    return found


def _as_count(match: re.Match[str]) -> str:
    """Write `2 charges` as `x2`, and `2 doses of` as `2x`."""
    count = numberwords.value(match["count"])
    return f"{match.string[match.start() : match.end('gap')]}{count}x" if match["of"] else f"{match['gap']}x{count}"


def _need_no_minus(found: list[Listed]) -> None:
    """Refuse a name with a minus. If each of several names has one, they are bullets."""
    minus = [each.name for each in found if each.sign == "-"]
    if minus and not 1 < len(minus) == len(found):
        raise Refusal(f"This command cannot take a spell away with `-{minus[0]}`. List only the spells that you mean.")


def _gives_levels(typed: str, found: list[Listed], catalog: Catalog) -> bool:
    """Return whether every number is its spell's level, as in `sleep (1), web (2), fireball (3)`."""
    if len({each.count for each in found}) < 2 or len(re.findall(r"[(\[]\d[)\]]", typed)) != len(found):
        return False
    spells = ((names.sure(each.name, catalog), each.count) for each in found)
    return all(spell.level == count for spell, count in spells if spell)


def _parts(typed: str, catalog: Catalog, new: bool) -> Iterator[_Part]:
    """Yield the words between marks. Brackets hold a count, part of the name, or a remark like `(DC 18)`."""
    part, at = _Part("", None), 0
    for mark in _MARK.finditer(typed):
        part.words += typed[at : mark.start()]
        at, aside = mark.end(), (mark["aside"] or "")[1:-1].strip()
        count = _ASIDE_COUNT.search(aside)
        if count and text.key(part.words):
            part.count = int(count[1] or count[2])
        elif aside and _is_of_the_name(aside, part.words, catalog, new):
            part.words += mark[0]
            continue
        yield part
        part = _Part("", _level(mark["heading"]) if mark["heading"] else part.level, mark["join"] or "")
        part.sign = mark["sign"] or ""
    part.words += typed[at:]
    yield part


def _is_of_the_name(aside: str, before: str, catalog: Catalog, new: bool) -> bool:
    if _OF_THE_NAME.fullmatch(aside) or catalog.get(before + aside) or not text.key(before):
        return bool(text.key(before) or catalog.get(aside))
    return new and not re.search(r"\d", aside)


def _level(heading: str) -> int | None:
    heading = re.sub(_ASIDE, "", heading.lower())
    if rank := re.search(rf"\d|{_RANK}", heading):
        return prose.number(rank[0])
    return 0 if heading.startswith(("cantrips", "orisons")) else None


def _rejoined(parts: Iterator[_Part], catalog: Catalog, new: bool) -> list[_Part]:
    """Join again the parts of a name that holds a comma or a slash."""
    found: list[_Part] = []
    for part in parts:
        touches = part.joined_by == "/" and not part.words.startswith(" ")
        part.words = part.words.strip(" .:-").removeprefix("and ").removeprefix("& ")
        if not text.key(part.words):
            continue
        last = found[-1] if found and part.joined_by and found[-1].count is None else None
        if last and len(last.words) <= limits.LABEL.most and _continues(last.words, part, catalog, new):
            last.words += f"{'/' if part.joined_by == '/' else ' '}{part.words}"
            last.count = part.count
        else:
            if last and not new and len(last.words + part.words) <= 2 * limits.LABEL.most:
                _share_words(last, part, catalog, touches=touches)
            found.append(part)
    return found


def _share_words(first: _Part, second: _Part, catalog: Catalog, *, touches: bool) -> None:
    """Write out both names in `Protection from Good/Evil` or `cure/cause light wounds`.

    A second part that is a spell by itself stays one, unless it `touches` a slash.
    """

    def is_spell(words: list[str]) -> bool:
        name = _uncounted(" ".join(words))[0]
        return bool(name) and _is_whole(name, catalog)

    one, other = first.words.split(), second.words.split()
    if not touches and is_spell(other):
        return
    if touches and not is_spell(one):
        one = next(filter(is_spell, (one + other[at:] for at in range(1, len(other)))), one)
        first.words = " ".join(one)
    if not is_spell(other) or len(other) == 1:
        joined = (one[:at] + other for at in range(len(one) - 1, 0, -1))
        second.words = " ".join(next((words for words in joined if is_spell(words)), other))


def _continues(before: str, part: _Part, catalog: Catalog, new: bool) -> bool:
    before, rest = _uncounted(before)[0], _uncounted(part.words)[0]
    if not rest or _OF_THE_NAME.fullmatch(part.words) or _OF_THE_NAME.fullmatch(rest):
        return True
    is_one = catalog.get(before + rest) or names.is_real(before + rest)
    if part.joined_by == "/":
        return bool(is_one) or (new and not (catalog.get(before) and catalog.get(rest)))
    return bool(is_one) and not catalog.get(rest)


def _uncounted(words: str) -> tuple[str, list[int]]:
    match = _COUNTED.fullmatch(words)
    assert match
    return match[3].strip(" -:"), [int(count) for count in match.group(1, 2, 4, 5) if count]


def _one_count(name: str, *counts: int | None) -> int | None:
    given = [count for count in counts if count is not None]
    if len(given) > 1:
        raise Refusal(f"The number is given twice for {name}. Write it once, like `{name} x2`.")
    if given == [0]:
        raise Refusal(f"Give at least one dose, slot or charge, like `{name} x1`, or leave it out.")
    return given[0] if given else None


def _counted(words: str, level: int | None, catalog: Catalog, new: bool) -> Listed:
    """Split a name from its count. A number may be the name's own, as in `3 monster summoning 2`."""
    name, counts = _uncounted(words if new else _IN_WORDS.sub(lambda n: f"{numberwords.value(n[1])} ", words))
    if not counts or not name or names.sure(words, catalog):
        return Listed(words, None, level)
    whole = f"{name} {counts[-1]}"
    if words.endswith(whole) and (new or _is_numbered(whole, name, catalog)):
        name, counts = whole, counts[:-1]
    return Listed(name, _one_count(name, *counts), level)


def _is_numbered(whole: str, name: str, catalog: Catalog) -> bool:
    """Return whether the number at the end is part of the name, and not a count."""
    if names.sure(whole, catalog) or names.is_real(whole):
        return True
    return not catalog.get(name) and (whole.endswith(" 0") or any(catalog.finder.abbreviated(whole)))


def _names(words: str, level: int | None, catalog: Catalog, new: bool) -> list[Listed]:
    """Split `sleep and web x2` into two names. Unless both are listed, the `and` may be part of one name."""
    if not catalog.get(words) and len(pieces := _AND.split(words)) > 1:
        found = [_counted(piece, level, catalog, new) for piece in pieces]
        if all(names.sure(each.name, catalog) for each in found):
            return found
    whole = _counted(words, level, catalog, new)
    if new or names.sure(whole.name, catalog) or names.is_real(whole.name):
        return [whole]
    run = _run(whole.name.split(), catalog) if whole.name.count(" ") > 1 else []  # Dream Shield may be one spell.
    found = [Listed(name, None, level) for name in run] or [whole]
    found[0 if words[0].isdecimal() else -1].count = whole.count
    return found


def _run(words: list[str], catalog: Catalog) -> list[str]:
    """Return the names in `sleep magic missile web`, if it holds nothing else."""
    found, at = [], 0
    while at < len(words):
        ends = range(min(len(words), at + _MOST_NAME_WORDS), at, -1)
        longest = next((end for end in ends if _is_whole(" ".join(words[at:end]), catalog)), None)
        if longest is None:
            return []
        found.append(" ".join(words[at:longest]))
        at = longest
    return found


def _is_whole(name: str, catalog: Catalog) -> bool:
    return bool(catalog.get(name) or names.is_real(name) or catalog.get(spelling.unowned(name)))
