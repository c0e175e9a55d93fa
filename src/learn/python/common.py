"""What all of the learner uses: parts of the harness, its own chance, and its one error."""

from __future__ import annotations

import _random
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from harness.draws import Picker, describe, is_wording, scaled
    from harness.wire import holds_a_list_twice, portable, revived
else:
    from _playgrade.draws import Picker, describe, is_wording, scaled
    from _playgrade.wire import holds_a_list_twice, portable, revived

__all__ = ["WORDS", "Dice", "Picker", "Refusal", "describe", "is_wording", "portable", "revived"]
__all__ += ["holds_a_list_twice", "scaled"]

Item = TypeVar("Item")

# Typed where any word will do. There are few, so that they come up again.
WORDS = ["maple", "river", "otter", "kayak", "cedar", "banjo"]


class Refusal(Exception):
    """Why the lab cannot be learned. `spot` is a line of the solution, or a key of lab.toml."""

    def __init__(self, spot: int | str, cause: str, remedy: str) -> None:
        self.said = {"spot": spot, "cause": cause, "remedy": remedy}


class Dice:
    """The learner's own chance. The `random` module is taken over for the solution's."""

    def __init__(self, seed: int) -> None:
        self.fraction = _random.Random(seed).random

    def below(self, size: int) -> int:
        return int(self.fraction() * size)

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def chance(self, share: float) -> bool:
        return self.fraction() < share

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def weighted(self, items: Sequence[Item], weights: Sequence[float]) -> Item:
        left = self.fraction() * sum(weights)
        for item, weight in zip(items, weights):
            left -= weight
            if left < 0:
                return item
        return items[-1]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())
