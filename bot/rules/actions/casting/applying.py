"""`/apply`: a cast's damage or healing, or a save against it. Each target gets an entry of their own, once."""

from msgspec import Struct

from bot.rules.actions.casting import landings, saving, ticks
from bot.rules.actions.casting.landings import Landed
from bot.rules.actions.characters import wounds
from bot.rules.core import text
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.model import effects
from bot.rules.model.audience import ALL, DMS, Line
from bot.rules.model.entries import Entry
from bot.rules.model.sheet import Sheet
from bot.rules.session import answers, finding, history, journal, secrecy
from bot.rules.session.history import Past
from bot.rules.session.session import Session
from bot.rules.views import castpost
from bot.rules.views.cards import Card

MOST_BUTTONS = 20


class Order(Struct, frozen=True):
    """What is to be done with a cast."""

    amount: int | None = None  # In place of what was rolled.
    half: bool = False
    saved: bool = False

    def offered(self, number: int, *sheets: Sheet) -> tuple[str, ...]:
        """Return the order as a choice, for `apply_offered`."""
        manner = "saved" if self.saved else "half" if self.half else ""
        return "apply", str(number), str(self.amount or ""), manner, *(str(sheet.id) for sheet in sheets)

    def typed(self, number: int) -> str:
        """Return the command that a button stands for."""
        options = {f"amount:{self.amount}": self.amount, "half:true": self.half, "saved:true": self.saved}
        return " ".join([f"/apply entry:{number}", *(option for option, is_given in options.items() if is_given)])


def _may(session: Session, landed: Landed, sheet: Sheet, order: Order) -> bool:
    return saving.may_save(session, landed, sheet) if order.saved else landed.may_apply(session, sheet)


def _concerns(session: Session, past: Past, chosen: list[Sheet], order: Order) -> bool:
    if past.entry.ticks:
        return not order.saved and bool(ticks.own(session, past, chosen))
    if (landed := unless_refused(landings.of, session, past)) is None:
        return False
    sheets = chosen or filter(None, map(session.sheet, landed.targets))
    fits = effects.save_negates(landed.cast.plan) if order.saved else landed.rolled is not None
    fits = fits or (bool(order.amount) and bool(landed.cast.plan.effects))
    return fits and any(sheet.id in landed.targets and _may(session, landed, sheet, order) for sheet in sheets)


async def _latest(session: Session, chosen: list[Sheet], order: Order) -> Past:
    """Return the newest entry that concerns the asker. An older one would let a command sent twice apply two."""
    own = [] if session.is_dm else session.played_by(session.who.user)
    async for past in landings.recent(session, chosen[:1] or own):
        if _concerns(session, past, chosen, order):
            return past
    if order.saved:
        raise Refusal("No recent cast has a save for you to record. `entry:` takes a number from `/log`.")
    whose = " Damage is applied by its victim's player, or a DM." if chosen and not session.is_dm else ""
    raise Refusal(f"No recent cast has anything for you to apply.{whose} `entry:` takes a number from `/log`.")


def _need_fitting(landed: Landed, order: Order) -> None:
    """Refuse an order that makes no sense for this spell."""
    plan = landed.cast.plan
    if order.saved:
        saving.need_negated(landed)
    elif order.amount is None and landed.rolled is None:
        raise Refusal(
            f"{plan.spell} has no single roll of damage or healing that I can apply. Give `amount:` to say how much."
        )
    elif not any(effects.changes_hp(label) for label, _ in plan.effects):
        raise Refusal(f"{plan.spell} rolls no damage or healing. To change HP, use `/hp`.")
    elif order.half and landed.heals:
        raise Refusal("Only damage is halved. For less healing, give `amount:`.")


def _need_allowed(session: Session, landed: Landed, sheet: Sheet, amount: int) -> None:
    """Refuse unless the asker may now apply this much to this character."""
    number, cast = landed.entry.number, landed.cast
    if not landed.may_apply(session, sheet):
        if landed.heals and sheet.id not in landed.targets:
            raise Refusal(
                f"#{number} was not cast on {sheet.name}. Only the healer's player or a DM can give it to them."
            )
        if sheet.npc:
            raise Refusal(f"Only a DM can apply that to {sheet.name}. Ask for `/apply entry:{number}`.")
        raise Refusal(f"Only {sheet.name}'s player or a DM can apply that to them. `/recap` reminds them of it.")
    if landed.heals and not session.is_dm:
        most = landed.rolled or sum(effects.figure(cast, each) or 0 for each in cast.plan.effects)
        if amount > most:
            raise Refusal(f"#{number} heals {most} at most. Lower `amount:`.")
    landed.need_unsettled(sheet)
    if landed.heals:
        landed.need_in_time(session, sheet, "apply its healing")
    if (left := landed.share_left(session)) is not None and amount > left:
        fix = "Lower `amount:`." if left else "To share it another way, `/undo` an Apply."
        raise Refusal(f"#{number} shares {landed.rolled} damage among its targets, and {left} is left. {fix}")


def _apply(session: Session, landed: Landed, sheet: Sheet, order: Order) -> None:
    number, cast, amount = landed.entry.number, landed.cast, order.amount or landed.rolled or 0
    _need_allowed(session, landed, sheet, amount)
    if not order.amount and not landed.takes_the_roll(sheet):
        raise Refusal(f"The roll of #{number} is for its first target. For {sheet.name}, give `amount:`.")
    points, knowing = amount // 2 if order.half else amount, castpost.shown(cast).spell
    size = f"Healing of {castpost.amount(points)}" if landed.heals else f"{points} damage"
    source = f"{size}{f', half of {amount}' if order.half else ''}, from {cast.caster}'s {cast.plan.spell} (#{number})"
    blow = wounds.Blow("+" if landed.heals else "-", points, order.half and effects.has_trait(cast.plan, "spares"))
    entry = wounds.entry_for(session, "apply", [sheet], blow, [Line(source, knowing, caster=landed.entry.caster)])
    entry.target, entry.proxy, entry.share = number, False, amount
    secrecy.hide_typed(session, ALL if knowing == ALL else DMS)
    journal.record(session, entry, typed_about=None)
    landed.settled[sheet.id] = entry.number
    landed.taken += amount


def _ask_whom(session: Session, landed: Landed, sheets: list[Sheet], order: Order) -> Card:
    number, spell = landed.entry.number, landed.cast.plan.spell
    choices = {finding.label(sheet, sheets): order.offered(number, sheet) for sheet in sheets[:MOST_BUTTONS]}
    if order.saved or (not landed.heals and landed.share_left(session) is None):
        choices["All of them"] = order.offered(number, *sheets)
    title, asked = (f"Save against {spell}", "Who saved?") if order.saved else (f"Apply {spell}", "Who takes it?")
    return answers.offer(session, title, [f"{asked} You can also name them with `caster:` in `/apply`."], choices)


def _ask_share(session: Session, landed: Landed, sheet: Sheet, order: Order, left: int) -> Card:
    _need_allowed(session, landed, sheet, 1)
    number, step = landed.entry.number, -(-left // MOST_BUTTONS)
    choices = {str(share): Order(share, order.half).offered(number, sheet) for share in range(left, 0, -step)[::-1]}
    lines = [
        f"Its {landed.rolled} damage is shared among its targets, and {left} is left. How much does {sheet.name} take?",
        f"You can also give `amount:` in `/apply entry:{number}`.",
    ]
    return answers.offer(session, f"Apply {landed.cast.plan.spell}", lines, choices)


def _first_choice(session: Session, landed: Landed, sheets: list[Sheet]) -> list[Sheet]:
    """Return the targets whom the roll is for, if the asker may act for one, or else all of them."""
    return [each for each in sheets if landed.takes_the_roll(each) and landed.may_apply(session, each)] or sheets


def _unnamed(session: Session, landed: Landed, order: Order) -> list[Sheet]:
    """Return the targets for whom the asker may carry out the order. Refuse if there are none."""
    number = landed.entry.number
    waiting = landed.unsettled(session) if order.saved else landed.waiting(session, any_amount=True)
    waiting = waiting if order.amount or order.saved else _first_choice(session, landed, waiting)
    if sheets := [each for each in waiting if _may(session, landed, each, order)]:
        return sheets
    if landed.settled and not waiting:
        done = text.listed(f"#{by}" for by in landed.settled.values())
        raise Refusal(f"#{number} is applied already, or saved against, by {done}. `/log` shows the earlier casts.")
    if order.saved:
        raise Refusal(f"No character of yours has a save to record against #{number}. A DM can record anyone's.")
    raise Refusal(
        f"#{number} has nothing left to apply to a character of yours. "
        f"If it hit them anyway, use `/apply entry:{number}`, and put their name in `caster:`."
    )


def _carry_out(session: Session, past: Past, chosen: list[Sheet], order: Order) -> Card | None:
    """Apply the entry to these characters, or to the asker's own. Return a question if that needs an answer first."""
    if past.entry.ticks and not order.saved and ticks.own(session, past, []):
        return ticks.apply(session, past, chosen, order.amount, half=order.half)
    landed = landings.of(session, past)
    _need_fitting(landed, order)
    sheets = chosen or _unnamed(session, landed, order)
    left = None if order.saved or order.amount else landed.share_left(session)
    if len(sheets) > 1 and (left is not None or not (chosen or (landed.heals and landed.cast.plan.many))):
        return _ask_whom(session, landed, sheets, order)
    if left is not None:
        return _ask_share(session, landed, sheets[0], order, left)
    if order.saved:
        saving.save(session, past, landed, sheets)
    else:
        for sheet in [each for each in sheets if each.max_hp] or sheets:
            _apply(session, landed, sheet, order)
    return None


async def apply(
    session: Session,
    entry: int | None,
    caster: str | None,
    half: bool = False,
    amount: int | None = None,
    saved: bool = False,
) -> Card | None:
    """Answer `/apply`. With no `entry`, it takes the latest cast or round that concerns the asker."""
    if saved and (half or amount):
        raise Refusal("`saved:true` means that the spell does nothing to them. Leave out `half:` and `amount:`.")
    chosen, order = finding.listed(session, caster) if caster else [], Order(amount, half, saved)
    past = await (landings.named(session, entry) if entry else _latest(session, chosen, order))
    return _carry_out(session, past, chosen, order)


def _pressed_for(session: Session, caster: int) -> list[Sheet]:
    """Return the character whom a button is for, or none for 0. Refuse one whom the presser does not know of."""
    if caster and (sheet := finding.seen(session, caster)):
        return [sheet]
    if caster:
        raise Refusal("That character is gone. Use `/apply` instead.")
    return []


async def apply_by_button(session: Session, entry: int, manner: int) -> Card | None:
    """Do what a button on a post says, for the presser's own characters."""
    return await apply_to(session, entry, manner, 0)


async def apply_to(session: Session, entry: int, manner: int, caster: int) -> Card | None:
    """Do what one of `castpost.manners` says, for this character or with 0 for the presser's own."""
    past, amount = await landings.named(session, entry), None
    if manner == castpost.ON_A_SAVE:
        cast = landings.of(session, past).cast
        amount = effects.figure(cast, effects.roles(cast.plan.effects).on_a_save)
    order = Order(amount, manner == castpost.HALF, manner == castpost.SAVED)
    session.typed = order.typed(entry)
    return _carry_out(session, past, _pressed_for(session, caster), order)


async def apply_offered(session: Session, entry: str, amount: str, manner: str, *casters: str) -> Card | None:
    """Carry out the choice that answered a question of `/apply`."""
    past = await landings.named(session, int(entry))
    order = Order(int(amount or 0) or None, manner == "half", manner == "saved")
    sheets = [sheet for sheet in map(session.sheet, map(int, casters)) if sheet and not sheet.retired]
    settled = landings.of(session, past).settled
    if not (sheets := [sheet for sheet in sheets if sheet.id not in settled]):
        raise Refusal(f"#{entry} is applied to them already. `/log` shows when.")
    session.typed = order.typed(int(entry))
    return _carry_out(session, past, sheets, order)


async def is_open(session: Session, entry: int, manner: int) -> bool:
    """Return whether a button on a post still has anything to do."""
    return await is_open_for(session, entry, manner, 0)


async def is_open_for(session: Session, entry: int, manner: int, caster: int) -> bool:
    """Return whether a button still has anything to do, for this character or with 0 for any."""
    past = await landings.named(session, entry)
    if past.entry.ticks:
        return bool(ticks.waiting(session, past, _pressed_for(session, caster))) if caster else ticks.is_open(past)
    landed = landings.of(session, past)
    landed.targets = landed.targets if caster else landed.cast.targets  # A post's buttons are everyone's.
    sheets = landed.unsettled(session) if manner == castpost.SAVED else landed.waiting(session)
    return any(caster in (0, sheet.id) for sheet in sheets)


async def need_repeatable(session: Session, applied: Entry) -> None:
    """Refuse to bring back an Apply or a save that could not be made now."""
    past = await history.fetch(session, applied.target)
    if any(each.number > applied.number for each in past.in_force("amend")) or past.logged.undone:
        raise Refusal(f"#{applied.target} has been amended or undone since #{applied.number}. Use `/apply` again.")
    sheet = finding.offered(session, str(applied.saved or applied.caster))
    if applied.source:
        if ticks.is_applied(past, applied.source, sheet.id):
            raise Refusal(f"That damage of #{applied.target} has been applied again since. `/log` shows when.")
    elif applied.saved:
        saving.need_allowed(session, landings.of(session, past), sheet)
    else:
        _need_allowed(session, landings.of(session, past), sheet, applied.share)
