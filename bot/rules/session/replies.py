"""From what a command logged to who is shown what, and where."""

from bot.rules.model.audience import A_DM, ALL, PUBLIC, led
from bot.rules.model.entries import Entry, Post
from bot.rules.session import history, inbox
from bot.rules.session.session import Session, dm_channel
from bot.rules.views import cards, castpost
from bot.rules.views.cards import Card, Notice, Outsiders, Reply


def _plain(session: Session) -> bool:
    return session.options["style"] == "plain"


def _public(session: Session, entry: Entry, post: Post, channel: int) -> Notice | None:
    card = cards.card(post, PUBLIC, entry.whose, cards.stamp(entry))
    if card is None:
        return None
    card.pings = entry.pings
    return Notice(card, session.id, channel, _plain(session), entry.number)


def outsiders(session: Session) -> Outsiders:
    dms = session.dms()
    return Outsiders({sheet.owner for sheet in session.sheets()} - {0, *dms.users}, dms.roles)


def _dm_copy(session: Session, entry: Entry, post: Post, public: Notice | None) -> list[Notice]:
    if not (channel := dm_channel(session.draft)):
        return []
    card = cards.card(post, A_DM, entry.whose, cards.stamp(entry))
    buttons = inbox.buttons_for(session, entry.number)
    if card and (buttons or public is None or (card.title, card.lines) != (public.card.title, public.card.lines)):
        card.buttons = buttons or card.buttons
        if entry.kind == "cast" and entry.cast and not entry.pings and castpost.could_change(entry.cast):
            card.pings = session.dms().mentions()
        return [Notice(card, session.id, channel, _plain(session), copy_of=entry.number, kept_from=outsiders(session))]
    return []


def _answer(session: Session, entry: Entry, post: Post, reply: Reply) -> None:
    """Show whoever gave the command what the public post leaves out, or all of it if it is posted apart."""
    public = reply.public
    reply.quiet |= entry.typed_to != ALL
    if reply.quiet or post.to != ALL or {line.to for line in post.lines} - {ALL}:
        own = cards.card(post, session.viewer, entry.whose, cards.stamp(entry))
        if reply.quiet or public is None or (own and own.lines != public.card.lines):
            reply.private = own


def _add_to_answer(session: Session, entry: Entry, post: Post, public: Notice | None, reply: Reply) -> None:
    """Add to the private answer what the public post of one of the command's later entries leaves out."""
    own = cards.card(post, session.viewer, entry.whose, cards.stamp(entry))
    if own and (public is None or own.lines != public.card.lines):
        if reply.private:
            reply.private.lines = [*reply.private.lines, led(f"#{entry.number} {own.title}"), *own.lines]
        else:
            reply.private = own


def build(session: Session, answer: Card | Reply | None) -> Reply:
    reply = answer if isinstance(answer, Reply) else Reply(private=answer)
    reply.campaign, reply.plain = session.id, _plain(session)
    reply.quiet |= session.backstage  # The answer would stay in the dm-channel.
    for each in filter(None, (session, session.other)):
        for entry in each.logged:
            post = cards.post_of(entry)
            public = _public(each, entry, post, each.places[entry.number])
            copies = _dm_copy(each, entry, post, public)
            if each is session and entry is session.logged[0]:
                reply.public = public
                if not (session.backstage and copies):  # There, the copy is the answer.
                    _answer(session, entry, post, reply)
            else:
                reply.notices += [public] if public else []
                if each is session and not (session.backstage and copies):
                    _add_to_answer(session, entry, post, public, reply)
            reply.notices += copies
    if reply.public:
        reply.public.plain = reply.plain
    return reply


async def again(session: Session, number: int, channel: int) -> Notice | None:
    """Return an entry's public post as it stands now: to correct the old message, or to make up for a lost one."""
    entry, post = (await history.fetch(session, number)).as_it_stands()
    return _public(session, entry, post, channel)


async def copy_again(session: Session, number: int) -> Reply:
    """Return a reply whose only notice is the entry's copy for the `dm-channel`, if one is still due."""
    entry, post = (await history.fetch(session, number)).as_it_stands()
    return Reply(notices=_dm_copy(session, entry, post, _public(session, entry, post, 0)))
