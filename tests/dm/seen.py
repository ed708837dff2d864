"""Parts of an answer that the DM's tests look at."""

from tests.harness import Answer, Harness


def edits(answer: Answer) -> Answer:
    return Answer([message for message in answer.messages if message.edit])


def posts(answer: Answer, channel: str = "table") -> Answer:
    """The new public posts in one channel."""
    return Answer([each for each in answer.public.messages if not each.edit and each.channel == channel])


def pinged(game: Harness, answer: Answer, name: str) -> bool:
    return any(f"<@{game.person_id(name)}>" in each.content for each in answer.public.messages if not each.edit)


def shows_command(answer: Answer) -> bool:
    """Discord shows everyone the options of a command whose first response is public."""
    return not answer.messages[0].private


def refused(answer: Answer, words: str) -> bool:
    return answer.private and not answer.blocked and words in answer
