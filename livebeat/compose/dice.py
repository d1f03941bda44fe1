"""Chance that is the same on every machine and every version of Python."""

import random
from collections.abc import Sequence


class Dice:
    """Of the `random` module, only `random()` is promised never to change, so every throw is made from it."""

    def __init__(self, *names: object) -> None:
        self._random = random.Random(" ".join(map(str, names))).random

    def pick[T](self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]
