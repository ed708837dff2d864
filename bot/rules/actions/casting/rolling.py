"""`/roll`."""

import re

from bot.rules.core import text
from bot.rules.core.dice import SUM, Sum
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import narrowed
from bot.rules.session import access, finding, journal
from bot.rules.session.session import Session
from bot.rules.views import rolls

# What follows the sum is no label if it goes on with a word, other arithmetic, a fraction or more dice.
_MORE_SUM = re.compile(r"\w| ?[-+*/x^] ?[\d(]|[.,]\d| ?\d*d\d")


def roll(session: Session, typed: str, caster: str | None) -> None:
    typed = text.clean(finding.with_names(session, typed))
    match = SUM.match(typed)
    label = typed[match.end() :] if match else ""
    if not match or "d" not in match[0].lower() or _MORE_SUM.match(label):
        raise Refusal("Write a sum of dice and numbers, then what it is for, like `2d6+1 save vs poison`.")
    dice = Sum.read(match[0])
    sheet = access.control(session, finding.find(session, caster)) if caster else finding.active(session)
    rolled = dice.roll(session.dice)
    entry = journal.post_entry(
        session, "roll", f"{rolled.total} · {sheet.name + ' rolls' if sheet else 'Roll of'} {dice}", [], sheet
    )
    assert entry.post
    lines = [
        label.strip(" #,:").removeprefix("- "),
        f"{dice}: {rolls.working(rolled)}",
        f"By <@{session.who.user}>" if not sheet else "",
    ]
    entry.post.lines, entry.typed_to = narrowed(lines, entry.post.to), entry.post.to
    journal.record(session, entry)
