"""The DM's word on a past cast. The dice are kept, and the outcome is worked out again."""

from bot.rules.actions.casting import addressing, casting, planning
from bot.rules.actions.dm import cases, modifiercommands, rulings
from bot.rules.actions.dm.cases import Case
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import effects
from bot.rules.model.audience import ALL, DMS
from bot.rules.model.house import Ruling, ruling_key
from bot.rules.model.plan import STRENGTHS, Mod, Strength
from bot.rules.model.rows import CASTERS, MODIFIERS, QUESTIONS, Question
from bot.rules.reading import hiding
from bot.rules.session import (
    access,
    consequences,
    finding,
    history,
    inbox,
    journal,
    modifiers,
    running,
)
from bot.rules.session.session import Session
from bot.rules.systems import timers
from bot.rules.views import castpost


def _labelled(mods: list[Mod], label: str) -> Mod | None:
    """Return the modifier with this label, or else the one that these words of the player's asked for."""
    key = text.key(label)
    found = [mod for mod in mods if key == text.key(mod.label)]
    found += [mod for mod in mods if mod.say and key in rulings.wordings(mod.say.words)]
    return found[0] if found else None


def _close(session: Session, questions: list[tuple[str, Question]], entry: int) -> None:
    """Take those of the questions that are about this entry out of the inbox."""
    for key, question in questions:
        if question.entry == entry:
            session.draft.drop(QUESTIONS, key)


async def _rule(session: Session, first: int, ruling: Ruling) -> None:
    """Remember a ruling, and apply it to this cast and to the others that are waiting for it.

    Two posts in a row would show that their casts are of one spell, so a secret cast is ruled on alone.
    """
    key = ruling_key(ruling.spell, ruling.words)
    waiting = [(k, q) for k, q in inbox.open_questions(session) if q.say and ruling_key(q.spell, q.say.words) == key]
    found = {}
    for number in dict.fromkeys([first, *(question.entry for _, question in waiting)]):
        past = await history.fetch(session, number)
        if past.entry.imported:
            _close(session, waiting, number)
        else:
            found[number] = cases.of(past)
    secret = {number for number, case in found.items() if castpost.shown(case.cast).spell != ALL}
    found = {number: case for number, case in found.items() if number == first or secret.isdisjoint((first, number))}
    ruled = await history.fetch(session, first)
    remark = f"Ruling, remembered: {rulings.describe(session, rulings.remember(session, ruling, ruled))}"
    for number, case in found.items():
        _close(session, waiting, number)  # Each amendment closes its own, so that undoing it opens that one again.
        for mod in case.mods():
            if mod.say and text.key(mod.say.words) == text.key(ruling.words):
                mod.value, mod.say.ruled = max(mod.say.low, min(mod.say.high, ruling.value)), True
        casting.score(session, case.cast)
        await cases.record(session, case, remark)
    if not found:
        journal.log(session, "dm", "Ruling", [remark], to=DMS)


async def rule_by_button(session: Session, asker: int, place: int, value: int) -> None:
    """Answer a question in the inbox with this value."""
    question = inbox.take(session, asker, place)
    if question.say is None or not question.say.low <= value <= question.say.high:
        raise Refusal("That button is out of date. Use `/dm inbox` again.")
    await _rule(session, question.entry, Ruling(question.spell, question.say.words, value))


async def _modify(session: Session, case: Case, value: int, label: str, level: int | None) -> None:
    """Set or add a modifier. If the label names something that a DM rules on, this is a ruling."""
    mods = case.mods()
    mod = _labelled(mods, label)
    if mod and mod.say:
        if not mod.say.low <= value <= mod.say.high:
            raise Refusal(
                f"A ruling on “{mod.say.words}” runs from {mod.say.low:+} to {mod.say.high:+}. For more, add a "
                "modifier under another label."
            )
        await _rule(session, case.entry.number, Ruling(case.cast.plan.subject(), mod.say.words, value, level or 0))
        return
    if level:
        raise Refusal("`level:` goes with a ruling on a variation. Give its words as `label:`.")
    if mod is None:
        mods.append(mod := Mod(label, value, "amended"))
        limits.CAST_MODIFIERS.check(sum(each.origin == "amended" for each in mods))
    hidden = mod.origin == "hidden" or (mod.origin == "amended" and modifiers.is_hidden(session, label))
    if not hidden:
        hiding.need_open(label, "For a hidden one, first add it with `/dm modifier add hidden:true`.", name=True)
    mod.value, mod.origin = value, "hidden" if hidden else "amended"
    casting.score(session, case.cast)
    await cases.record(session, case, f"{mod.label} {value:+}", DMS if hidden else ALL)


async def _give_back(session: Session, case: Case) -> None:
    """Put the sheet back as it was before the cast, and the modifiers that it used up if nobody has used them since."""
    number, draft = case.entry.number, session.draft
    latest = await session.history.latest(caster=case.entry.caster, kind="cast")
    amendments = case.past.every("amend")
    for version in reversed([case.past, *(each for each in amendments if not each.logged.undone)]):
        changes = [change for change in version.logged.changes if change.kind in (CASTERS.name, MODIFIERS.name)]
        blocked = draft.blocked(changes)
        if latest is None or latest.number != number or any(c.kind == CASTERS.name for c in blocked):
            later = {
                *(await session.history.touching(changes, number, history.MOST_NAMED) if changes else ()),
                latest.number if latest else number,
            }
            later -= {number, *(each.entry.number for each in amendments)}
            which = text.listed(f"#{each}" for each in sorted(later, reverse=True)) or "the later ones"
            raise Refusal(
                f"I can redo a cast only if it is the latest change to its character, and #{number} is not. "
                f"First take back {which}, with `/undo entry:`."
            )
        draft.revert([change for change in changes if change not in blocked])


async def _redo(session: Session, case: Case, typed: str) -> None:
    """Cast a corrected line in the cast's place, on the same dice."""
    number = case.entry.number
    await _give_back(session, case)
    inbox.drop_for(session, number)
    sheet = session.sheet(case.entry.caster)
    if sheet is None:
        raise Refusal(f"The character who cast #{number} is gone, so it cannot be redone.")
    line = addressing.addressed(session, text.unhinted(typed), sheet)[1]
    for held in running.stored(session, entries=[number]):  # The new plan must not find the old cast running.
        consequences.change(session, held, dormant=True)
    character = access.take_up(session, sheet)
    system, request = planning.read(session, character, line)
    if case.cast.privacy in ("secret", "unseen") or (case.cast.plan.disguise and not request.disguise):
        request.flags.add("secret")
    told = timers.break_off(character)
    character.need_able()
    plan = planning.planned(session, system, request)
    old = case.cast.plan.check
    if plan.check and old:
        kept = [mod for mod in old.mods if mod.origin == "amended"]
        plan.check.mods = [mod for mod in plan.check.mods if not _labelled(kept, mod.label)] + kept
    session.dice.reuse(die for each in [case.past, *case.past.every("amend")] for die in each.entry.dice)
    earlier, case.cast = case.cast, casting.resolve(session, character, system, request, plan, told)
    cases.keep_dice(case.cast, earlier)  # A check with more dice must not shift the damage that was already rolled.
    case.cast.clocks = {each: earlier.clocks.get(each, now) for each, now in case.cast.clocks.items()}
    if case.was == castpost.INTERRUPTED:
        case.cast.outcome = case.was
    else:
        case.cast.outcome, case.cast.strength = earlier.outcome, earlier.strength
        casting.score(session, case.cast)
        inbox.ask_about(session, number, case.cast)
    await cases.record(session, case, "Redone from a corrected line, on the same dice.", retyped=True)


async def _set_strength(session: Session, case: Case, strength: Strength) -> None:
    cast, number = case.cast, case.entry.number
    if not castpost.meaning(cast).works:
        raise Refusal(f"#{number} did not work, so it has no effect to change. `value:` can change its outcome.")
    if strength == "+2 a die" and not effects.has_hp_dice(cast.plan):
        raise Refusal(f"{cast.plan.spell} rolls no dice of damage or healing. Choose `half` or `double`.")
    if strength == cast.strength:
        raise Refusal(f"The effect of #{number} is `{strength}` already. Choose another, or leave it.")
    cast.strength = strength
    await cases.record(session, case, "")


async def effect_by_button(session: Session, number: int, place: int) -> None:
    """Give a cast the effect that its outcome suggests, unless it has been amended since."""
    access.need_dm(session)
    case = await cases.chosen(session, number, None)
    strength = castpost.suggestion(case.cast)
    if case.cast.strength or not strength or STRENGTHS.index(strength) != place:
        raise Refusal(f"#{number} has been amended since. To change its effect, use `/dm amend effect:`.")
    session.typed = f"/dm amend effect:{strength} entry:{number}"
    await _set_strength(session, case, strength)


async def amend(
    session: Session,
    *,
    value: str | None,
    label: str | None,
    spell: str | None,
    entry: int | None,
    caster: str | None,
    level: int | None,
    effect: Strength | None = None,
) -> None:
    """Answer `/dm amend`: change a modifier, make a ruling, set the effect, or redo the cast from a new line."""
    access.need_dm(session)
    if effect and not (value or label or level or spell):
        await _set_strength(session, await cases.chosen(session, entry, caster), effect)
    elif spell and not (value or label or level or effect):
        name, colon, _ = text.unhinted(spell).partition(":")
        if colon and finding.named(session, name):
            caster = caster or name
        await _redo(session, await cases.chosen(session, entry, caster), spell)
    elif value and not (spell or effect):
        label = modifiercommands.read_label(castpost.unmarked(label or "Amendment"))
        await _modify(
            session, await cases.chosen(session, entry, caster, label), modifiercommands.read_value(value), label, level
        )
    else:
        raise Refusal(
            "Give `value:` and `label:` to change a modifier, `spell:` alone to redo the cast, "
            "or `effect:` alone to make it weaker or stronger."
        )


async def interrupt(session: Session, entry: int | None, caster: str | None) -> None:
    """Spoil a cast, and leave its cost spent."""
    access.need_dm(session)
    case = await cases.chosen(session, entry, caster)
    if case.was == castpost.INTERRUPTED:
        raise Refusal(f"#{case.entry.number} was interrupted already. `/undo` takes that back.")
    case.cast.outcome = castpost.INTERRUPTED
    inbox.drop_for(session, case.entry.number)
    await cases.record(session, case, "")
