"""Writing a request back as a cast line, for the menus that change one and for `again`."""

from collections.abc import Iterator, Mapping

from bot.rules.model.plan import PLAIN_DAMAGE
from bot.rules.reading import itemline, prose
from bot.rules.reading.request import Request, Word
from bot.rules.reading.tokens import in_quotes, joined

SECRET = "secret"


def modifiers(request: Request, words: Mapping[str, Word]) -> dict[str, str]:
    """Return each amount, number and flag of the request as it is typed, by its word."""
    return {
        word: word if form.shape == "flag" else form.typed(word, request.numbers[word])
        for word, form in words.items()
        if word in request.flags or (word in request.numbers and form.shape != "spell")
    }


def _free_words(request: Request, words: Mapping[str, Word], *, quoted: bool) -> Iterator[str]:
    quote = in_quotes if quoted else str
    for word, form in words.items():
        if word in request.texts:
            yield f"{word} {quote(request.texts[word])}"
        elif form.shape == "spell" and request.disguise:
            yield f"{word} {request.disguise.name} {request.number(word)}"
    yield from (f"mod {mod.value:+} {quote(mod.label)}" for mod in request.mods)


def _target(request: Request, *, quoted: bool) -> str:
    target, effect = request.target, request.spell.effect
    if not target or (target.partition(" ")[0].lower() in prose.PLACES and not quoted):
        return target
    label, colon, _ = effect.partition(":")
    harms = label.lower() in PLAIN_DAMAGE if colon else bool(effect)
    return f"{'at' if harms else 'on'} {in_quotes(target) if quoted else target}"


def lines(request: Request, words: Mapping[str, Word]) -> Iterator[str]:
    """Return ways to write the request: the plainest first, and last the one that is hardest to misread."""
    typed, is_power = modifiers(request, words), not request.spell.key
    secret = typed.pop(SECRET, "")
    if request.level and "free" in typed:
        typed["free"] = f"free level {request.level}"
    for quoted in False, True:
        name = f"{itemline.USE} {request.spell.name}" if is_power and quoted else request.spell.name
        parts = [
            *typed.values(),
            f"as {request.caster_class}" if request.caster_class else "",
            f"from {request.item}" if request.item and not is_power else "",
            *_free_words(request, words, quoted=quoted),
            _target(request, quoted=quoted),
        ]
        body = (", " if quoted else " ").join(filter(None, [name, *parts]))
        yield joined(f"{body}, {secret}" if secret else body, request.note)


def meaning(request: Request) -> tuple[object, ...]:
    """Return all that two requests must share to be the same cast."""
    named = request.spell.name, request.disguise and request.disguise.name, request.item, request.caster_class
    changed = request.numbers, request.flags, request.texts, request.mods, request.level
    return *named, *changed, request.target, request.note
