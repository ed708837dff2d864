"""Making a character through forms: the first questions, and the scores that their class turns out to need."""

from collections.abc import Mapping

from msgspec import ValidationError, json, structs

from bot.rules.actions.characters import classes, roster
from bot.rules.core import limits, text
from bot.rules.core.errors import MissingScores, Refusal
from bot.rules.model.sheet import SCORES
from bot.rules.session import controls
from bot.rules.session.session import Session
from bot.rules.views.cards import Card, Field, Reply, note

COMMAND = "/caster create"
MOST_FIELDS = 5  # Discord's limit for a form.

_FIRST = [
    Field("name", "Name", "Dave", limits.NAME.most, required=True),
    Field("class", "Class", "wizard, cleric, fighter", limits.NAME.most, required=True),
    Field("level", "Level", "1", 2, required=True),
    Field("hp", "Maximum hit points", "4", 4),
    Field("spells", "Spells that they know, if they keep a book", "sleep, magic missile", limits.RESULT.most),
]


def create(session: Session, fields: classes.Fields) -> Card | None:
    """Make the character. If they lack scores, refuse with a button that asks for just those."""
    try:
        roster.create(session, fields)
    except MissingScores as missing:
        card, kept = note(str(missing)), json.encode(structs.asdict(fields)).decode()
        card.buttons = [controls.button(session, "Fill in", "scores-form", kept, *missing.scores, main=True)]
        return card
    return None


def _whole(filled: Mapping[str, str], name: str, least: int, most: int) -> int:
    typed = text.clean(filled.get(name, ""))
    if not (typed.isascii() and typed.isdecimal() and least <= int(typed) <= most):
        label = name.upper() if name in (*SCORES, "hp") else name.title()
        raise Refusal(f"{label} must be a whole number from {least} to {most:,}. Press the button again.")
    return int(typed)


def _create_as_typed(session: Session, fields: classes.Fields) -> Card | None:
    given = {name: value for name, value in structs.asdict(fields).items() if value not in (0, {}, None)}
    given |= {"class": given.pop("caster_class", None), "player": fields.player and f"<@{fields.player}>"}
    session.typed = text.command(COMMAND, {**given, "scores": None, **fields.scores})
    return create(session, fields)


def ask_first(session: Session) -> Reply:
    return Reply(form=controls.form(session, "Make a character", ("new",), _FIRST, COMMAND))


def from_first(session: Session, *, filled: Mapping[str, str]) -> Card | None:
    fields = classes.Fields(
        name=filled.get("name", ""),
        level=_whole(filled, "level", 1, limits.MAX_LEVEL),
        caster_class=filled.get("class"),
        hp=_whole(filled, "hp", 0, limits.POINTS.most) if "hp" in filled else None,
        spells=filled.get("spells"),
    )
    return _create_as_typed(session, fields)


def ask_scores(session: Session, kept: str, *scores: str) -> Reply:
    boxes = [Field(score, score.upper(), "12", 2, required=True) for score in scores[:MOST_FIELDS]]
    return Reply(form=controls.form(session, "Ability scores", ("scores", kept), boxes, COMMAND))


def from_scores(session: Session, kept: str, *, filled: Mapping[str, str]) -> Card | None:
    try:
        fields = json.decode(kept, type=classes.Fields)
    except ValidationError:
        raise Refusal(controls.TOO_OLD) from None
    scores = {score: _whole(filled, score, 1, limits.MAX_SCORE) for score in SCORES if score in filled}
    fields.scores = {**fields.scores, **scores}
    return _create_as_typed(session, fields)
