"""What the `/reagents` commands do."""

from collections.abc import Iterator
from functools import partial

from bot.rules.core import limits, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import DMS, Line
from bot.rules.model.plan import Mod
from bot.rules.model.report import Report
from bot.rules.model.spells import Spell
from bot.rules.reading import lists
from bot.rules.resources.doses import Dose, tally
from bot.rules.resources.spellbook import find_all
from bot.rules.systems.reagents.system import Brewing, Reagents
from bot.rules.systems.task import TakeModifiers


def _counted(reagents: Reagents, typed: str, each: int | None) -> Iterator[tuple[str, int | None]]:
    """Return each name in `fireball x2, 3 sleep, web`, and its number of doses if one is given."""
    for listed in lists.read(typed, reagents.catalog):
        if listed.count and each:
            raise Refusal("The number of doses is given twice. Use `x2` after each spell, or `doses:`.")
        yield listed.name, listed.count or each


def _preparable(reagents: Reagents, name: str) -> Spell:
    spell = reagents.book.find_known(name)
    if not spell.level:
        raise Refusal(f"{spell.name} is a cantrip and needs no dose. Just `/cast {spell.name}`.")
    reagents.need_skill(spell)
    return spell


def _order(reagents: Reagents, typed: str, each: int | None) -> list[Spell]:
    """Return one spell for each dose that was asked for, or refuse the order."""
    wanted: list[Spell] = []
    counted = list(_counted(reagents, typed, each))
    spells = find_all((name for name, _ in counted), partial(_preparable, reagents))
    for name, count in counted:
        spell = spells[name]
        reagents.doses.need_room(len(wanted) + (count or 1))
        wanted += [spell] * (count or 1)
    return wanted


def _buy(reagents: Reagents, spell: Spell, price: int) -> dict[str, int]:
    """Pay for one dose, with found reagents before gold, and return what was paid."""
    found = min(price, reagents.found.left)
    paid = {reagents.found.key: found, reagents.gold.key: price - found}
    for name in map(str.lower, spell.rare if reagents.house.on("reagents.components") else ()):
        if not reagents.state.rare.get(name):
            raise Refusal(
                f"Each dose of {spell.name} needs {name}, which is not for sale. When some is found, a DM adds it "
                f"with `/dm adjust what:component {name} by:1`."
            )
        paid[f"component {name}"] = 1
    reagents.ledger().pay(paid)
    return {address: amount for address, amount in paid.items() if amount}


def _load(reagents: Reagents, doses: list[Dose]) -> str:
    return f"Weight to carry: {reagents.weight(sum(dose.level for dose in doses))}"


def _field_check(dose: Dose, score: int, mods: list[Mod], dice: Dice) -> Line:
    face, needs = dice.roll(20), score + sum(mod.value for mod in mods)
    dose.field, dose.dud = True, face > needs
    working = ", ".join([f"INT {score}", *(f"{mod.value:+} {mod.label}" for mod in mods)])
    return Line(f"{dose.spell}, d20: {face} against {needs} ({working}): {'dud' if dose.dud else 'good'}", DMS)


def prepare(
    reagents: Reagents, typed: str, each: int | None, *, field: bool, take_modifiers: TakeModifiers, dice: Dice
) -> Report:
    """Pay for doses and start their timer. In the `field`, each has a secret check."""
    body, state = reagents.body, reagents.state
    body.need_idle()
    body.need_book("Preparing")
    wanted = _order(reagents, typed, each)
    reagents.start("prepare", sum(map(reagents.time, wanted)), bears_fruit=reagents.time(wanted[0]))
    extras = {spell: take_modifiers(spell, "cost") for spell in dict.fromkeys(wanted)}
    prices = [max(0, reagents.price(spell) + sum(mod.value for mod in extras[spell])) for spell in wanted]
    if sum(prices) > reagents.gold.left + reagents.found.left:
        raise Refusal(
            f"That costs {sum(prices):,} gp, and {body.sheet.name} has {reagents.purse()}. Prepare fewer doses, "
            "or add gold with `/reagents gold`."
        )
    made, checks = body.sheet.elapsed, []
    conditions = {spell: take_modifiers(spell, "roll") for spell in extras} if field else {}
    for spell, price in zip(wanted, prices, strict=True):
        made += reagents.time(spell)
        dose = Dose(spell.name, spell.level, made)
        state.brewing.append(Brewing(dose, _buy(reagents, spell, price)))
        if field:
            checks.append(_field_check(dose, body.score("int"), conditions[spell], dice))
    return Report(
        f"prepares doses in {'the field' if field else 'a laboratory'}",
        [
            tally([brewing.dose for brewing in state.brewing]),
            *map(reagents.recipe, extras),
            *dict.fromkeys(f"{mod.value:+} gp a dose: {mod.label}" for mods in extras.values() for mod in mods),
            f"Cost {sum(prices):,} gp · {reagents.purse()} left",
            _load(reagents, [brewing.dose for brewing in state.brewing]),
            "Only the DM knows whether each dose will work. You find out when you cast it." if field else "",
            *checks,
        ],
    )


def boon(reagents: Reagents, typed: str) -> Report:
    """Give the mentor's free doses, once."""
    state, most = reagents.state, reagents.tables.boon
    if state.boon_taken:
        raise Refusal("The mentor gives free doses only once. A DM can give more with `/dm adjust what:dose`.")
    doses = [Dose(spell.name, spell.level, reagents.sheet.elapsed) for spell in _order(reagents, typed, None)]
    if len(doses) > most:
        raise Refusal(f"The mentor gives {most} doses at most, like `sleep x2` or `sleep, light`.")
    state.boon_taken = True
    reagents.doses.add(doses)
    return Report(
        "receives the mentor's boon", [tally(doses), _load(reagents, doses), reagents.line()], granted=[tally(doses)]
    )


def discard(reagents: Reagents, typed: str, each: int | None) -> Report:
    gone: list[Dose] = []
    stock = reagents.doses
    for name, count in _counted(reagents, typed, each):
        if text.key(name) in ("spoiled", "spoilt"):
            kind, doses = "spoiled", stock.spoiled()
        else:
            held = {text.key(dose.spell): dose.spell for dose in stock.held}
            kind = held.get(text.key(name)) or reagents.book.find(name).name
            doses, count = [dose for dose in stock.held if dose.spell == kind], count or 1
        if len(doses) < (count or 1):
            raise Refusal(f"{reagents.sheet.name} has {text.count(len(doses), f'{kind} dose')}. See `/reagents stock`.")
        stock.remove(doses[:count])
        gone += doses[:count]
    return Report("discards doses", [tally(gone), reagents.line()])


def change_gold(reagents: Reagents, gold: str | None, found: str | None) -> Report:
    if gold is None and found is None:
        raise Refusal("Give `change:` for gold or `found:` for reagents by value, like `+100`, `-25` or `=500`.")
    before, granted = reagents.purse(), []
    for purse, change in (reagents.gold, gold), (reagents.found, found):
        if change is not None:
            value = text.changed(purse.left, change, "`+100`, `-25` or `=500`", limits.GOLD, text.GOLD_UNITS)
            if value < 0:
                raise Refusal(f"{reagents.sheet.name} has {before}. Take away less.")
            limits.GOLD.check(value)
            granted.append(f"{value - purse.left:+,} {purse.unit}")
            purse.change(value - purse.left)
    return Report("counts the purse", [f"{before} → {reagents.purse()}"], granted)


def stock(reagents: Reagents) -> Report:
    return Report("and their reagents", [reagents.line(), *reagents.status()])
