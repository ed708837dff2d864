"""Three years of play, through the real actions and the real store. It skips Discord, which is the slow part."""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import iscoroutine

from bot.rules.actions.campaign import campaigns
from bot.rules.actions.casting import casting, rolling
from bot.rules.actions.characters import classes, roster, systemcommands, wounds
from bot.rules.actions.time import party, resting
from bot.rules.core.errors import Refusal
from bot.rules.service import Service
from bot.rules.session.session import Session, Who
from bot.rules.systems import SYSTEMS
from bot.rules.systems.reagents import workshop
from bot.store.draft import Draft

GUILD, CHANNEL, DM = 1163927481920374851, 1163927482658570293, 284619375028461569
START, YEARS = 1_750_000_000, 3
SCORES = {"str": 10, "dex": 12, "con": 13, "int": 17, "wis": 15, "cha": 11}
ARCANE = (
    "magic missile, sleep, shield, light, charm person, detect magic, web, invisibility, mirror image, knock, "
    "levitate, fireball, lightning bolt, fly, haste, dispel magic, confusion, dimension door, wall of fire"
)
DIVINE = (
    "cure light wounds, bless, command, cure moderate wounds, hold person, sound burst, searing light, prayer, "
    "cure serious wounds, dispel magic, cure critical wounds, divine favor, inflict light wounds"
)
PARTY = {  # Each caster's player, system and cast-line modifiers.
    "Dave": (391827465019283746, "weaving", ["+1sp", "+2sp", "+4sp", "slow 2", "silent", "hurt 3", "mod +1 calm"]),
    "Ysolde": (702938475610293847, "weaving", ["+3sp", "still", "chain 2", "distracted 1", "slow 1"]),
    "Morg": (156473829104857362, "spellpoints", ["+1lvl", "+2lvl", "+4lvl"]),
    "Ash Pennywhistle": (918273645501928374, "reagents", [""]),
    "Brother Cor": (564738291056473829, "stamina", [""]),
    "Zed": (1029384756102938475, "mana", ["+1mana", "+2mana", "+3mana", "+4mana"]),
}
WORDS = (
    "the a my his her our that ogre goblin troll wight captain priestess archer door bridge altar ceiling stairs "
    "leader nearest wounded tall grinning burning second left rear behind under beside across before after quietly "
    "again hoping cover retreat hold line run duck whisper shouts grits teeth prays for luck this had better work "
    "Harrow Quill Vessa Brannoc Ilmater Tansy lantern rope shadow river gate tower cellar smoke blood rain dawn"
)


class Saga:
    def __init__(self, service: Service, entries: int, seed: int = 1) -> None:
        self.service, self.entries, self.random = service, entries, random.Random(seed)
        self.now, self.key = float(START), 10**18

    def words(self, least: int, most: int) -> str:
        return " ".join(self.random.choices(WORDS.split(), k=self.random.randint(least, most)))

    async def run(self, draft: Draft, user: int, typed: str, action: Callable[[Session], object]) -> bool:
        """Add a command's entries to the draft, and say whether it made any."""
        self.key += 1
        session = self.service.session(draft, Who(GUILD, CHANNEL, user, self.key, typed))
        session.now = int(self.now)
        with suppress(Refusal):
            if iscoroutine(answer := action(session)):
                await answer
        if session.logged:
            self.now += self.random.expovariate(100_000 / (YEARS * 365 * 86_400))
        return bool(session.logged)

    async def seat(self, draft: Draft) -> None:
        for name, (player, system, _) in PARTY.items():
            calling, spells = ("cleric", None) if system == "stamina" else (None, ARCANE)
            gold = 10**9 if system == "reagents" else None
            fields = classes.Fields(name, 9, system, calling, SCORES, hp=31, spells=spells, gold=gold)
            assert await self.run(draft, player, f"/caster create name:{name}", partial(roster.create, fields=fields))

    async def cast(self, draft: Draft, name: str) -> None:
        (player, system, modifiers), chance = PARTY[name], self.random.random
        spell = self.random.choice((DIVINE if system == "stamina" else ARCANE).split(", "))
        line = f"{spell} {self.random.choice(modifiers)}".strip() if chance() < 0.5 or system == "mana" else spell
        line += f" at {self.words(1, 4)}" if chance() < 0.5 else ""
        line += f" # {self.words(3, 12)}" if chance() < 0.2 else ""
        if await self.run(draft, player, f"/cast spell:{line}", partial(casting.cast, spell=line)):
            return
        if system == "reagents":
            doses = f"{spell} x{self.random.randint(2, 6)}"

            def prepare(magic, dice, standing):
                return workshop.prepare(magic, doses, None, field=False, take_modifiers=standing, dice=dice)

            action = partial(systemcommands.perform, system=SYSTEMS[system], caster=None, manner="play", do=prepare)
            await self.run(draft, player, f"/reagents prepare spell:{doses}", action)
        elif chance() < 0.3:
            await self.run(
                draft, player, "/rest time:8h", partial(resting.rest, time="8h", chosen="sleep", caster=None)
            )
        await self.run(draft, player, "/wait", partial(resting.wait, caster=None))

    async def turn(self, draft: Draft) -> None:
        name, pick = self.random.choice(list(PARTY)), self.random.random()
        player = PARTY[name][0]
        if pick < 0.75:
            await self.cast(draft, name)
        elif pick < 0.87:
            dice = f"{self.random.choice(['d20', '2d6', 'd100', '3d8'])}+{self.random.randint(1, 6)} {self.words(1, 4)}"
            await self.run(draft, player, f"/roll dice:{dice}", partial(rolling.roll, typed=dice, caster=None))
        elif pick < 0.96:
            change = f"{self.random.choice('+-')}{self.random.randint(1, 9)}"
            await self.run(draft, player, f"/hp change:{change}", partial(wounds.hp, typed=change, caster=None))
        elif pick < 0.98:
            by = f"{self.random.randint(1, 12)}{self.random.choice(['h', ' turns'])}"
            action = partial(party.pass_time, by=by, awake=False, to=None, caster=None, npcs=None)
            await self.run(draft, DM, f"/dm time by:{by}", action)
        else:
            action = partial(party.rest, time="8h", without=None, interrupted=False, caster=None, npcs=None)
            await self.run(draft, DM, "/dm rest time:8h", action)

    async def play(self) -> None:
        who = Who(GUILD, CHANNEL, DM, 1, "/campaign start", manages_channel=True)
        await campaigns.start(self.service, who, None, "The Long Road", None)
        draft = await self.service.locate(who)
        await self.seat(draft)
        while True:
            await self.service.store.commit([draft])
            draft = await self.service.locate(who)
            if draft.next_number > self.entries:
                return
            while len(draft.entries) < 1_000 and draft.next_number <= self.entries:
                await self.turn(draft)
