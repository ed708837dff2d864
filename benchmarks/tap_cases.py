"""Cases for what is tapped and not typed: the panel's controls, a post's menu, forms, pages and the live board."""

from benchmarks.cases import Case, post, view
from benchmarks.steps import BOARD, DM, HOST, Step
from bot.rules.session.controls import MOST_OPTIONS

QUESTIONED = "sleep with sand", "sleep with petals", "web with wool", "web with gum", "fireball with coal"
CROWD = 2 * MOST_OPTIONS  # With those who are there already, a DM's menu of characters then has pages.


def aiming(who: str, spell: str = "Magic Missile") -> list[Case]:
    """Return the cases that go from an open panel to a cast.

    They start afresh after the modifier, which in some systems can only be `secret`.
    """
    return [
        view(who, f">odds {spell}"),
        view(who, ">target Morg"),
        view(who, ">extras"),
        view(who, ">panel Back", timed=False),
        view(who, f">odds {spell}", timed=False),
        view(who, ">target Other words", "opening its form"),
        view(who, "=words target:the ogre note:take that"),
        post(who, ">cast"),
    ]


def upkeep(who: str) -> list[Case]:
    """Return the cases for the rest of an open panel. Its character must have rolled lately, and have a count."""
    return [
        post(who, ">roll"),
        view(who, ">hp-form"),
        post(who, "=hp amount:-1 reason:a thorn"),
        post(who, ">press Use", "using a count"),
        view(who, ">recap"),
        view(who, ">panel Back"),
        view(who, ">rests"),
        view(who, ">rest-form"),
        post(who, "=sleep time:3h"),
        post(who, ">wake"),
        view(who, ">rests", timed=False),
        post(who, ">rest Sleep"),
        post(who, ">wait"),
    ]


def learning(who: str) -> list[Case]:
    """Return the cases that go from an open panel to an attempt to learn a spell."""
    return [
        view(who, ">rests", timed=False),
        view(who, ">job Learn", "the Learn menu"),
        view(who, ">job-page"),
        post(who, ">work-on"),
    ]


def picking(who: str, work: str, *, swaps: bool = False) -> list[Case]:
    """Return the cases that go from an open panel to work on a list of spells, perhaps after taking one out."""
    return [
        view(who, ">rests", timed=False),
        view(who, f">job {work}", "opening a list"),
        *([view(who, ">job-out")] if swaps else []),
        view(who, ">job", "adding a spell"),
        post(who, f">work {work}"),
    ]


POSTS = [
    view("dave", "/help", timed=False),
    view("dave", "!help"),
    post("dave", "/cast spell:fireball at the ogre", timed=False),
    view(DM, "&Amend"),
    post(DM, "=amend value:+2 label:high ground"),
    post("cor", "/cast spell:fireball at the ogre", timed=False),
    post(DM, "&Undo"),
    post(DM, "/dm rest time:2d", timed=False),
    *(post("dave", f"/cast spell:{line}", timed=False) for line in QUESTIONED),
    view(DM, "/dm inbox", "a full page"),
    view(DM, "!inbox"),
]
PANEL = [
    post(DM, "/dm rest time:2d", timed=False),
    post("dave", "/cast spell:magic missile at the door", timed=False),
    post(DM, "/ongoing add name:Bark Hide lasts:1 day on:Dave count:9", timed=False),
    post("dave", "/roll dice:d20 attack", timed=False),
    post("dave", "/status share:true", "shared"),
    view("dave", "!mine"),
    *aiming("dave"),
    *upkeep("dave"),
    view("cor", "/status", timed=False),
    *learning("cor"),
    view("odo", "/status", timed=False),
    *picking("odo", "Prepare", swaps=True),
    post(DM, "/dm adjust by:-999 caster:Dave", timed=False),
    view("dave", "/cast spell:fireball", "refused, with its fixes", says="Fireball"),
    Case(Step("dave", ">rest", says="to go"), "from a refusal"),
    post(DM, "/dm rest time:2d", timed=False),
]
NEWCOMERS = [  # In the small campaign that the cases for Slots start.
    view(HOST, "/status", "with no character", table=4, says="character"),
    view(HOST, ">new-form", table=4),
    view(HOST, "=new name:Pip class:wizard level:1 hp:4 spells:magic missile", table=4, says="INT"),
    view(HOST, ">scores-form Fill in", table=4),
    post(HOST, "=scores int:16 wis:12", table=4),
    *(post(f"p{n}", f"/caster create name:P{n} class:fighter level:1", table=4, timed=False) for n in range(CROWD)),
    view(DM, "/status", "with a menu of characters", table=4, says="character"),
    view(DM, ">whose", table=4, says="character"),
]
BOARDS = [Case(BOARD, "posting a live board"), view(DM, "/party live:false", "stopping the board", says="stopped")]
CASES = [*POSTS, *PANEL, *NEWCOMERS, *BOARDS]
