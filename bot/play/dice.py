"""Dice that the `dice` line can load."""

import random
from collections import deque
from collections.abc import Iterable


class LoadedDice:
    """Gives the loaded faces first, then random ones: from the system, or repeatable from a seed."""

    def __init__(self, seed: int | None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)
        self._faces: deque[int] = deque()

    def load(self, faces: Iterable[int]) -> None:
        self._faces = deque(faces)

    def __call__(self, sides: int) -> int:
        return min(self._faces.popleft(), sides) if self._faces else self._random.randint(1, sides)
