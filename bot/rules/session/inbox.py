"""The DM's inbox: what is open, and the buttons that settle it."""

from bot.rules.core import limits
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import DMS, Line, led
from bot.rules.model.entries import Button, Cast
from bot.rules.model.rows import QUESTIONS, Question
from bot.rules.session import access, answers, history, journal
from bot.rules.session.session import Session
from bot.rules.views import castpost
from bot.rules.views.cards import Card

PAGE = 4  # A message has five rows of buttons, and one turns the page.


def open_questions(session: Session, entry: int | None = None) -> list[tuple[str, Question]]:
    """Return the open questions with their keys, oldest first. With `entry`, only those about it."""
    rows = [row for row in session.draft.all(QUESTIONS).items() if entry in (None, row[1].entry)]
    return sorted(rows, key=lambda row: (row[1].entry, row[0]))


def ask(session: Session, question: Question) -> None:
    """Put a question in the inbox, closing the oldest if it is full.

    Its key names the entry being written, so a button for a question that was replaced finds nothing.
    """
    rows, asker = session.draft.all(QUESTIONS), session.draft.next_number
    place = next(place for place in range(len(rows) + 1) if f"{asker}:{place}" not in rows)
    if len(rows) >= limits.QUESTIONS.most:
        key, oldest = open_questions(session)[0]
        session.draft.drop(QUESTIONS, key)
        session.remarks.append(
            Line(f"The inbox is full, so I closed its oldest item, #{oldest.entry}: {oldest.text}", DMS)
        )
    session.draft.put(QUESTIONS, f"{asker}:{place}", question)


def ask_about(session: Session, entry: int, cast: Cast) -> None:
    """Ask the DMs about each modifier of the cast that waits for a ruling, and pass on its report."""
    plan = cast.plan
    for mod, say in castpost.open_says(cast):
        ask(
            session,
            Question(entry, f"{cast.caster}'s {plan.spell}. {mod.label}, {mod.value:+} for now.", plan.subject(), say),
        )
    if plan.report:
        ask(session, Question(entry, f"{cast.caster}'s {plan.spell}, {cast.outcome}. {plan.report}"))


def drop_for(session: Session, entry: int) -> None:
    """Take the questions about this entry out of the inbox."""
    for key, _ in open_questions(session, entry):
        session.draft.drop(QUESTIONS, key)


def take(session: Session, asker: int, place: int) -> Question:
    """Return the question that a button is for. Refuse if it is closed, or if the presser is no DM."""
    access.need_dm(session)
    question = session.draft.all(QUESTIONS).get(f"{asker}:{place}")
    if question is None:
        raise Refusal(
            "That question is settled already. `/dm inbox` shows what is open, and `/dm amend` changes a ruling."
        )
    return question


def _buttons(key: str, question: Question, row: int, *, alone: bool) -> list[Button]:
    say, tag = question.say, f"#{question.entry}"
    if say:
        values = range(say.low, say.high + 1, 1 if say.high - say.low < 5 else 2)
        tag += "" if alone else f" {say.words[:12]}"
        return [Button(f"{value:+} · {tag}", f"rule:{key}:{value}", row=row) for value in values[:5]]
    if question.move:
        return [
            Button(f"Accept · {tag}", f"accept:{key}", row=row),
            Button(f"Decline · {tag}", f"close:{key}", row=row),
        ]
    return [Button(f"Seen · {tag}", f"close:{key}", row=row)]


def _button_rows(rows: list[tuple[str, Question]]) -> list[Button]:
    entries, buttons = [question.entry for _, question in rows], []
    for row, (key, question) in enumerate(rows[:PAGE]):
        buttons += _buttons(key, question, row, alone=entries.count(question.entry) == 1)
    return buttons


def buttons_for(session: Session, entry: int) -> list[Button]:
    """Return the buttons that answer an entry's open questions."""
    return _button_rows(open_questions(session, entry))


def _line(question: Question, past: history.Past | None) -> Line:
    """Return the question, and for a ruling what hangs on it now."""
    words = [question.text]
    if question.say and past and (cast := past.cast):
        words.append(f"{cast.outcome}.")
        words += [castpost.stakes(cast, mod, say) for mod, say in castpost.open_says(cast) if say == question.say]
    return led(f"#{question.entry}", " " + " ".join(words))


async def show(session: Session, page: int = 1) -> Card:
    access.need_dm(session)
    rows = open_questions(session)
    page = page if 0 <= (page - 1) * PAGE < len(rows) else 1
    shown, later = rows[(page - 1) * PAGE : page * PAGE], len(rows) - page * PAGE
    turns = [Button("Back", f"inbox:{page - 1}", row=PAGE)] if page > 1 else []
    turns += [Button(f"{later} more", f"inbox:{page + 1}", row=PAGE)] if later > 0 else []
    casts = await history.fetch_many(session, {question.entry for _, question in shown if question.say})
    lines: list[Line | str] = [_line(question, casts.get(question.entry)) for _, question in shown]
    card = answers.show(session, "Inbox", lines or ["Nothing is open."], _button_rows(shown) + turns)
    if any(question.say for _, question in shown):
        card.footer = "Choose a value, and I will use it for every such cast. /dm amend takes other values."
    return card


def close_entry(session: Session, entry: int) -> None:
    """Close an entry's questions and leave it as it stands."""
    access.need_dm(session)
    rows = open_questions(session, entry)
    if not rows:
        raise Refusal(f"Nothing about #{entry} is open. `/dm inbox` shows what is.")
    drop_for(session, entry)
    texts, move = [question.text for _, question in rows], rows[0][1].move
    if move:
        declined = journal.post_entry(session, "dm", f"The DM declines #{entry}", texts)
        declined.pings = [f"<@{move[2]}>"] if move[2] else []
        journal.record(session, declined)
    else:
        journal.log(session, "dm", f"Closed #{entry} in the inbox", texts, to=DMS)


def close(session: Session, asker: int, place: int) -> None:
    """Close the questions about the entry that a button is for."""
    close_entry(session, take(session, asker, place).entry)
