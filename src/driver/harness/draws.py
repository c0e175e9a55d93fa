"""Turns every way of drawing into picks from a population, so that one game can be dealt to all."""

from __future__ import annotations

import random
import sys

from .wire import portable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from typing import Any, Callable

# `random()` is a pick among this many fractions.
FRACTIONS = range(10**6)
# The most draws of one step that are reported.
MOST_MADE = 300


class Picker:
    """Takes the place of the `random` module's functions."""

    def pick(self, population: Sequence[Any], taken: Collection[int] = ()) -> int:
        """A place in `population` that is not taken."""
        raise NotImplementedError

    def order(self, items: Sequence[Any]) -> list[int]:
        """The places of `items` after a shuffle."""
        raise NotImplementedError

    def several(self, population: Sequence[Any], count: int) -> list[int]:
        """That many different places."""
        raise NotImplementedError

    def install(self, replace: Callable[[object, str, object], None]) -> None:
        weighted, bits = vars(random)["_inst"].choices, random.getrandbits

        def choice(seq: Sequence[Any]) -> Any:
            if not len(seq):
                raise IndexError("Cannot choose from an empty sequence")
            return seq[self.pick(seq)]

        def randrange(start: int, stop: int | None = None, step: int = 1) -> Any:
            numbers = range(start) if stop is None else range(start, stop, step)
            if not numbers:
                raise ValueError("empty range for randrange()")
            return choice(numbers)

        def choices(population: Any, weights: Any = None, *, k: int = 1, **more: Any) -> Any:
            if weights is not None or more:
                return weighted(population, weights, k=k, **more)
            return [choice(population) for _ in range(k)]

        def sample(population: Sequence[Any], k: int) -> list[Any]:
            if not 0 <= k <= len(population):
                raise ValueError("Sample larger than population or is negative")
            return [population[place] for place in self.several(population, k)]

        def shuffle(x: list[Any]) -> None:
            x[:] = [x[place] for place in self.order(x)] if x else []

        def fraction() -> float:
            return (self.pick(FRACTIONS) + 0.5) / len(FRACTIONS)

        def below(size: int) -> int:
            return self.pick(range(size))

        functions: list[Any] = [choice, randrange, choices, sample, shuffle]
        named = {function.__name__: function for function in functions} | {"random": fraction}
        for name, function in named.items():
            replace(random, name, function)
        replace(random, "getrandbits", lambda k: below(2**k) if k < 20 else bits(k))
        for kind in (random.SystemRandom, random.Random):
            for name, function in {**named, "_randbelow": below}.items():
                replace(kind, name, staticmethod(function))


def describe(population: Sequence[Any], index: int) -> dict[str, Any]:
    """A pick, as a `Draw` of playgrade's."""
    draw: dict[str, Any] = {"index": index, "size": len(population)}
    if population is not FRACTIONS:
        draw["value"] = portable(population[index])
        draw["least"] = least_of(population)
    return draw


def least_of(population: Sequence[Any]) -> int | None:
    if isinstance(population, range):
        return min(population[0], population[-1])
    are_whole = isinstance(population[0], int) and set(map(type, population)) == {int}
    return min(population) if are_whole else None


def place_by_value(
    population: Sequence[Any], draw: dict[str, Any], taken: Collection[int]
) -> int | None:
    """Where `population` holds what the solution drew, if that must mean the same there."""
    value = draw.get("value")
    if isinstance(population, range) or value is None:
        return None
    if isinstance(value, str):
        texts = [item.strip().lower() if isinstance(item, str) else None for item in population]
        return free_place(texts, value.strip().lower(), taken)
    # The numbers from 0 stand for the numbers from 1, unless they are what is left of them.
    is_shifted = least_of(population) != draw.get("least") and len(population) >= draw["size"]
    items = [portable(item) for item in population]
    return None if is_shifted else free_place(items, value, taken)


def free_place(items: list[Any], value: object, taken: Collection[int]) -> int | None:
    """A word may have a letter twice, so the first copy may have been drawn already."""
    places = [place for place, item in enumerate(items) if item == value]
    return min(places, key=lambda place: place in taken, default=None)


def scaled(index: int, size: int, new_size: int) -> int:
    """The place among `new_size` choices that goes with a place among `size`."""
    if abs(new_size - size) > 1:
        middle = (2 * index + 1) * new_size // (2 * size)
        # Where there is room, it also suits a program that takes a large draw modulo `size`.
        return middle - middle % size + index if new_size > 2 * size * size else middle
    # With one choice too many or too few, only the last one goes wrong.
    return new_size - 1 if index == size - 1 else min(index, new_size - 1)


def fit_of(population: Sequence[Any], index: int, served: dict[str, Any]) -> str:
    """How a pick compares with the solution's, as a `Fit` of playgrade's."""
    sizes = len(population), served["size"]
    if abs(sizes[0] - sizes[1]) > 1:
        return "alike" if len(FRACTIONS) in sizes else "unlike"
    is_same = sizes[0] == len(FRACTIONS) or portable(population[index]) == served.get("value")
    return "same" if is_same else "alike"


def is_wording(population: Sequence[Any]) -> bool:
    """Whether these are sentences, as in a choice among ways to say well done."""
    return all(isinstance(item, str) and item.endswith(("!", ".", "?")) for item in population)


class Served(Picker):
    """Gives a program the draws that the solution made."""

    def __init__(self, bits: Callable[[int], int], place: Callable[[Any], Any]) -> None:
        self.bits = bits
        self.place = place
        self.made: list[dict[str, Any]] = []

    def follow(self, order: dict[str, Any]) -> None:
        self.left: list[dict[str, Any]] = order["list"][::-1]
        self.passed_over = 0
        self.ignored: list[int] = order["ignored"]
        self.mirrored: list[int] = order["mirrored"]
        self.from_back: bool = order["from_back"]
        self.deals: bool = order["deals"]
        self.shift: int | None = order["shift"]

    def next_index(self, size: int) -> int:
        """The next pick as the solution made it, for a function that the solution plays."""
        return int(self.left.pop()["index"] if self.left else self.bits(64)) % size

    def pick(self, population: Sequence[Any], taken: Collection[int] = ()) -> int:
        index = self.next_place(population, taken)
        self.skip_rest_of_shuffle()
        return index

    def several(self, population: Sequence[Any], count: int) -> list[int]:
        places: list[int] = []
        for _ in range(count):
            places.append(self.next_place(population, places))
        self.skip_rest_of_shuffle()
        return places

    def order(self, items: Sequence[Any]) -> list[int]:
        is_served = bool(self.left)
        places = [self.next_place(items, ())]
        while len(places) < len(items) and self.left and (self.deals or self.left[-1].get("spare")):
            places.append(self.next_place(items, places))
        self.skip_rest_of_shuffle()
        rest = sorted(set(range(len(items))).difference(places))
        places += rest if is_served else sorted(rest, key=lambda _: self.bits(64))
        return places[::-1] if self.from_back else places

    def skip_rest_of_shuffle(self) -> None:
        while not self.deals and self.left and self.left[-1].get("spare"):
            self.left.pop()

    def place_of_shifted(self, population: Sequence[Any]) -> int | None:
        """For a program that draws among free places where the solution draws until it finds one,
        or the other way round. The draws that it has no use for are passed over.
        """
        if self.shift is None or population is FRACTIONS:
            return None
        for place in reversed(range(len(self.left))):
            value = self.left[place].get("value")
            if isinstance(value, int) and value + self.shift in population:
                del self.left[place + 1 :]
                return population.index(value + self.shift)
        return None

    def next_place(self, population: Sequence[Any], taken: Collection[int]) -> int:
        size = len(population)
        line = (self.place(sys._getframe()) or ("", 0))[1]
        index = None if line in self.ignored else self.place_of_shifted(population)
        served = self.left[-1] if self.left else None
        if served and index is None:
            index = place_by_value(population, served, taken)
        if line in self.ignored or (index is None and is_wording(population)):
            # A loop that draws until it likes the result must not get the first choice for ever.
            self.passed_over += 1
            if self.passed_over < MOST_MADE:
                return min(len(taken), size - 1)
            served = None
        if served is None:
            index, fit = self.bits(64) % size, "extra"
        else:
            self.left.pop()
            # The solution draws among what is left, and the program takes a sample or shuffles.
            is_among_rest = bool(taken) and served["size"] == size - len(taken)
            if index is None and is_among_rest:
                index = [place for place in range(size) if place not in taken][served["index"]]
            elif index is None:
                index = scaled(served["index"], served["size"], size)
            if line in self.mirrored:
                index = size - 1 - index
            fit = fit_of(population, index, served | {"size": size} if is_among_rest else served)
        while index in taken:
            index = (index + 1 if served else self.bits(64)) % size
        if len(self.made) < MOST_MADE:
            draw = describe(population, index) | {"spare": bool(taken)}
            self.made.append({"line": line, "draw": draw, "fit": fit})
        return index
