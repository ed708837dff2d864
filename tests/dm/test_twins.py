"""Two campaigns that differ only in a secret look the same to another player, in every view.

Each pair plays one script, in which `{this|that}` is where they differ. The party has a caster of every system.
"""

import random
import re

import pytest

from tests.dm.seen import shows_command
from tests.harness import Answer, new_table
from tests.walking import controls, forms

SPELLS = "spells:fireball, lightning bolt, web, sleep, magic missile"
PARTY = [
    "dm /campaign start name:The Barrow",
    "dm /campaign set option:dm-channel value:dm-notes",
    f"eve /caster create name:Eve level:12 int:18 wis:12 hp:30 {SPELLS}",
    f"dave /caster create name:Dave level:20 int:18 wis:12 str:12 hp:30 {SPELLS}",
    f"morg /caster create name:Morg level:20 system:spellpoints int:17 wis:18 hp:30 {SPELLS}",
    f"ash /caster create name:Ash level:9 system:reagents int:14 hp:30 gold:9000 {SPELLS}",
    "cor /caster create name:Cor level:9 system:stamina class:cleric wis:15 int:11 con:13 hp:30",
    f"zed /caster create name:Zed level:20 system:mana int:13 hp:30 {SPELLS}",
    "ash /reagents prepare spell:fireball, web x2, sleep x4",
    "ash /wait",
    "odo /caster create name:Odo level:9 class:cleric wis:16 int:16 hp:30",
    "odo /slots prepare spells:bless x2, hold person x2, cure light wounds x2",
    f"odo /caster multiclass class:wizard level:9 {SPELLS}",
    "grunt /caster create name:Grunt level:9 class:fighter hp:90",
    "grunt /items add name:Wand spells:fireball x3, web, sleep charges:20",
]
# Every die of a line shows the face after its `@`, or else 12 or the die's highest. That keeps the outcomes the same.
PLAY = [
    "eve /cast sleep with sand",
    "eve /hp -2",
    "dave /cast sleep",
    "dave /cast web chain 1, with cobweb",
    "dave /hp -3",
    "morg /cast sleep confirm @1",
    "morg /cast fireball confirm @1",
    "ash /cast sleep",
    "cor /cast bless confirm",
    "cor /stamina study",
    "zed /cast sleep +4mana confirm",
    "zed /mana bind spells:magic missile",
    "dm /dm adjust by:-1 caster:Dave",
    "dm /dm amend value:+1 label:high ground caster:Dave",
    "dm /dm time by:2h",
    "dm /dm modifier add value:+1 label:ley line until:next cast",
    "dm /campaign set option:stamina.formula value:full",
    "dm /party share:true",
    "odo /cast bless",
    "grunt /cast sleep from wand",
    "dm /dm round count:3",
]
TAKE_BACK = ["dm /dm interrupt", "dm /undo", "dm /undo", "dm /undo entry:{last}"]
NPC = "dm /caster create npc:true hp:{20|90} level:{9|20} int:{13|19} wis:{12|18} con:{9|17}"

# What is secret, and the players from whom it is.
SECRETS = {
    "an NPC's numbers": (
        ["eve"],
        [
            f"{NPC} name:Lich spells:{{web|web, fireball}}",
            f"{NPC} name:Hag system:spellpoints spells:web points:{{9|40}}",
            f"{NPC} name:Imp system:reagents spells:web gold:{{0|900}}",
            f"{NPC} name:Seer system:stamina class:{{cleric|druid}}",
            f"{NPC} name:Ghoul system:mana spells:web",
            f"{NPC} name:{{Baron|Witch}} system:{{weaving|mana}}",
            "dm /dm adjust caster:Imp what:dose web by:{1|3}",
            "dm /cast Hag: web @1",
            "dm /cast Imp: web",
            "dm /cast Seer: light",
            "dm /cast Ghoul: web +{5|7}mana",
            "dm /cast {Baron|Witch}: {sleep|light} free secret",
            "dm /cast Lich: web {+1sp|silent}, with {silk|hair}",
            *TAKE_BACK,
            "dm /dm amend value:{0|+2} label:{silk|hair}",
            "dm /hp {-1|-9} caster:Lich",
            "dm /rest {2h|3h} caster:Hag",
            "dm /roll {d4|d6} caster:Lich",
            "dm /dm modifier add value:{+1|+2} label:{rage|fear} caster:Lich",
            "dm /dm rest time:8h npcs:Lich, {Baron|Witch}",
            "dm /status caster:Lich share:true",
        ],
    ),
    "a secret cast": (
        ["eve"],
        [
            "morg /cast {fireball +1lvl|web} secret @1",
            "ash /cast {fireball|web} secret",
            "cor /cast {bless|cure serious wounds} secret",
            "zed /cast {fireball +7mana|sleep +3mana +2hp} secret",
            "dave /cast {fireball +4hp +1str, with soot|web}, secret at {the duke|the door} # {sorry|ha} @5",
            *TAKE_BACK,
            "dm /dm amend spell:{lightning bolt|web +1sp}",
            "dave /cast sleep",
            "dm /undo entry:20 refund:true",
            "dm /dm rest time:5h",
        ],
    ),
    "a secret cast, after a night, a ruling and edits": (
        ["eve"],
        [
            "zed /mana bind spells:fireball, web",
            "zed /wait",
            "zed /cast {fireball|web} secret",
            "ash /cast {fireball|web} secret",
            "cor /cast {bless|flame strike} secret",
            "morg /cast {fireball|web} secret @1",
            "odo /cast {hold person|bless} secret",
            "grunt /cast {fireball|web} from wand secret",
            "dave /cast {fireball|web} secret, with soot",
            "dave /cast fireball with soot",
            "dm /dm amend value:+2 label:soot",
            "dave /caster edit int:19 points:9",
            "ash /reagents gold change:+5",
            "dm /dm rest time:6h interrupted:true",
            "dm /dm rest time:2h",
            "dm /dm rest time:8h",
            "cor /caster edit level:10",
            "grunt /items edit name:wand level:9",
            "dm /dm time by:3d",
        ],
    ),
    "secret items, counts and damage each round": (
        ["eve"],
        [
            "grunt /items add name:Potion effect:Healing: 2d4+2 lasts:1 hour count:3",
            "grunt /items add name:Elixir lasts:2 hours count:2",
            "grunt /items use name:{potion|elixir} secret:true",
            "dave /cast {stoneskin|mirror image} on me, free, secret",
            "dave /ongoing use name:{stoneskin|mirror image}",
            "dm /ongoing add name:{Rot|Fever} on:Eve each:{1d4|1d6} lasts:{3|9} rounds hidden:true",
            f"{NPC} name:Lich spells:hold person, acid arrow",
            "dm /cast Lich: {hold person|acid arrow} on Eve, secret",
            "eve /cast dispel magic on Dave, free",
            "dm /dm round count:2",
            "dave /roll {1d20+5 listen|2d6 pick the lock} secret:true",
            "dave /cast again",
        ],
    ),
    "trickery": (
        ["eve"],
        [
            "dave /cast {fireball +2sp|web +2hp} disguise sleep 3 at the guard # {now|ha}",
            *TAKE_BACK,
            "dm /dm amend spell:{lightning bolt|magic missile} disguise sleep 3 at the guard",
            "dave /status share:true",
        ],
    ),
    "a hidden modifier": (
        ["eve", "dave"],
        [
            "dm /dm modifier add value:{-1|+2} label:{curse|omen} hidden:true until:{9d|removed}",
            "dm /dm modifier add value:{+1|-1} label:{ring|amulet} hidden:true caster:Dave",
            "dm /dm modifier add value:-9 label:trap hidden:true caster:{Eve|Zed} only:{wish|light} until:next cast",
            "morg /cast fireball +1lvl @1",
            "ash /reagents prepare spell:web place:field @1",
            "dave /cast fireball with ash",
            *TAKE_BACK,
            "dm /dm amend value:{+2|-2} label:{ring|amulet}",
            "dm /dm modifier remove label:{ring|amulet}",
            "dm /status caster:Dave share:true",
        ],
    ),
    "a dud": (
        ["eve", "ash"],
        [
            "ash /reagents prepare spell:magic missile x3 place:field @{1|20}",
            "ash /wait",
            "ash /reagents discard spell:magic missile doses:1",
            "ash /undo",
            "ash /reagents prepare spell:magic missile x2 place:field @{20|1}",
            "dm /dm time by:1 turn",
            "ash /wake",
            "dm /dm adjust caster:Ash what:dose magic missile by:-1",
            "dm /status caster:Ash share:true",
        ],
    ),
    "a Cogitation Day": (
        ["eve"],
        [
            "dm /campaign set option:spellpoints.cogitation-day value:on",
            "dm /dm time by:4d",
            "morg /spellpoints {study|cogitation-day force:true}",
            "dm /dm rest time:8h",
            "dm /dm time by:4d awake:true",
            "morg /cast fireball @1",
            *TAKE_BACK,
            "morg /spellpoints study",
            "morg /status share:true",
        ],
    ),
}
LAST = "caster move", "caster retire", "forget-me"  # They leave the watcher with no character.
NAMES = ["Dave", "Morg", "Ash", "Cor", "Zed", "Odo", "Grunt", "Lich", "Hag", "Imp", "Seer", "Ghoul", "Baron"]
CLOCKS = re.compile(r"<t:\d+|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|(?:offer|cancel):\d+|do:[0-9a-f]+")


def look(answer):
    files = [path.read_text(encoding="utf-8") for path in answer.files]
    return CLOCKS.sub("", f"{answer!r} {answer.custom_ids} {answer.choices} {answer.form} {files}")


class Twin:
    def __init__(self, table, side):
        self.table, self.side, self.last = table, side, 0

    async def play(self, step, watchers):
        """What the watchers see of one step: its posts, its command if Discord shows that, and their own replies."""
        step = re.sub(r"\{([^{}|]*)\|([^{}]*)}", lambda found: found[self.side], step).format(last=self.last)
        who, _, line = step.partition(" ")
        line, _, face = line.partition(" @")
        answer = await self.table(line, who=who, dice=[int(face or 12)] * 60)
        assert not answer.blocked, answer
        stamps = [int(number) for number in re.findall(r"#(\d+) · Day", answer.text)]
        assert stamps or "share:" in line, f"{line!r} was refused: {answer}"
        self.last = max([self.last, *stamps])
        seen = [m for m in answer.messages if m.channel != "dm-notes" and (who in watchers or not m.private)]
        return line * shows_command(answer), look(Answer(seen))

    async def views(self, who):
        """Everything that this person can ask for, or be refused."""
        table, seen = self.table, {}
        asks = "/status", "/log", "/spells list", "/odds sleep", "/reagents stock", "/spellpoints cogitation-day"
        lines = [
            *("/recap", "/ongoing list", "/apply", "/items list caster:Grunt"),
            *("/party", "/status", "/help", "/campaign show", "/log csv:true", "/spells info spell:entangle"),
            *("/odds fireball +1sp", "/odds magic missile", "/cast magic missile +99sp", "/cast Witch: web"),
            *(f"{ask} caster:{name}" for name in NAMES for ask in asks[: 6 if name in ("Morg", "Ash") else 4]),
            *(f"/log entry:{number}" for number in range(len(PARTY) + 1, self.last + 2)),
            *(f"/log before:{number}" for number in range(self.last + 1, len(PARTY), -10)),
        ]
        if who == "eve":
            lines += [f"/undo entry:{number}" for number in range(len(PARTY) + 1, len(PARTY) + 8)]
        for line in lines:
            seen[line] = look(await table(line, who=who))
        for number in range(len(PARTY) + 1, len(PARTY) + 7):
            for action in f"log:0:{number}", f"wait:{number}:1":
                seen[action] = look(await table.press_id(f"sw:1:{action}"))
        for name, command in table.raw.commands.items():
            for option in command.get("options", []):
                if option.get("autocomplete"):
                    line = f"/{name} {option['name']}:"
                    seen[line] = await table.complete(line)
        for line in "/cast magic missile", "/cast Dave: ", "/cast Lich: ", "/spells info spell:ent":
            seen[f"{line}…"] = await table.complete(line)
        return seen

    async def walk(self, who):
        """Give every command that the bot has, with each option, and use every control that comes of it."""
        table, used = self.table, set()
        many = dict.fromkeys(("caster", "on"), NAMES) | {"entry": range(self.last, len(PARTY), -4)}

        async def visit(line, depth):
            answer = await table(line, who=who, dice=[12] * 60)
            yield line, look(answer)
            for control in controls(answer) if depth < 3 else ():
                if (kind := (depth, *control.split()[:2])) not in used:
                    used.add(kind)
                    async for each in visit(control, depth + 1):
                        yield each
                    if depth < 2:
                        await table(line, who=who, dice=[12] * 60)  # The screen may have turned to another.

        for name, command in sorted(table.raw.commands.items(), key=lambda pair: pair[0] in LAST):
            for line in forms(name, command, __file__, {} if name.startswith(("dm ", "campaign ")) else many):
                async for each in visit(line, 0):
                    yield each


@pytest.mark.parametrize("secret", SECRETS)
async def test_twin_campaigns_look_the_same(secret):
    watchers, script = SECRETS[secret]
    further = random.Random(secret).sample(PLAY, len(PLAY))
    async with new_table() as one, new_table() as other:
        twins = Twin(one, 1), Twin(other, 2)
        for twin in twins:
            await twin.table("in dm-notes\nin table")
        for part, lookers in (PARTY, []), (script, watchers), (["dave /cast sleep", *further], watchers):
            for step in part:
                this, that = [await twin.play(step, watchers) for twin in twins]
                assert this == that, step
            for who in lookers:
                this, that = [await twin.views(who) for twin in twins]
                assert this == that
        this, that = [[each async for each in twin.walk("eve")] for twin in twins]
        assert [pair for pair in zip(this, that, strict=False) if pair[0] != pair[1]][:1] == []
        assert len(this) == len(that) > 500
        assert look(await one("/log csv:true", who="dm")) != look(await other("/log csv:true", who="dm"))
