"""What held in all the known calls of a function, so that made-up calls can keep to it."""

from __future__ import annotations

import math
import re
from collections import Counter
from itertools import product
from typing import Any

# An argument's place, and the steps from it to a value inside.
Path = tuple[Any, ...]
# Something about a call that a handout may rule out: its kind, its path, and any details.
Trait = tuple[Any, ...]

TIME = re.compile("([01][0-9]|2[0-3]):[0-5][0-9]")
COLLECTIONS = (list, tuple, set, frozenset, dict)


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def is_record(value: Any, depth: int, literals: set[str]) -> bool:
    """Whether each place in a collection has a meaning of its own."""
    if isinstance(value, dict):
        is_mixed = len({type(it) for it in value.values()} - {int, float}) > 1
        return len(value) > 0 and (is_mixed or all(key in literals for key in value) and depth > 1)
    kinds = {float if is_number(it) else type(it) for it in value}
    if isinstance(value, tuple):
        return 0 < len(value) <= 6
    return isinstance(value, list) and depth > 1 and len(kinds) > 1 and len(value) <= 6


class Traits:
    """Learns from known calls. `lists` are the collections of names that the lab has."""

    def __init__(self, calls: list[list[Any]], literals: set[str], lists: list[list[str]]) -> None:
        self.literals = literals
        self.values: dict[Path, list[Any]] = {}
        for call in calls:
            for path, values in self.by_path(call).items():
                self.values.setdefault(path, []).extend(values[:50])
        self.ranges = {path: span for path, it in self.values.items() if (span := range_of(it))}
        self.names = {path: it for path in self.values if (it := self.names_at(path, lists))}
        self.fixed = {(path, *it) for path, all_ in self.values.items() for it in fixed_of(all_)}
        self.steps: dict[Path, int] = {}
        self.share_ranges()
        self.allowed = {trait for call in calls for trait in self.of(call)}

    def share_ranges(self) -> None:
        """A number that is among a list's items, as a search's is, may be any item."""
        for path, items in product(self.ranges, repeat=2):
            is_item = len(path) == 1 and items[1:] == ("item",)
            if is_item and any(it in self.values[items] for it in self.values[path]):
                ends = (*self.ranges[path], *self.ranges[items])
                self.ranges[path] = min(ends), max(ends)

    def is_time(self, path: Path) -> bool:
        values = self.values.get(path, [None])
        return all(isinstance(it, str) and TIME.fullmatch(it) for it in values)

    def keep_to_steps(self) -> None:
        """Where games only ever give multiples of one number, as they do of coins, so do we."""
        for path, values in self.values.items():
            if all(type(it) is int for it in values) and len(set(values)) > 4:
                self.steps[path] = math.gcd(*values)

    def allow_any_length(self) -> None:
        self.fixed = {(path, measure) for path, measure in self.fixed if measure != "length"}
        self.allowed |= {("other length", a, b) for a in self.values for b in self.values}

    def children(self, value: Any, path: Path) -> list[tuple[Path, Any]]:
        if not isinstance(value, COLLECTIONS):
            return []
        if is_record(value, len(path), self.literals):
            places = value.items() if isinstance(value, dict) else enumerate(value)
            return [((*path, ("at", key)), item) for key, item in places]
        found = [((*path, "item"), item) for item in value]
        if isinstance(value, dict):
            found += [((*path, "value"), item) for item in value.values()]
        return found

    def by_path(self, call: list[Any]) -> dict[Path, list[Any]]:
        found: dict[Path, list[Any]] = {}
        left: list[tuple[Path, Any]] = [((place,), it) for place, it in enumerate(call)]
        for path, value in left:
            found.setdefault(path, []).append(value)
            left += self.children(value, path)
        return found

    def names_at(self, path: Path, lists: list[list[str]]) -> list[str]:
        """If the texts at a path are names, such as those of files or units, all such names."""
        texts = {value for value in self.values[path] if isinstance(value, str)}
        for names in lists:
            if texts and texts <= set(names):
                return names
        is_named = texts <= self.literals and sum(map(len, texts)) > 0
        return sorted(texts) if is_named else []

    def new_in(self, call: list[Any]) -> set[Trait]:
        return self.of(call) - self.allowed

    def allow(self, call: list[Any]) -> None:
        """From now on, calls may be like this one."""
        for path, values in self.by_path(call).items():
            self.values.setdefault(path, []).extend(values)
            if path in self.ranges and (span := range_of([*values, *self.ranges[path]])):
                self.ranges[path] = span
        self.allowed |= self.of(call)

    def of(self, call: list[Any]) -> set[Trait]:
        found: set[Trait] = set()
        paths = self.by_path(call)
        for path, values in paths.items():
            for value in values:
                found.update((kind, path, *more) for kind, *more in self.own(path, value))
            if len({len(it) for it in values if isinstance(it, (list, tuple))}) > 1:
                found.add(("ragged", path))
            # The names in a list of records may have to differ, as the keys of a dictionary do.
            names = [it for it in values if isinstance(it, str)]
            if isinstance(path[-1], tuple) and len(set(names)) < len(names):
                found.add(("repeated name", path))
            for other, theirs in paths.items():
                if other != path:
                    kinds = between(values, theirs)
                    if "item" in path + other:
                        kinds = [it for it in kinds if it != "equal"]
                    found.update((kind, path, other) for kind in kinds)
        return found

    def own(self, path: Path, value: Any) -> list[Trait]:
        found: list[Trait] = [("type", "number" if type(value) is int else type(value).__name__)]
        for name, measure in measures(value).items():
            if (path, name) in self.fixed:
                found.append((name, measure))
        if is_number(value):
            least, most = self.ranges.get(path, (value, value))
            found += [("beyond",)] if not least <= value <= most else []
            # Where -1 is the only number below 0, it may well stand for "none".
            found += [("below -1",)] if value < 0 and value != -1 else []
            found += [("off step",)] if path in self.steps and value % self.steps[path] else []
            found += [("zero",)] if value == 0 else [("negative",)] if value < 0 else []
        elif isinstance(value, str) and self.is_time(path):
            found += [] if TIME.fullmatch(value) else [("shape",)]
        elif isinstance(value, (str, *COLLECTIONS)) and not value:
            found += [("empty",), ("unlisted",)] if path in self.names else [("empty",)]
        elif isinstance(value, str):
            found += [("character", it) for it in set(classes(value))]
            found += (
                [("repeated digit",)] if value.isdigit() and len(set(value)) < len(value) else []
            )
            found += [("spacing",)] if " ".join(value.split()) != value else []
            found += [("unlisted",)] if value not in self.names.get(path, [value]) else []
        elif isinstance(value, list):
            if len(set(map(repr, value))) < len(value):
                found.append(("repeat",) if is_number(value[0]) else ("repeated name",))
            found += [("unsorted",)] if not is_sorted(value) else []
        return found


def classes(text: str) -> str:
    return re.sub("[0-9]", "9", re.sub("[A-Z]", "A", re.sub("[a-z]", "a", text)))


def is_sorted(items: list[Any]) -> bool:
    try:
        return items == sorted(items)
    except TypeError:
        return False


def measures(value: Any) -> dict[str, object]:
    if isinstance(value, str):
        return {"length": len(value), "punctuation": re.sub(r"\w", "", value)}
    return {"length": len(value)} if isinstance(value, COLLECTIONS) else {}


def fixed_of(values: list[Any]) -> list[tuple[str]]:
    """The measures that several different values all share."""
    different = list({repr(value): value for value in values}.values())
    first = measures(different[0])
    names = [it for it in first if all(measures(value).get(it) == first[it] for value in different)]
    is_letter = isinstance(different[0], str) and len(different[0]) == 1
    return [(it,) for it in names if it != "length" or is_letter or len(different) > 2]


def range_of(values: list[Any]) -> tuple[float, float] | None:
    numbers = {value for value in values if is_number(value)}
    if not numbers:
        return None
    least, most = min(numbers), max(numbers)
    return (least / 2 if least > 0 and len(numbers) < 3 else least), most


def between(ours: list[Any], theirs: list[Any]) -> list[str]:
    """How the values at one path break a rule that could tie them to those at another."""
    found = []
    first, other = ours[0], theirs[0]
    if type(first) is type(other) and isinstance(first, (str, int)):
        if not all(value in theirs for value in ours):
            found.append("outside")
        if any(value in theirs for value in ours) and len(ours) == len(theirs) == 1:
            found.append("equal")
    if len(ours) == len(theirs):
        for a, b in zip(ours, theirs):
            if is_number(a) and is_number(b) and a > b:
                found.append("greater")
            if type(a) is type(b) and isinstance(a, (list, str)) and len(a) != len(b):
                found.append("other length")
    if type(first) is int and len(theirs) == 1 and isinstance(other, (list, str, dict)):
        largest = max(value for value in ours if is_number(value))
        if largest >= len(other):
            found.append("no index")
        if largest > len(other):
            found.append("too many")
    return found


def overlaps(call: list[Any]) -> frozenset[tuple[int, ...]]:
    """For each item that several arguments share: is it in each never, once or more often?"""
    rows = [it if isinstance(it, (list, tuple, str)) else [it] for it in call]
    counts = [Counter(map(repr, row[:50])) for row in rows]
    shares = {tuple(min(it[item], 2) for it in counts) for own in counts for item in own}
    return frozenset(it for it in shares if len(it) - it.count(0) > 1 or len(it) == 1)


def has_part_of_another(call: list[Any]) -> bool:
    """Whether one text is a piece of another, which `in` would take for the same."""
    texts = [it.strip().lower() for it in call if isinstance(it, str)]
    return any(1 < len(part) < len(whole) and part in whole for part in texts for whole in texts)
