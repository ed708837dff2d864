"""Every command, button and autocomplete, as one evening at a usual table. Each case sets the scene for the next."""

from dataclasses import dataclass

from benchmarks.steps import DM, GUEST, HOST, Step
from tests.wire.world import File

FILES = {
    "spells": File("spells.csv", "\n".join(["name,level", *(f"Hedge Charm {c},2" for c in "ABCDEFGHIJ")]).encode()),
}
OLD_CAST = 1_990
NEWCOMER = "level:5 int:17 wis:12 hp:14 spells:fireball, lightning bolt, invisibility, web, magic missile, sleep"


@dataclass(frozen=True)
class Case:
    """A step, and how it is measured."""

    step: Step
    note: str = ""  # Tells it from others of the same command.
    timed: bool = True
    heavy: bool = False  # It reads or writes the whole log, so one campaign a round is enough.

    @property
    def subject(self) -> str:
        """Return the command, button or control that it measures."""
        mark, (path, options) = self.step.line[0], self.step.parts
        match mark:
            case "?":
                return f"Autocomplete `/{path} {list(options)[-1]}:`"
            case "!":
                return f"Button `{path}`"
            case "@":
                return f"Mention `{path.split()[0]}`"
            case "&":
                return f"Menu `{path}`"
            case ">" | "=":
                return f"Control `{path.split()[0]}`"
        return f"`/{path}`"

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.subject, self.note)))


def post(who: str, line: str, note: str = "", *, table: int = 0, timed: bool = True, heavy: bool = False) -> Case:
    """Return a case with a public answer, or an autocomplete."""
    return Case(Step(who, line, table), note, timed, heavy)


def view(
    who: str, line: str, note: str = "", *, table: int = 0, timed: bool = True, heavy: bool = False, says: str = ""
) -> Case:
    """Return a case with a private answer."""
    return Case(Step(who, line, table, private=True, says=says), note, timed, heavy)


LOOKING = [
    view("dave", "/party", timed=False),  # Loads the campaign.
    view("dave", "/party"),
    view("dave", "/status"),
    view("dave", "/odds spell:fireball +2sp"),
    view("dave", "/help"),
    view("dave", "/help topic:compare", "compare"),
    view("dave", "/spells list"),
    view("dave", "/spells info spell:fireball"),
    view("dave", "/log"),
    view("dave", "!log"),
    view("dave", f"/log entry:{OLD_CAST}", "one entry"),
    view("dave", "/log caster:Morg", "one caster"),
    view("dave", "/log csv:true", "CSV", heavy=True),
    view("ash", "/reagents stock"),
    view("cor", "/stamina pool"),
    view(DM, "/campaign show"),
    view(DM, "/dm modifier list"),
    view(DM, "/dm table what:surge"),
]
PLAYING = [
    post("dave", "/cast spell:fireball +2sp at the ogre"),
    post(DM, "/dm amend value:+2 label:high ground"),
    post(DM, "/dm interrupt"),
    post("dave", "@cast magic missile +1sp at the ogre"),
    post(DM, "/undo"),
    post(DM, "!redo"),
    post("dave", "/cast spell:again", "again"),
    post("dave", "/roll dice:2d6+1 save vs poison"),
    post("dave", "?roll dice:"),
    post("dave", "/roll dice:save vs poison", "by its label"),
    view("cor", "/cast spell:sleep secret", "secret"),
    post("dave", "/hp change:-3"),
    post(DM, "/dm heal by:1"),
    post("dave", "/rest time:8h"),
    post("dave", "/wake"),
    post("dave", "/rest time:8h", timed=False),
    post("dave", "/wait"),
    post("dave", "/rest time:8h", timed=False),
    post("dave", "!wait"),
    post(DM, "/dm time by:3h"),
    post(DM, "/dm time by:7d", "a week"),
    post("morg", "/hp change:-9", timed=False),
    post(DM, "/dm rest time:8h"),
    post(DM, "!heal"),
    post(DM, "/dm adjust by:-2 caster:Dave"),
    post(DM, "/dm modifier add value:-2 label:thick smoke until:1h"),
    post(DM, "/dm modifier remove label:thick smoke"),
]
RULING = [
    post("dave", "/cast spell:web with spider silk", "needing a ruling"),
    post(DM, "?dm amend label:sp"),
    view(DM, "/dm inbox"),
    post(DM, "!rule"),
    view(DM, "/dm rulings"),
    post(DM, "?dm rulings drop:w"),
    view(DM, f"/undo entry:{OLD_CAST}", "blocked by later entries"),
    post(DM, "!refund"),
]
SYSTEMS = [
    post("dave", "/weaving cancel spell:magic missile"),
    post("dave", "/weaving unmemorize spell:sleep"),
    post("dave", "?weaving memorize spell:s"),
    post("dave", "/weaving memorize spell:sleep"),
    post("morg", "/spellpoints pack spells:fireball, sleep, web"),
    post(DM, "/dm time by:1d awake:true", timed=False),
    post("morg", "/spellpoints study"),
    post("cor", "/stamina study"),
    post("ash", "/reagents gold change:+100"),
    post("ash", "/reagents boon spell:sleep x2"),
    post("ash", "?reagents discard spell:s"),
    post("ash", "/reagents discard spell:sleep"),
    post("ash", "/reagents prepare spell:fireball x2, sleep x3"),
    post("zed", "/mana bind spells:sleep, web"),
    post(DM, "/dm rest time:8h", timed=False),
    post("zed", "?mana release spell:s"),
    post("zed", "/mana release spell:web"),
    view("zed", "/cast spell:fireball mod -90 curse", "sure to fail"),
    view("zed", "!cancel", says="Cancelled"),
    view("zed", "/cast spell:sleep +1mana", "asking first"),
    post("zed", "!offer", "a cast"),
    post(DM, "/campaign set option:spellpoints.cogitation-day value:on"),
    view("morg", "/spellpoints cogitation-day"),
]
TYPING = [
    post("dave", "?cast spell:"),
    post("dave", "?odds spell:fireball +"),
    post("dave", "?status caster:m"),
    post("dave", "?rest time:1"),
    post("dave", "?caster create class:w"),
    post("dave", "?caster create school:i"),
    post("dave", "?caster create spells:sleep, f"),
    post("dave", "?caster edit class:w"),
    post("dave", "?caster edit school:i"),
    post("dave", "?caster edit spells:sleep, f"),
    post("dave", "?caster edit armor:l"),
    post("dave", "?spells add spells:f"),
    post("dave", "?spells learn spell:"),
    post("dave", "?spells forget spell:s"),
    post("dave", "?spells info spell:f"),
    post("dave", "?weaving unmemorize spell:s"),
    post("dave", "?weaving cancel spell:s"),
    post("morg", "?spellpoints pack spells:s"),
    post("ash", "?reagents prepare spell:s"),
    post("ash", "?reagents boon spell:s"),
    post("zed", "?mana bind spells:s"),
    post(DM, "?dm modifier add only:f"),
    post(DM, "?dm modifier add until:1"),
    post(DM, "?dm modifier remove label:h"),
    post(DM, "?dm adjust caster:Ash what:d"),
    post(DM, "?dm time by:1"),
    post(DM, "?dm time npcs:"),
    post(DM, "?dm rest time:8"),
    post(DM, "?dm rest except:Dave, m"),
    post(DM, "?dm rest npcs:"),
    post(DM, "?dm spell name:f"),
    post(DM, "?campaign set option:s"),
    post(DM, "?campaign set option:timers value:"),
]
KEEPING = [
    post("dave", "/spells learn spell:fly"),
    post("dave", "/spells add spells:knock"),
    post("dave", "/spells forget spell:knock"),
    post(DM, "/dm spell name:Frost Lance level:3 effect:1d6/level max 10"),
    view(DM, "/dm import file:spells"),
    post(DM, "!offer", "an import"),
    post(GUEST, f"/caster create name:Gwen {NEWCOMER}"),
    post(GUEST, "/caster edit level:6"),
    post(GUEST, "/caster retire"),
    post(GUEST, "/caster use caster:Gwen"),
    post(HOST, "/campaign start name:The Keep", table=1),
    view(GUEST, "/caster move channel:1"),
    view(HOST, "/dm inbox", table=1, timed=False),
    post(HOST, "!close", table=1),
    view(GUEST, "/caster move channel:1", timed=False),
    view(HOST, "/dm inbox", table=1, timed=False),
    post(HOST, "!accept", table=1),
    view(GUEST, "/forget-me"),
    view(GUEST, "!forget", "a newcomer"),
    post(DM, "/campaign link channel:2"),
    post(DM, "/campaign unlink channel:2"),
    post(DM, "?campaign recover campaign:", table=2),
    post(HOST, "/campaign recover campaign:The Keep", table=2),
    post(DM, "/campaign dm user:host"),
    view(DM, "/campaign export", heavy=True),
    post(DM, "/campaign restore file:export", table=3, heavy=True),
    view(DM, "/campaign delete", heavy=True),
    post(DM, "!delete", heavy=True),
]
