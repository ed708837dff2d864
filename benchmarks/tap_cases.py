"""Cases for what is tapped and not typed: a post's menu, its form, and the pages of `/help`."""

from benchmarks.cases import Case, post, view
from benchmarks.stage import FORM
from benchmarks.steps import DM, Step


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
]
