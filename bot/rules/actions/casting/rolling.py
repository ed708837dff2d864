"""`/roll`."""

from bot.rules.actions.casting import recent
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, INNER, narrowed
from bot.rules.model.sheet import Sheet
from bot.rules.reading import labelled, rollline
from bot.rules.reading.rollline import RollLine
from bot.rules.session import access, answers, finding, journal
from bot.rules.session.session import Session
from bot.rules.views import rolls
from bot.rules.views.cards import Card


async def roll(session: Session, typed: str, caster: str | None = None, secret: bool | None = None) -> Card | None:
    """Roll for the character whom `caster` or the line's opening `Name:` picks, or else for the asker's own."""
    typed = labelled.cleaned(finding.with_names(session, typed))
    caster, typed = finding.split_name(session, typed, caster, labels=True)
    sheet = access.controlled(session, caster) if caster else finding.active(session)
    if not labelled.has_dice(typed) and (earlier := await recent.labelled(session, sheet, typed)):
        return _roll(session, sheet, rollline.written(earlier), earlier, secret)
    line = _read(typed)
    if not caster and (other := _named_by_label(session, sheet, line)):
        answer = "ask" if secret is None else "secret" if secret else ""
        why = f"Is this roll for {other.name}? Next time, begin with the name, like `{other.name}: d20`."
        choices = {
            f"Roll for {other.name}": ("roll", str(other.id), typed, answer),
            "Just a label": ("roll", str(sheet.id if sheet else 0), typed, answer),
        }
        return answers.offer(session, "Which did you mean?", [why], choices)
    return _roll(session, sheet, typed, line, secret)


def _read(typed: str) -> RollLine:
    """Read a line that is no earlier roll's label. If it has no dice, it may have been meant as one."""
    try:
        return rollline.read(typed)
    except Refusal as refusal:
        if labelled.has_dice(typed) or str(refusal) != labelled.HOW:
            raise
        raise Refusal(f"{refusal} To repeat a roll that you have made, type its label and nothing else.") from None


def roll_offered(session: Session, caster: str, typed: str, secret: str) -> Card | None:
    """Roll as a button says. `secret` is `secret`, empty for an open roll, or `ask` if that is still unclear."""
    sheet = access.control(session, finding.offered(session, caster)) if int(caster) else None
    session.typed = f"/roll dice:{typed} secret:{secret == 'secret'}"
    return _roll(session, sheet, typed, rollline.read(typed), None if secret == "ask" else bool(secret))


def _named_by_label(session: Session, sheet: Sheet | None, line: RollLine) -> Sheet | None:
    """Return the other character whose name is the whole label, if the asker may roll for them."""
    found = finding.named_by_reason(session, line.rolls[-1].label, ("for", "as"))
    if len(found) != 1 or found[0].retired or (sheet and sheet.id == found[0].id):
        return None
    return found[0] if session.is_dm or found[0].owner == session.who.user else None


def _roll(session: Session, sheet: Sheet | None, typed: str, line: RollLine, secret: bool | None) -> Card | None:
    if line.secrecy == "unclear" and secret is None:
        why = "Is this a secret roll, or are those words just its label? Next time, `secret:` says which."
        again = "roll", str(sheet.id if sheet else 0), typed
        choices = {"Secret roll": (*again, "secret"), "Just a label": (*again, "")}
        return answers.offer(session, "Which did you mean?", [why], choices)
    to = ALL
    if secret or line.secrecy == "secret":
        if session.who.aloud:
            raise Refusal("A secret roll needs a private reply, and I cannot give one to a mention. Use `/roll`.")
        to = DMS if session.is_dm else INNER
    rolled = [each.dice.roll(session.dice, each.label) for each in line.rolls for _ in range(each.times)]
    entry = journal.post_entry(session, "roll", rolls.title(rolled, sheet.name if sheet else ""), [], sheet, to)
    post = entry.post
    assert post
    post.lines = narrowed(rolls.lines(rolled), post.to)
    if post.to == INNER:
        post.cover = f"{sheet.name} rolls in secret" if sheet else "A secret roll"
    if not sheet:
        post.lines += narrowed([f"By <@{session.who.user}>"], ALL if post.cover else post.to)
    is_unsaid = to != ALL and line.secrecy != "secret"  # The option made it secret.
    entry.rolls, entry.line = rolled, f"secret {typed}" if is_unsaid else typed
    journal.record(session, entry, typed_about=None)
    return None
