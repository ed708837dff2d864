"""`/roll`."""

from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, INNER, narrowed
from bot.rules.model.sheet import Sheet
from bot.rules.reading import labelled, rollline
from bot.rules.session import access, answers, finding, journal
from bot.rules.session.session import Session
from bot.rules.views import rolls
from bot.rules.views.cards import Card


def roll(session: Session, typed: str, caster: str | None = None, secret: bool | None = None) -> Card | None:
    sheet = access.controlled(session, caster) if caster else finding.active(session)
    return _roll(session, sheet, labelled.cleaned(finding.with_names(session, typed)), secret)


def roll_offered(session: Session, caster: str, typed: str, secret: str) -> Card | None:
    sheet = access.control(session, finding.offered(session, caster)) if int(caster) else None
    session.typed = f"/roll dice:{typed} secret:{bool(secret)}"
    return _roll(session, sheet, typed, bool(secret))


def _roll(session: Session, sheet: Sheet | None, typed: str, secret: bool | None) -> Card | None:
    line = rollline.read(typed)
    if line.secrecy == "unclear" and secret is None:
        why = "Is this a secret roll, or is “secret” part of its label? `/roll` with `secret:` says which."
        again = "roll", str(sheet.id if sheet else 0), typed
        choices = {"Secret roll": (*again, "secret"), "Just a label": (*again, "")}
        return answers.offer(session, "Which did you mean?", [why], choices)
    to = ALL
    if secret or line.secrecy == "secret":
        if session.who.aloud:
            raise Refusal("A secret roll needs a private reply, and a mention has none. Use `/roll`.")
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
    entry.rolls = rolled
    journal.record(session, entry, typed_about=None)
    return None
