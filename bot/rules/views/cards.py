"""What leaves the rules: cards that hold only what their reader may see."""

import re

from msgspec import Struct, structs

from bot.rules.core import clock
from bot.rules.model.audience import Line, Viewer, visible
from bot.rules.model.entries import Button, Entry, Post
from bot.rules.model.plan import Tone
from bot.rules.views import castpost

_BARS = re.compile("[▰▱]+ ?")


class File(Struct):
    name: str
    content: bytes


class Option(Struct):
    label: str
    value: str
    hint: str = ""
    chosen: bool = False


class Menu(Struct):
    """A list to pick from. Its action is given the values that were picked."""

    prompt: str
    action: str
    options: list[Option]
    several: bool = False


class Card(Struct):
    title: str
    lines: list[Line] = []
    footer: str = ""
    tone: Tone = "plain"
    buttons: list[Button] = []
    pings: list[str] = []
    file: File | None = None
    link: str = ""  # A web address of the bot's own. One in a line would be shown as text.
    menus: list[Menu] = []
    as_text: bool = False  # It is sent as message text, where commands can be tapped on every phone.


def without_bars(words: str) -> str:
    """Return the words without the bars that picture a pool or a chance."""
    return _BARS.sub("", words)


def note(words: str) -> Card:
    return Card("", [Line(words)])


class Outsiders(Struct):
    """The players who must not read the DMs' secrets, unless they hold one of these roles."""

    players: set[int]
    dm_roles: list[int]


class Notice(Struct):
    """A card for a channel: a new post, or with `message` a correction to an old one."""

    card: Card
    campaign: int
    channel: int
    plain: bool = False
    entry: int = 0  # Its delivery is recorded, and tried until it succeeds.
    message: int = 0
    as_of: int = 0  # Where it is made again from the log: the entry that the log then reached to.
    tried: list[int] = []  # Channels that could not take it, for good.
    copy_of: int = 0  # In place of `entry`, for the `dm-channel`.
    kept_from: Outsiders | None = None


class Field(Struct):
    name: str
    label: str
    example: str
    most: int  # Characters.
    required: bool = False


class Form(Struct):
    """Boxes to type in. Its action is given what was filled in."""

    title: str
    action: str
    fields: list[Field]
    instead: str  # What to say if it can no longer be opened.


class Reply(Struct):
    campaign: int = 0
    plain: bool = False
    private: Card | None = None
    public: Notice | None = None
    quiet: bool = False  # What was typed is secret, and Discord shows a public reply's command to everyone.
    notices: list[Notice] = []
    form: Form | None = None
    turned: Card | None = None  # It takes the place of the message whose button was pressed.
    used_up: list[str] = []  # The actions of that message's buttons that go.


def post_of(entry: Entry) -> Post:
    post = entry.post
    if post is None:
        assert entry.cast
        post = castpost.post(entry.cast)
        post.buttons = [] if entry.imported else castpost.buttons(entry.cast, entry.target or entry.number)
    if not entry.remarks and not entry.proxy:
        return post
    lines = [*entry.remarks, *post.lines] if entry.kind == "amend" else [*post.lines, *entry.remarks]
    if entry.proxy:
        lines.append(
            Line(f"The DM, <@{entry.actor}>, did this for them." if entry.actor else "A DM did this for them.")
        )
    return structs.replace(post, lines=lines)


def headed(lead: str, post: Post, lines: list[Line]) -> Post:
    """Return a post about this one, with `lead` before its title, and no more public than it is."""
    return Post(f"{lead} · {post.title}", lines, post.to, post.cover and f"{lead} · {post.cover}", secret=post.secret)


def card(post: Post, viewer: Viewer, caster: int = 0, footer: str = "") -> Card | None:
    role = viewer.role(caster)
    title = post.title if post.to & role else f"{post.cover} (secret)" if post.secret and post.cover else post.cover
    if not title:
        return None
    buttons = [button for button in post.buttons if button.to & role]
    return Card(title, visible(post.lines, viewer, caster), footer, post.tone, buttons)


def stamp(entry: Entry) -> str:
    return f"#{entry.number} · {clock.date(entry.date)}" + (" · imported" if entry.imported else "")
