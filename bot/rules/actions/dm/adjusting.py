"""`/dm adjust`."""

import re
from collections.abc import Iterable

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.gauge import Gauge
from bot.rules.model.sheet import SCORES, Sheet
from bot.rules.reading import hiding
from bot.rules.resources.ledger import Ledger
from bot.rules.resources.pool import Pool
from bot.rules.session import access, finding, journal
from bot.rules.session.session import Session
from bot.rules.systems.character import Character

_SYNONYMS = {"max": "maximum", "sp": "point", "mana": "point", "pool": "point", "gp": "gold", "bound": "binding"}


def _words(name: str) -> set[str]:
    words = (_SYNONYMS.get(word, word.removesuffix("s")) for word in re.findall(r"[^\W\d_]+|\d+", name.lower()))
    return set(words) - {"a", "the", "of", "level", "st", "nd", "rd", "th"}


def _titled(what: str) -> str:
    return what.upper() if what in ("hp", *SCORES) else what[0].upper() + what[1:]


def to_adjust(session: Session, caster: str | None) -> Sheet:
    """Return the character to adjust. In a party of one, they need not be named."""
    party = session.party()
    return access.control(session, party[0] if not caster and len(party) == 1 else finding.find(session, caster))


def _state(character: Character, ledger: Ledger, address: str) -> str:
    """Return how the resource stands. A pool or a purse is shown in the whole summary, with what follows from it."""
    gauge = ledger.gauge(address)
    return character.summary() if gauge.style in ("bar", "amount") else str(gauge)


def _particulars(character: Character, ledger: Ledger, address: str) -> list[object]:
    """Return all that an adjustment could be seen to change."""
    return [ledger.gauge(address), character.summary(), *(list(system.status()) for system in character.systems)]


def _advice(choices: Iterable[str], what: str, change: int) -> str:
    wanted = _words(what) - {"point"} | {"maximum"}
    maximum = next((choice for choice in choices if _words(choice) == wanted and choice != what), None)
    return f" To go higher, use `what:{maximum}`." if maximum and change > 0 else " Check the sign of `by:`."


def _read_change(by: str, what: str, gauge: Gauge) -> int:
    """Return the signed change. Refuse a unit after it that is not what is being adjusted."""
    is_money = gauge.style == "amount"
    sign, size, unit = text.measured(by, "`+2` or `-3`", limits.GOLD if is_money else limits.POINTS)
    if sign == "=" or not size:
        raise Refusal("Give the change, like `by:+2` or `by:-3`.")
    plain = text.GOLD_UNITS if is_money else text.POINT_UNITS
    if unit and unit not in plain and _words(unit).isdisjoint(_words(f"{what} {gauge.label}")):
        raise Refusal(
            f"That would change `{what}`, which is not counted in “{unit}”. "
            "Give a plain number, like `by:+2`, and name what to change with `what:`."
        )
    return -size if sign == "-" else size


def adjust(session: Session, by: str, what: str | None, caster: str | None, reason: str | None) -> None:
    """Change one of a character's resources by a DM's word. Refuse a change that would do nothing."""
    access.need_dm(session)
    character = access.take_up(session, to_adjust(session, caster))
    choices, typed = character.ledgers(), _words(text.unhinted(what or "points"))
    found = [choice for choice, (_, address) in choices.items() if typed in (_words(choice), _words(address))]
    found = found or [choice for choice in choices if typed and typed <= _words(choice)]
    if what is None:
        found = [choice for choice in found if choices[choice][1] == Pool.key]
    if len(found) != 1:
        raise Refusal(f"Give `what:` as one of {text.some(list(map(text.code, found or [*choices])))}.")
    ledger, address = choices[found[0]]
    change, before = _read_change(by, found[0], ledger.gauge(address)), _state(character, ledger, address)
    if address == character.body.hp.key and character.body.hp.is_dead:
        raise Refusal(f"{character.sheet.name} is dead. To bring them back, set their hit points: `/hp change:=1`.")
    why = hiding.need_open(text.clean(reason or ""), "Leave out `reason:`.")
    particulars = _particulars(character, ledger, address)
    ledger.change(address, change)
    character.normalize()
    if _particulars(character, ledger, address) == particulars:
        raise Refusal(f"That changes nothing: {character.sheet.name} has {before}.{_advice(choices, found[0], change)}")
    lines = [
        f"{_titled(found[0])} {change:+,}" + (f": {why}" if why else ""),
        f"Was {before}",
        f"Now {_state(character, ledger, address)}",
    ]
    journal.log(session, "dm", f"The DM adjusts {character.sheet.name}", lines, character.sheet)
