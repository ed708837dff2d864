"""The modifiers that a caster could add to a cast, as a menu of several choices."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest

from bot.rules.actions.casting import planning, rewriting
from bot.rules.core.errors import Refusal, unless_refused
from bot.rules.model.plan import Plan
from bot.rules.reading import castline, linewriter
from bot.rules.reading.request import Request, Word
from bot.rules.session import controls
from bot.rules.session.controls import MOST_OPTIONS
from bot.rules.session.session import Session
from bot.rules.systems.base import AnySystem
from bot.rules.views.cards import Option

_UNLISTED = ("free", "confirm")  # One is not a change to this cast, and the other has its own button.


class Extras:
    """The modifiers of one request. Free words, such as a component, are typed in the form instead."""

    def __init__(self, session: Session, system: AnySystem, request: Request) -> None:
        self.session, self.system, self.request = session, system, request
        self.grammar = planning.grammar(session, system)
        self.words = {word: form for word, form in self.grammar.words.items() if word not in _UNLISTED}
        self.chosen = linewriter.modifiers(request, self.words)
        self.plain = rewriting.without(request, self.chosen)

    def _with(self, typed: Sequence[str]) -> tuple[Request, Plan] | None:
        """Return the request with just these modifiers, and its plan, unless that would be refused."""
        with suppress(Refusal):
            request = castline.extended(self.plain, ", ".join(typed), self.grammar)
            return request, planning.as_seen(self.session, self.system, request)
        return None

    def _forms(self, word: str, form: Word) -> list[str]:
        if form.shape in ("amount", "number"):
            return [form.typed(word, number) for number in form.offered] or [form.example]
        return [word] if form.shape == "flag" else []

    def _option(self, typed: str, form: Word, plan: Plan, without: Plan | None) -> Option:
        price = planning.hint(self.system, self.plain, plan)
        if without and plan.check and without.check and (change := plan.check.modifier() - without.check.modifier()):
            price += f", {change:+} to the roll"
        is_chosen = typed in self.chosen.values()
        return controls.option(self.session, f"{typed} · {price}", typed, hint=form.means, chosen=is_chosen)

    def _options_of(self, word: str, form: Word, now: Plan) -> Iterator[Option]:
        others = [typed for each, typed in self.chosen.items() if each != word]
        without = now if word not in self.chosen else found[1] if (found := self._with(others)) else None
        if word in self.chosen:
            yield self._option(self.chosen[word], form, now, without)
        for typed in self._forms(word, form):
            if typed == self.chosen.get(word):
                continue
            if found := self._with([*others, typed]):
                if found[1] != without or word in castline.SHARED:
                    yield self._option(typed, form, found[1], without)
            elif others and (alone := self._with([typed])):
                yield self._option(typed, form, alone[1], None)

    def options(self, now: Plan) -> list[Option]:
        """Return each modifier that would change the cast. If they are too many, the larger amounts are left out."""
        by_word = [list(self._options_of(word, form, now)) for word, form in self.words.items()]
        kept = {each.value for each in [each for row in zip_longest(*by_word) for each in row if each][:MOST_OPTIONS]}
        return [each for options in by_word for each in options if each.value in kept]

    def _word_of(self, typed: str) -> str:
        alone = unless_refused(castline.extended, self.plain, typed, self.grammar)
        return next(iter(linewriter.modifiers(alone, self.words)), "") if alone else ""

    def picked(self, picks: Sequence[str]) -> Request:
        """Return the request with these modifiers. Of two that conflict, the one that was not chosen before wins."""
        kept: dict[str, str] = {}
        older = [typed for typed in picks if typed in self.chosen.values()]
        newest_first = [*(typed for typed in reversed(picks) if typed not in older), *older]
        for _ in range(2):  # One may work only beside another, as more points do beside a higher slot.
            for typed in newest_first:
                if (word := self._word_of(typed)) not in ("", *kept) and self._with([*kept.values(), typed]):
                    kept[word] = typed
        found = self._with(list(kept.values()))
        return found[0] if found else self.request  # What was taken away was needed, as a higher slot can be.
