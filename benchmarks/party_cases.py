"""Cases for the whole party: wounds, outcomes, items, second classes and Slots."""

from benchmarks.cases import Case, post, view
from benchmarks.steps import DM, Lucky

REVEALING = [post("cor", "/caster reveal")]  # After a secret cast.
WOUNDS = [
    post(DM, "/dm rest time:2d", timed=False),
    post("cor", "/cast spell:fireball at Dave and Morg", "on two characters"),
    post("dave", "!apply"),
    view("ash", "/recap"),
    post("morg", "/apply half:true"),
    post(DM, "/hp change:-1d4 falling rocks caster:Dave, Morg, Ash", "dice, on three"),
    post(DM, "/dm heal", timed=False),
    post("cor", "/cast spell:hold person on Ash, free", timed=False),
    post("ash", "/apply saved:true", "a save"),
    Case(Lucky("dave", "/cast spell:fireball mod +90 luck at the ogre", says="Wow ·"), timed=False),
    post(DM, "!effect"),
    Case(Lucky("dave", "/cast spell:sleep mod -90 curse", says="Backfire ·"), timed=False),
    post(DM, "!drain"),
]
ITEMS = [
    post("dave", "?items add spells:fireball x2, b"),
    post("dave", "/items add name:Wand of Fire spells:fireball x2, burning hands charges:20 level:6"),
    view("dave", "/items list"),
    post("dave", "/cast spell:fireball from wand at the ogre", "from an item"),
    post("dave", "?items edit name:w"),
    post("dave", "?items edit spells:f"),
    post("dave", "/items edit name:wand left:12"),
    post("dave", "?items give name:w"),
    post("dave", "?items give to:m"),
    post("dave", "/items give name:wand to:Morg"),
    post("morg", "?items remove name:w"),
    post("morg", "/items remove name:wand"),
    post("dave", "/items add name:Potion of Healing effect:Healing: 2d4+2 count:2", "a stack"),
    post("dave", "?items use name:p"),
    post("dave", "?items use name:potion on:m"),
    post("dave", "/items use name:potion on:Morg"),
]
CLASSES = [
    post("ash", "?caster multiclass class:c"),
    post("ash", "?caster multiclass spells:s"),
    post("ash", "/caster multiclass class:cleric level:5 system:slots"),
    view("ash", "/status", "two classes"),
]
SLOTS = [
    post("odo", "?slots prepare spells:sleep x2, f"),
    post("odo", "/slots prepare spells:sleep x2, magic missile x2, web x2, fireball x3"),
    post(DM, "/campaign start system:stamina", table=4, timed=False),
    post("odo", "/caster create name:Ana system:slots class:cleric level:5 wis:16", table=4, timed=False),
    post("odo", "/slots domains first:fire second:sun", table=4),
    post("cor", "/caster create name:Eva system:slots level:5 int:16 school:evocation", table=4, timed=False),
    post("cor", "/slots barred first:necromancy second:illusion", table=4),
    post("zed", "/caster create name:Ivo system:slots level:5 int:16 school:divination", table=4, timed=False),
    view("zed", "/status", table=4, timed=False),
    view("zed", ">rests", table=4, timed=False),
    view("zed", ">decision Choose barred", table=4),
    view("zed", ">decision Necromancy", "with a pick", table=4),
    post("zed", ">decide", table=4),
]
CASES = [*WOUNDS, *ITEMS, *CLASSES, *SLOTS]
