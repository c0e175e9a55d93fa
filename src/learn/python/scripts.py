"""Players that follow what has been played before."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from types import FrameType
from typing import Any

from .common import Dice, scaled
from .runs import Player, Run, Typed


class Script(Player):
    """Types these lines, with these draws on each screen. Any more are seeded."""

    def __init__(self, typed: list[Typed], draws: Sequence[list[Any]], seed: int = 0) -> None:
        self.typed, self.draws, self.dice = typed, draws, Dice(seed)

    def type_line(self, run: Run, frames: list[FrameType]) -> Typed | None:
        place = len(run.screens) - 1
        return replace(self.typed[place]) if place < len(self.typed) else None

    def pick(self, run: Run, size: int) -> int:
        screen, made = len(run.screens) - 1, len(run.screens[-1].draws)
        if screen >= len(self.draws) or made >= len(self.draws[screen]):
            return self.dice.below(size)
        draw = self.draws[screen][made]
        return scaled(draw["index"], draw["size"], size)

    def pick_again(self, taken: int, size: int) -> int:
        """Taking the next place would make some samples likelier than others."""
        return self.dice.below(size)


def script_of(run: Run) -> Script:
    return Script(run.typed(), [screen.draws for screen in run.screens])


class Answers(Player):
    """Gives a function the lines and picks that it has had so far, and notes what it needs next."""

    def __init__(self, answers: list[Any]) -> None:
        self.left = answers[::-1]
        self.need: object = None
        # How much the function had printed when it got the last answer.
        self.printed = 0

    def take(self, run: Run, need: object) -> Any:
        if not self.left:
            self.need = need
            return None
        self.printed = len("".join(run.texts()))
        return self.left.pop()

    def type_line(self, run: Run, frames: list[FrameType]) -> Typed | None:
        line = self.take(run, "ask")
        return None if line is None else Typed(str(line))

    def pick(self, run: Run, size: int) -> int | None:
        index = self.take(run, {"pick": size})
        return None if index is None else int(index) % size
