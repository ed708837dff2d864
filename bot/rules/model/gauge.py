"""How much of a resource is left."""

from typing import Literal

from msgspec import Struct

from bot.rules.core import clock, text

Style = Literal["bar", "share", "slots", "score", "amount", "stock", "tally", "casts", "time", "wait", "state"]


class Gauge(Struct, array_like=True, omit_defaults=True):
    style: Style
    label: str
    left: int
    most: int = 0

    def __str__(self) -> str:
        match self.style:
            case "bar":
                return f"{text.bar(self.left, self.most)} {self.left}/{self.most} {self.label}"
            case "share":
                return f"{self.left}/{self.most} {self.label}"
            case "slots":
                return f"level {self.label} slots {self.left}/{self.most}"
            case "score":
                return f"{self.label} {self.left}" + (f" (of {self.most})" if self.most else "")
            case "amount":
                return f"{self.left:,} {self.label}"
            case "stock":
                return f"{text.count(self.left, self.label)} left"
            case "tally":
                return f"{self.label} x{self.left}"
            case "casts":
                return f"{text.count(self.left, 'cast')} of {self.label} since the last full rest"
            case "wait":
                return f"{self.label} {clock.span(self.left)} more"
            case "state":
                return self.label
            case "time":
                return f"{self.label} {clock.span(self.left)}"
