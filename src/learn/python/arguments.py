"""Makes up a call by changing a known one a little."""

from __future__ import annotations

import re
from typing import Any

from .common import WORDS, Dice
from .traits import Path, Traits, is_number, is_record

MOST_ITEMS = 10


def is_prose(text: str) -> bool:
    """Whether changing its words leaves it the same kind of text."""
    return not re.search(r"\d", text) and (bool(re.search("[a-z]", text)) or len(text) <= 1)


def is_nest(value: Any) -> bool:
    """Whether a list has lists beside plain items, so that its depth can vary."""
    return type(value) is list and len({type(item) is list for item in value}) == 2


def is_matrix(value: Any) -> bool:
    are_rows = type(value) is list and all(type(row) is list and row for row in value)
    return are_rows and len(set(map(len, value))) == 1 and all(map(is_number, sum(value, [])))


def deepened(value: Any, levels: int) -> Any:
    """A nest with each of its inner lists that many levels further down."""
    if not is_nest(value):
        return value
    items = []
    for item in value:
        for _ in range(levels if type(item) is list else 0):
            item = [item]
        items.append(item)
    return items


def one_less(value: Any, path: Path) -> Any:
    """A copy in which the number at `path` is one less."""
    if not path:
        return value - 1
    key = path[0][1] if isinstance(path[0], tuple) else path[0]
    parts = dict(value) if isinstance(value, dict) else list(value)
    parts[key] = one_less(value[key], path[1:])
    return tuple(parts) if isinstance(value, tuple) else parts


class Varier:
    def __init__(self, traits: Traits, numbers: list[float], dice: Dice) -> None:
        self.traits, self.numbers, self.dice = traits, numbers, dice
        self.others: list[Any] = []
        self.gaps: list[float] = []

    def vary(self, call: list[Any], gaps: list[float]) -> list[Any]:
        """`gaps` are what the known call's comparisons missed their edges by."""
        self.gaps = gaps
        for _ in range(self.dice.choice([1, 1, 2, 3, 5])):
            self.others = [it for values in self.traits.by_path(call).values() for it in values]
            place = self.dice.below(len(call))
            call = [*call[:place], self.value(call[place], (place,)), *call[place + 1 :]]
        return call

    def value(self, value: Any, path: Path) -> Any:
        known = self.traits.values.get(path)
        if known and self.dice.chance(0.15):
            return self.dice.choice(known)
        if isinstance(value, bool):
            return not value
        if isinstance(value, (int, float, str)) and self.dice.chance(0.2):
            return self.dice.choice([it for it in [value, *self.others] if type(it) is type(value)])
        if is_number(value):
            return self.number(value, path)
        if isinstance(value, str):
            return self.text(value, path)
        if not isinstance(value, (list, tuple, set, dict)):
            return value
        if is_record(value, len(path), self.traits.literals):
            return self.record(value, path)
        if isinstance(value, dict):
            return dict(self.items(list(value.items()), lambda pair: self.pair(pair, path)))
        known = self.traits.values.get((*path, "item"), [])
        items = sorted(value, key=repr) if isinstance(value, set) else list(value)
        items = items or [self.dice.choice(known)] if known else items
        if all(map(is_number, items)) and self.dice.chance(0.05):
            return type(value)(-it for it in items)
        if is_matrix(value) and self.dice.chance(0.4):
            return self.matrix(list(value))
        return type(value)(self.items(items, lambda item: self.value(item, (*path, "item"))))

    def matrix(self, rows: list[list[float]]) -> list[list[float]]:
        """Changes all rows alike, so that they keep one length."""
        columns = [list(column) for column in zip(*rows)]
        ways = [columns, [[-it for it in row] for row in rows], [row[:-1] or row for row in rows]]
        wider = [[*row, self.dice.choice(self.dice.choice(rows))] for row in rows]
        return self.dice.choice([*ways, wider])

    def record(self, value: Any, path: Path) -> Any:
        key = self.dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        parts = dict(value) if isinstance(value, dict) else list(value)
        parts[key] = self.value(value[key], (*path, ("at", key)))
        return tuple(parts) if isinstance(value, tuple) else parts

    def pair(self, pair: tuple[Any, Any], path: Path) -> tuple[Any, Any]:
        key, value = pair
        if self.dice.chance(0.5):
            key = self.value(key, (*path, "item"))
        return key, self.value(value, (*path, "value")) if self.dice.chance(0.7) else value

    def items(self, items: list[Any], change: Any) -> list[Any]:
        if not items:
            return items
        place, other = self.dice.below(len(items)), self.dice.below(len(items) + 1)
        way = self.dice.choice(["change"] * 4 + ["add"] * 3 + ["repeat", "drop", "cut", "reorder"])
        if way == "change":
            items[place] = change(items[place])
        elif way in ("add", "repeat") and len(items) < MOST_ITEMS:
            items.insert(other, change(items[place]) if way == "add" else items[place])
        elif way == "drop":
            del items[place]
        elif way == "cut":
            del items[place:]
        else:
            items = self.dice.shuffled(items)
        return items

    def number(self, value: float, path: Path) -> float:
        dice = self.dice
        least, most = self.traits.ranges.get(path, (value, value))
        anywhere = least + dice.fraction() * (most - least)
        edge = dice.choice([*self.numbers, 0])
        gap = dice.choice(self.gaps or [1]) * dice.choice([-1, 1])
        step = dice.choice([-1, 0, 0, 1])
        ways = [anywhere, anywhere, anywhere, value + step, edge + step, value + gap + step]
        number = dice.choice(
            [*ways, dice.choice([least, most]), edge * dice.between(2, 20), -value]
        )
        if not abs(number) < 1e12:
            return value
        if type(value) is int:
            multiple = self.traits.steps.get(path, 1)
            return round(number / multiple) * multiple
        # Quarters are exact, so that no result hangs on the order of a sum.
        is_exact = number in (edge, value) or most - least < 2
        return float(round(number, 2) if is_exact else round(number * 4) / 4)

    def text(self, text: str, path: Path) -> str:
        dice, names = self.dice, self.traits.names.get(path)
        if names and dice.chance(0.7):
            return dice.choice(names)
        if self.traits.is_time(path):
            hours = [0, 11, 12, 13, 23, dice.below(24)]
            return f"{dice.choice(hours):02}:{dice.choice([0, 5, 30, 59]):02}"
        longer = [it for it in self.others if type(it) is str and len(it) > 3 and is_prose(it)]
        if longer and dice.chance(0.05):
            return str(dice.choice(longer)[:3])
        if dice.chance(0.15):
            literals = sorted(it for it in self.traits.literals if len(it) < 12)
            odd = [
                text.upper(),
                text.title(),
                text.lower(),
                f" {text} ",
                "",
                text + "!",
                text + "7",
            ]
            return dice.choice([*odd, dice.choice(literals or [text])])
        known = [it for it in self.traits.values.get(path, []) if isinstance(it, str)]
        letters = sorted(set("".join(known) + text)) or ["a"]
        if not is_prose(text):
            return "".join(self.items(list(text), lambda _: dice.choice(letters)))
        if len(text) == 1:
            alphabet = "abcdefghijklmnopqrstuvwxyz"
            return dice.choice(alphabet.upper() if text.isupper() else alphabet)
        stock = WORDS + ["zebra", "yes", "quiz", "level", "a", "unit"] + " ".join(known).split()
        if " " in text and dice.chance(0.6):
            return " ".join(self.items(text.split(" "), lambda _: dice.choice(stock)))
        word = dice.choice(re.findall(r"[^\W\d]+", text) or [text])
        other = dice.choice(stock)
        if dice.chance(0.5):
            other = "".join(self.items(list(word.lower()), lambda _: dice.choice(other.lower())))
        return text.replace(word, other.title() if word.istitle() else other, 1)
