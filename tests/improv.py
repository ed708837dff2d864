"""Seeded, random play over every system, for the property tests."""

import json
import random
import sqlite3
from contextlib import closing

PARTY = {
    "Dave": "system:weaving level:7 int:17 wis:15 str:9 con:11 hp:20",
    "Morg": "system:spellpoints level:5 int:17 wis:9 con:12 str:8 hp:13 school:invocation",
    "Ash": "system:reagents level:5 int:10 wis:10 hp:12 gold:5000",
    "Cor": "system:stamina level:5 int:15 wis:11 con:13 hp:27",
    "Zed": "system:mana level:6 int:13 wis:8 hp:12",
    "Ila": "system:slots level:7 int:16 wis:14 hp:15 school:divination",
    "Vesna": "system:weaving level:5 int:17 wis:16 hp:22",
    "Grunt": "class:fighter level:5 hp:44",
}
READY = [
    ("Ila", "/slots prepare fireball, sleep x2, web, magic missile x2, invisibility"),
    ("Vesna", "/caster multiclass class:cleric level:4"),
    ("Vesna", "/slots prepare light x2, cure light wounds x2"),
    ("Grunt", "/items add name:Wand spells:fireball x2, web, sleep, magic missile charges:20 level:6"),
    ("Grunt", "/items add name:Ring spells:light, invisibility charges:2 daily:true"),
]
SPELLS = ["fireball", "sleep", "magic missile", "web", "light", "invisibility"]
MODIFIERS = {
    "Dave": [
        *("+1sp", "+2hp", "+1str", "slow 2", "instant", "silent", "slot 3", "chain 1", "disguise sleep 2"),
        *("with amber", "with a *live* eel", "minor blue", "mod +2 luck"),
    ],
    "Morg": ["+1lvl", "+3lvl", "biomana", "mod -1 noise"],
    "Zed": ["+1mana", "+2mana", "+2hp", "unbound"],
    "Vesna": ["as cleric", "as wizard", "+1sp"],
    "Grunt": ["from wand", "from wand", "from ring", "free level 7"],
}
OWN_COMMANDS = {
    "Dave": [
        *("/weaving unmemorize {spell}", "/weaving memorize {spell}", "/weaving cancel {spell}"),
        "/rest time:2h kind:study",
    ],
    "Morg": [
        *("/spellpoints study", "/spellpoints pack {spell}", "/spellpoints cogitation-day force:true"),
        "/rest time:2h kind:cogitate",
    ],
    "Ash": [
        *("/reagents prepare {spell} x2, sleep", "/reagents prepare {spell} place:field", "/reagents gold +300"),
        *("/reagents discard {spell}", "/reagents boon {spell}", "/reagents stock"),
    ],
    "Cor": ["/stamina study", "/stamina pool", "/rest time:3h kind:rest"],
    "Zed": ["/mana bind {spell}", "/mana bind sleep, web", "/mana release {spell}"],
    "Ila": ["/slots prepare {spell}, sleep x2, web", "/slots prepare fireball, magic missile x3"],
    "Vesna": [
        *("/slots prepare light x2, cure light wounds x2", "/cast cure light wounds on {name}"),
        *("/caster multiclass class:cleric level:{level}", "/caster multiclass class:cleric remove:{flag}"),
    ],
    "Grunt": [
        *("/items edit name:wand left:9", "/items add name:Scroll spells:{spell}", "/items give name:scroll to:{name}"),
        *("/cast fireball from wand at {name}", "/cast web from wand", "/items remove name:scroll"),
    ],
}
ANYONE = [
    *("/rest {time}", "/wait", "/wait", "/wake", "/hp {change}", "/roll 2d6+1 luck", "/status", "/party", "/log"),
    *("/odds {spell}", "/spells learn haste", "/spells add knock, fly", "/spells forget knock", "/spells list"),
    *("/caster edit level:{level}", "/caster edit int:{score}", "/caster edit hp:{level}", "/help"),
    *("/caster edit book:{flag}", "/caster edit armor:leather encumbrance:2", "/spells add Zap{level} level:2"),
    *("press Confirm", "press Use", "press Pass", "@Spellwright cast {spell}"),
    *("/apply", "press Apply", "press Half", "/caster reveal", "/recap", "/ongoing list", "/hp -1d4 a trap"),
    *("/ongoing add name:Torch lasts:{time}", "/ongoing end name:{spell}", "/cast {spell} from scroll"),
    *("/items add name:Potion effect:Healing: 2d4 count:2", "/items use name:potion on:{name}", "/hp +4 temp"),
    *("/ongoing add name:Ward count:{level}", "/ongoing use name:ward", "/cast hold person on {name}, free"),
    *("press Saved", "/cast again", "/roll luck", "press Redo", "press Rest", "pick Sleep", "press Cast"),
]
DM_COMMANDS = [
    *("/dm rest {time}", "/dm rest {time} interrupted:true except:{name}", "/dm time by:{time}", "/dm heal"),
    *("/dm time by:{level}d awake:{flag}", "/dm time to:day {level}", "/dm adjust {change} caster:{name}"),
    *("/dm adjust {change} what:maximum caster:{name}", "/dm adjust {change} what:slot 1 caster:Dave"),
    *("/dm adjust {change} what:dose {spell} caster:Ash", "/dm adjust {change} what:binding {spell} caster:Zed"),
    "/dm modifier add value:{change} label:wind {level} hidden:{flag} until:next cast",
    "/dm modifier add value:{change} label:ley line to:cost caster:{name} until:{time}",
    *("/dm modifier remove ley line", "/dm amend value:{change} label:footing caster:{name}", "/dm interrupt"),
    *("/dm amend spell:{spell} caster:{name}", "/dm amend value:+2 label:amber", "/dm rulings drop:amber"),
    *("/dm inbox", "press +3", "press Seen", "press Heal", "press Refund", "/undo", "/undo entry:{entry}"),
    *("/dm spell {spell} banned:{flag}", "/dm spell name:Ice Knife level:1 effect:1d4/level", "/cast Lich: {spell}"),
    *("/caster edit caster:{name} system:{system}", "/caster retire {name}", "/caster use {name}"),
    *("/caster create name:Imp {level} level:3 int:12 wis:9 npc:{flag}", "/caster edit caster:Lich npc:{flag}"),
    *("/campaign link side{level}", "/campaign dm user:helper remove:{flag}", "/campaign set {option}"),
    *("/campaign set {option}", "/campaign set {option}", "/log entry:{entry}", "/status Lich share:true"),
    *("/dm round count:{level}", "/apply", "press All", "/cast Lich: {spell} at {name}"),
    *(
        "/ongoing add name:Bleeding on:{name} each:1d4 lasts:3 rounds",
        "/dm round caster:{name}",
        "/dm amend effect:half",
    ),
]
OPTIONS = {
    "spell-list": ["default", "adnd", "srd35", "classic"],
    "stamina.formula": ["short", "full"],
    "stamina.recovery": ["rest", "generous"],
    "reagents.shelf-life": ["none", "2d"],
    "spellpoints.repeat": ["add", "double"],
    "spellpoints.cogitation-day": ["on", "off"],
    "deaths-door": ["on", "off"],
    "weaving.cost": ["default", "1, 2, 4"],
    "stamina.pool": ["default", "3*level + int"],
    "healing": ["default", "level"],
    "style": ["plain", "embed"],
}
SYSTEMS = ["weaving", "spellpoints", "reagents", "stamina", "mana", "slots"]


async def seat_party(table):
    known = ", ".join(SPELLS)
    await table("as dm\n/campaign start")
    await table("/campaign set spellpoints.biomana value:on\n/campaign set spellpoints.cogitation value:on")
    await table(f"/caster create name:Lich level:12 int:19 wis:12 hp:40 npc:true spells:{known}")
    for name, sheet in PARTY.items():
        spells = "" if name == "Grunt" else f"spells:{known}"
        assert (await table(f"/caster create name:{name} {sheet} {spells}", who=name)).posted
    for name, line in READY:
        assert (await table(line, who=name)).posted


def moves(seed, count):
    """Who speaks, and their line. Some lines are refused, as in real play."""
    rng = random.Random(seed)
    for step in range(count):
        name, option = rng.choice(list(PARTY)), rng.choice(list(OPTIONS))
        extras = rng.sample([*MODIFIERS.get(name, []), "", "", "at the orc", "at {name}", "secret"], 2)
        cast = "/cast {spell} " + ", ".join(filter(None, extras))
        who, lines = rng.choices(
            [(name, [cast]), (name, OWN_COMMANDS[name]), (name, ANYONE), ("dm", DM_COMMANDS)], [6, 4, 4, 7]
        )[0]
        yield (
            who,
            rng.choice(lines).format(
                name=name,
                spell=rng.choice(SPELLS),
                time=rng.choice(["20m", "1h30", "5h", "6.5h", "8h", "8h", "30h"]),
                change=rng.choice(["-30", "-3", "-1", "+1", "+2", "+30"]),
                level=rng.randint(1, 20),
                score=rng.choice([3, 9, 12, 17, 19, 30]),
                flag=rng.choice(["true", "false", "false"]),
                entry=rng.randint(1, 10 + step // 2),
                system=rng.choice(SYSTEMS),
                option=f"{option} value:{rng.choice(OPTIONS[option])}",
            ),
        )


def query(table, sql, *values):
    with closing(sqlite3.connect(table.database)) as db:
        return db.execute(sql, values).fetchall()


def on_disk(table, campaign=1):
    """Every row of the campaign, as it is stored."""
    rows = query(table, "SELECT kind, key, doc FROM rows WHERE campaign = ?", campaign)
    return {(kind, key): json.loads(doc) for kind, key, doc in rows}


def newest(table, campaign=1):
    return query(table, "SELECT max(number) FROM entries WHERE campaign = ?", campaign)[0][0]
