"""An entry in a line, for `/log` and `/recap`: `#44 Odo: Cure Light Wounds on Grunt, 7`."""

from collections.abc import Iterator

from bot.rules.core import text
from bot.rules.model.audience import Line, Viewer, led, visible
from bot.rules.model.entries import Cast, Entry
from bot.rules.model.plan import DAMAGE, HEALING
from bot.rules.reading import targets
from bot.rules.views import cards, castpost, factlines

MOST_REMARKS = 3
TARGET_ROOM = 40  # Characters.


def _results(cast: Cast, role: int) -> Iterator[str]:
    """Yield what the cast rolled, or else how long it lasts."""
    to, plan = castpost.shown(cast), cast.plan
    rolled = [each for label, dice in plan.effects if (each := cast.rolled(label, dice))]
    for each in rolled:
        if to.effects & role or (to.spell & role and castpost.is_taken(cast, each)):
            is_plain = len(rolled) == 1 and each.label in (DAMAGE, HEALING)
            yield (
                castpost.total(each, cast.strength)
                if is_plain
                else f"{each.label}: {castpost.total(each, cast.strength)}"
            )
    if not rolled and to.effects & role and plan.facts and plan.facts.length and cast.lasts:
        yield factlines.duration(cast, dice=False)


def _cast(cast: Cast, caster: int, role: int) -> str:
    on_self = cast.targets == [caster] and not targets.characters(cast.target, [cast.caster], [cast.caster]).others
    result, spell, target = castpost.meaning(cast), cast.plan.spell, "" if on_self else cast.target
    if not castpost.shown(cast).spell & role:
        disguise = cast.plan.disguise if cast.privacy != "secret" else None
        spell, target = (disguise[0], target) if disguise else ("a spell (secret)", "")
    target = text.clipped(target, TARGET_ROOM)
    told = ", ".join([f"{spell} on {target}" if target else spell, *(_results(cast, role) if result.works else ())])
    return f"{cast.caster}: {told}" + ("" if result.works and result.tone == "good" else f" · {cast.outcome}")


def is_seen(entry: Entry, viewer: Viewer) -> bool:
    """Return whether the viewer may know anything of the entry."""
    return bool(entry.header().audience & viewer.role(entry.whose))


def lines(entry: Entry, viewer: Viewer, *, undone: bool) -> list[Line]:
    """Return the entry's own line, and under it the first few things that followed from it."""
    number, role = f"#{entry.number}", viewer.role(entry.whose)
    if not is_seen(entry, viewer):
        return [led(number, " (secret)")]
    if entry.cast:
        told = _cast(entry.cast, entry.caster, role)
    else:
        card = cards.card(cards.post_of(entry), viewer, entry.whose)
        gist = visible(entry.post.lines[: entry.gist], viewer, entry.whose) if entry.post else []
        told = " · ".join([card.title, *(line.text for line in gist)]) if card else ""
    if entry.kind == "amend":
        return [led(number, f" Amends #{entry.target} · {told}" + (" (undone)" if undone else ""))]
    if undone:
        return [led(number, f" {told} (undone)")]
    remarks = [line.text for line in visible(entry.remarks, viewer, entry.whose)]
    if len(remarks) > MOST_REMARKS:
        remarks[MOST_REMARKS - 1 :] = [f"and {len(remarks) - MOST_REMARKS + 1} more"]
    return [led(number, f" {told}"), *(Line(f"↳ {remark}") for remark in remarks)]
