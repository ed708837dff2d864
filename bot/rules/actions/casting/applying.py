"""Applying a cast's damage or healing to its targets: an entry of its own, once for each."""

from collections.abc import AsyncIterator
from contextlib import suppress

from msgspec import Struct

from bot.rules.actions.characters import wounds
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, Line, led
from bot.rules.model.entries import Cast, Entry, read_entry
from bot.rules.model.plan import HEALING, PLAIN_DAMAGE
from bot.rules.model.sheet import Sheet
from bot.rules.session import answers, finding, history, journal, secrecy
from bot.rules.session.session import Session
from bot.rules.views import castpost
from bot.rules.views.cards import Card

LOOK_BACK = 40  # Entries by or about a character, for a cast that is not named.
MOST_BUTTONS = 20


class Landed(Struct):
    """A cast as it now stands, and whom it has been applied to."""

    entry: Entry
    cast: Cast
    targets: list[int]
    applied: dict[int, int]  # The entry that did it, by character.

    @property
    def heals(self) -> bool:
        labels = [label.lower() for label, _ in self.cast.plan.effects]
        return bool(labels) and all(HEALING.lower() in label for label in labels)

    def is_used_up(self) -> bool:
        return self.heals and not self.cast.plan.many and bool(self.applied)

    def waiting(self, session: Session) -> list[Sheet]:
        sheets = (session.sheet(each) for each in self.targets if each not in self.applied)
        return [] if self.is_used_up() else [sheet for sheet in sheets if sheet and not sheet.retired]


def _can_see(session: Session, entry: Entry, cast: Cast) -> bool:
    return bool(castpost.shown(cast).spell & session.viewer.role(entry.caster))


def _targets(session: Session, entry: Entry, cast: Cast) -> list[int]:
    """A DM also gets the NPCs whom the caster named before meeting them. A player loses those renamed since."""
    if not session.viewer.dm:
        return [sheet.id for sheet in map(session.sheet, cast.targets) if sheet and sheet.is_known_in(entry.number)]
    named = map(session.sheet, finding.targeted(session, entry.caster, cast.target))
    return list(dict.fromkeys([*cast.targets, *(sheet.id for sheet in named if sheet and sheet.npc)]))


def _landed(session: Session, past: history.Past) -> Landed:
    entry, cast = past.entry, past.cast
    if not cast or not _can_see(session, entry, cast):
        raise Refusal(
            f"#{entry.number} is not a cast that you can apply. `/log` shows the numbers, and `/hp` changes HP."
        )
    if past.logged.undone or not castpost.meaning(cast).works:
        why = "was undone" if past.logged.undone else "did not work"
        raise Refusal(f"#{entry.number} {why}. To change HP, use `/hp`.")
    applied = {each.caster: each.number for each in past.in_force("apply")}
    return Landed(entry, cast, _targets(session, entry, cast), applied)


async def _named(session: Session, number: int) -> Landed:
    past = await history.fetch(session, number)
    is_seen = past.cast and _can_see(session, past.entry, past.cast)  # Or the refusal would name what it amends.
    return _landed(session, await history.original(session, past) if is_seen else past)


async def _recent(session: Session, sheets: list[Sheet], on: int = 0) -> AsyncIterator[Landed]:
    """The casts with dice to apply that are by or on these characters, or with none anybody, newest first.

    With `on`, only those that name that character.
    """
    numbers = set()
    for whose in [sheet.id for sheet in sheets] + ([0] if session.is_dm or not sheets else []):
        page = await session.history.page(session.draft.next_number, LOOK_BACK, whose, session.viewer.role(whose))
        for entry in (read_entry(logged.body) for logged in page if not logged.undone):
            if (
                (cast := entry.cast)
                and cast.plan.effects
                and (on in cast.targets if on else cast.targets or cast.target)
            ):
                numbers.add(entry.target or entry.number)
    for past in reversed((await history.several(session, numbers)).values()):
        with suppress(Refusal):
            yield _landed(session, past)


def _may_apply(session: Session, landed: Landed, sheet: Sheet) -> bool:
    """A healer need not wait for the patient. Anyone may take damage, but only a cure that was meant for them."""
    healer = session.sheet(landed.entry.caster) if landed.heals else None
    takes_it = session.who.user == sheet.owner and (not landed.heals or sheet.id in landed.targets)
    return session.is_dm or takes_it or (healer is not None and session.who.user == healer.owner)


async def _latest(session: Session, target: Sheet | None, amount: int | None) -> Landed:
    """Never an older one, or a command that is sent twice would apply two."""
    own = [] if session.is_dm else session.played_by(session.who.user)
    async for landed in _recent(session, [target] if target else own):
        sheets = [target] if target else filter(None, map(session.sheet, landed.targets))
        concerns = any(sheet.id in landed.targets and _may_apply(session, landed, sheet) for sheet in sheets)
        if concerns and (amount or castpost.landing(landed.cast)):
            return landed
    whose = " Damage is applied by its victim's player, or a DM." if target and not session.is_dm else ""
    raise Refusal(f"No recent cast has anything for you to apply.{whose} `entry:` takes a number from `/log`.")


def _amount(landed: Landed, typed: int | None) -> int:
    cast, rolled = landed.cast, castpost.landing(landed.cast)
    if typed is None:
        if rolled is None:
            raise Refusal(f"{cast.plan.spell} has no one plain roll of damage or healing. Give `amount:`.")
        return max(0, rolled.total)
    labels = [label.lower() for label, _ in cast.plan.effects]
    if not any(label in PLAIN_DAMAGE or "damage" in label or HEALING.lower() in label for label in labels):
        raise Refusal(f"{cast.plan.spell} rolls no damage or healing. To change HP, use `/hp`.")
    return typed


def _apply(session: Session, landed: Landed, sheet: Sheet, amount: int, *, half: bool) -> None:
    number, cast = landed.entry.number, landed.cast
    if not _may_apply(session, landed, sheet):
        if landed.heals and sheet.id not in landed.targets:
            raise Refusal(f"#{number} was not cast on {sheet.name}. Its caster's player or a DM can give it to them.")
        if sheet.npc:
            raise Refusal(f"Only a DM can apply that to {sheet.name}. Ask for `/apply entry:{number}`.")
        raise Refusal(f"Only {sheet.name}'s player or a DM can apply that to them. `/recap` reminds them of it.")
    most = sum(each.total for each in cast.rolls if (each.label, each.dice) in cast.plan.effects)
    if landed.heals and amount > max(0, most) and not session.is_dm:
        raise Refusal(f"#{number} heals {most} at most. Lower `amount:`.")
    if sheet.id in landed.applied or landed.is_used_up():
        by = landed.applied.get(sheet.id) or next(iter(landed.applied.values()))
        raise Refusal(f"#{number} is applied already, by #{by}. `/undo entry:{by}` takes that back.")
    points = amount // 2 if half else amount
    change, knowing = points if landed.heals else -points, castpost.shown(cast).spell
    size = (
        f"Healing of {'all hit points' if points == limits.POINTS.most else points}"
        if landed.heals
        else f"{points} damage"
    )
    source = f"{size}{f', half of {amount}' if half else ''}, from {cast.caster}'s {cast.plan.spell} (#{number})"
    why = [Line(source, knowing, caster=landed.entry.caster)]
    entry = wounds.entry_for(session, "apply", [sheet], lambda hp: hp + change, why)
    entry.target, entry.proxy = number, False
    secrecy.hide_typed(session, ALL if knowing == ALL else DMS)
    journal.record(session, entry, typed_about=None)
    landed.applied[sheet.id] = entry.number


def _choose(session: Session, landed: Landed, sheets: list[Sheet], amount: int, half: bool) -> Card:
    def choice(*chosen: Sheet) -> tuple[str, ...]:
        return "apply", str(landed.entry.number), str(amount), "half" if half else "", *(str(s.id) for s in chosen)

    choices = {finding.label(sheet, sheets): choice(sheet) for sheet in sheets[:MOST_BUTTONS]}
    if not landed.heals or landed.cast.plan.many:
        choices["All of them"] = choice(*sheets)
    line = f"Whom does #{landed.entry.number} go to? `/apply` with `caster:` names one."
    return answers.offer(session, f"Apply {landed.cast.plan.spell}", [line], choices)


async def apply(
    session: Session, entry: int | None, caster: str | None, half: bool = False, amount: int | None = None
) -> Card | None:
    target = finding.find(session, caster) if caster else None
    landed = await (_named(session, entry) if entry else _latest(session, target, amount))
    number, points = landed.entry.number, _amount(landed, amount)
    if half and landed.heals:
        raise Refusal("Only damage is halved. For less healing, give `amount:`.")
    sheets = [target] if target else [each for each in landed.waiting(session) if _may_apply(session, landed, each)]
    if not sheets:
        if landed.applied and not landed.waiting(session):
            done = text.listed(f"#{by}" for by in landed.applied.values())
            raise Refusal(f"#{number} is applied already, by {done}. For an earlier cast, give `entry:`.")
        raise Refusal(
            f"Nothing of #{number} waits for a character of yours. "
            f"To take it anyway, use `/apply entry:{number} caster:`."
        )
    if len(sheets) > 1 and not (landed.heals and landed.cast.plan.many):
        return _choose(session, landed, sheets, points, half)
    for sheet in [each for each in sheets if each.max_hp] or sheets:
        _apply(session, landed, sheet, points, half=half)
    return None


async def apply_by_button(session: Session, entry: int, half: int) -> Card | None:
    session.typed = f"/apply entry:{entry}" + (" half:true" if half else "")
    return await apply(session, entry, None, bool(half))


async def apply_offered(session: Session, entry: str, amount: str, half: str, *casters: str) -> None:
    session.typed = f"/apply entry:{entry}"
    landed = await _named(session, int(entry))
    sheets = [sheet for sheet in landed.waiting(session) if str(sheet.id) in casters]
    if not sheets:
        raise Refusal(f"#{entry} is applied to them already. `/log` shows when.")
    for sheet in [each for each in sheets if each.max_hp] or sheets:
        _apply(session, landed, sheet, int(amount), half=bool(half))


async def is_open(session: Session, entry: int) -> bool:
    landed = await _named(session, entry)
    landed.targets = landed.cast.targets  # The buttons are everyone's, whoever pressed one.
    return bool(landed.waiting(session))


async def waiting_for(session: Session, sheet: Sheet) -> list[Line]:
    """The damage and healing on this character that has not been applied."""
    lines = []
    async for landed in _recent(session, [sheet], 0 if sheet.npc else sheet.id):
        rolled, cast, number = castpost.landing(landed.cast), landed.cast, landed.entry.number
        if rolled and sheet.max_hp and any(each.id == sheet.id for each in landed.waiting(session)):
            what = f"{cast.caster}'s {cast.plan.spell} on {sheet.name}, {rolled.label.lower()} {castpost.total(rolled)}"
            lines.append(led(f"#{number}", f" {what}: `/apply entry:{number}`"))
    return lines
