"""Cases for what is tapped and not typed: a post's menu, its form, and the pages of `/help` and the inbox."""

from benchmarks.cases import Case, post, view
from benchmarks.steps import DM, FORM, Step

QUESTIONED = "sleep with sand", "sleep with petals", "web with wool", "web with gum", "fireball with coal"


class Tap(Case):
    @property
    def subject(self) -> str:
        return f"{'Form' if self.step.line[0] == FORM else 'Menu'} `{self.step.parts[0]}`"


CASES = [
    view("dave", "/help", timed=False),
    view("dave", "!help"),
    post("dave", "/cast spell:fireball at the ogre", timed=False),
    Tap(Step(DM, "&Amend")),
    Tap(Step(DM, "=Amend value:+2 label:high ground")),
    post("cor", "/cast spell:fireball at the ogre", timed=False),
    Tap(Step(DM, "&Undo")),
    post(DM, "/dm rest time:2d", timed=False),
    *(post("dave", f"/cast spell:{line}", timed=False) for line in QUESTIONED),
    view(DM, "/dm inbox", "a full page"),
    view(DM, "!inbox"),
]
