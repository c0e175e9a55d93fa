"""Puts probes into the solution's code, which tell what a run has tried."""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Iterator
from typing import Any, Callable

from .typed import (
    MOST_KEYWORDS,
    Followed,
    Parts,
    Real,
    Text,
    Whole,
    follow,
    is_among,
    note_comparison,
)

PROBES = "_probes_"
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Is": operator.is_,
    "IsNot": operator.is_not,
    "In": lambda item, items: item in items,
    "NotIn": lambda item, items: item not in items,
}
# These choose between cases as an `if` does.
FUNCTIONS = ("int", "float", "len", "round", "min", "max", "abs")
METHODS = ("get", "setdefault", "lower", "upper", "casefold", "strip", "isalnum")
# These show the order of a set.
ORDERING = ("list", "tuple", "min", "max", "sorted", "enumerate", "iter", "join")
ROUNDING_ERROR = 1e-7
MOST_ORDERED = 20


class Stop(BaseException):
    """Unwinds a run. A bare `except:` cannot hold it, since the next probe raises it again."""


class Probes:
    def __init__(self, literals: set[str]) -> None:
        self.literals = literals
        # The lines that have run since the last ask, and how many more may.
        self.statements: set[int] = set()
        self.ticks = 0
        # Each way that a choice has gone, and each side of a comparison's edge that was met.
        self.branches: set[object] = set()
        self.edges: set[tuple[int, float]] = set()
        self.gaps: list[float] = []
        # What the code is written to cope with, though it has no branch for it.
        self.extremes: set[object] = set()
        # The comparisons since the last ask that were at their edge or next to it.
        self.close_calls: set[object] = set()
        # The first pairs of whole numbers since the last ask of which it has asked which is larger.
        self.ordered: list[set[int]] = []
        # A rounding error could change the run, so another right program might not agree with it.
        self.is_fragile = False
        self.reverses_sets = False

    def hit(self, line: int) -> None:
        self.ticks -= 1
        if self.ticks < 0:
            raise Stop
        self.statements.add(line)

    def test(self, place: int, value: Any) -> Any:
        self.branches.add((place, bool(value)))
        return value

    def compare(self, place: int, name: str, left: Any, right: Any) -> Any:
        if isinstance(left, Followed) and name.endswith("In"):
            return self.test(place, is_among(place, left, right) == (name == "In"))
        for typed, other in ((left, right), (right, left)):
            if isinstance(typed, Followed):
                note_comparison(place, name[0] in "LG", typed, other)
        if name[0] in "LG" and isinstance(left, int) and isinstance(right, int):
            if len(self.ordered) < MOST_ORDERED:
                self.ordered.append({int(left), int(right)})
        if name.endswith("In") and type(left) is str:
            self.note_member(place, left, right)
        if type(left) in (int, float) and type(right) in (int, float):
            gap = left - right
            self.is_fragile |= 0 < abs(gap) < ROUNDING_ERROR
            self.edges.add((place, gap if gap in (-1, 0, 1) else 2 if gap > 0 else -2))
            if abs(gap) <= 2:
                self.close_calls.add((place, math.copysign(math.ceil(abs(gap)), gap)))
            if len(self.gaps) < 20:
                self.gaps.append(gap)
        return self.test(place, OPERATORS[name](left, right))

    def note_member(self, place: int, text: str, items: Any) -> None:
        """Each item of a short written list is an edge, and so is a digit beside one."""
        if type(items) is str and len(items) <= MOST_KEYWORDS and items in self.literals:
            is_beside = text.isdigit() and any(f"{int(text) + it}" in items for it in (-1, 1))
            if len(text) == 1 and (text in items or is_beside):
                self.extremes.add((place, text))
        elif type(items) in (list, tuple, set, dict) and len(items) <= MOST_KEYWORDS:
            if text in self.literals and text in items:
                self.extremes.add((place, text))

    def divided(self, place: int, left: Any, right: Any) -> Any:
        """Gives `left`. A division that comes out even is the edge of any rounding after it."""
        if isinstance(left, int) and left > 0 and left % right == 0:
            self.extremes.add((place, "divides evenly"))
        return left

    def remainder(self, place: int, left: Any, right: Any) -> Any:
        if type(left) is type(right) is int and left >= 2 * right > 0:
            self.extremes.add((place, "goes round twice"))
        return left % right

    def function(self, place: int, function: Any, *arguments: Any) -> Any:
        first = arguments[0] if arguments else None
        if isinstance(first, Text) and function is eval:
            function = int if first.strip().lstrip("-").isdigit() else float
        if isinstance(first, Text) and function in (int, float):
            first.field.number = float if float in (function, first.field.number) else int
            return follow(Whole if function is int else Real, function(first), first.field)
        if isinstance(first, (Text, Parts)) and function is len:
            key = "length" if isinstance(first, Text) else "count"
            return follow(Whole, len(first), first.field.within(key))
        result = function(*arguments)
        if function is round and isinstance(first, float):
            self.is_fragile |= round(first + ROUNDING_ERROR, *arguments[1:]) != round(
                first - ROUNDING_ERROR, *arguments[1:]
            )
        elif function is int and isinstance(first, float):
            self.is_fragile |= 0 < abs(first - round(first)) < ROUNDING_ERROR
        elif function is abs or (function in (min, max) and len(arguments) == 2):
            self.test(place, result == first)
            if function is not abs:
                self.compare(-place, "Lt", *arguments)
        return result

    def mapping(self, place: int, function: Any) -> Callable[..., Any]:
        return lambda *arguments: self.function(place, function, *arguments)

    def method(self, place: int, owner: Any, name: str, *arguments: Any) -> Any:
        if isinstance(owner, dict) and arguments:
            self.compare(place, "In", arguments[0], owner)
        result = getattr(owner, name)(*arguments)
        if type(owner) is str and name == "isalnum":
            if owner.isdigit():
                self.extremes.add((place, "a digit"))
        elif type(owner) is str:
            self.test(place, result == owner)
        return result

    def rounds(self, place: int, items: Any) -> Iterator[Any]:
        """The last round of a counted loop that asks is an edge, as the last try of a game is."""
        screen = self.close_calls
        for item in items:
            if item == items[-1] and self.close_calls is not screen:
                self.close_calls.add((place, "last round"))
            yield item

    def each(self, items: Any) -> Any:
        is_set = isinstance(items, (set, frozenset))
        return list(items)[::-1] if is_set and self.reverses_sets else items


def probe(name: str, at: ast.AST, *arguments: Any) -> ast.expr:
    nodes = [it if isinstance(it, ast.expr) else ast.Constant(it) for it in arguments]
    function = ast.Attribute(ast.Name(PROBES, ast.Load()), name, ast.Load())
    return ast.copy_location(ast.Call(function, nodes, []), at)


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def called(node: ast.AST) -> str:
    """The name of the function or method that a node calls, if it is a call."""
    function = getattr(node, "func", None)
    return getattr(function, "id", "") or getattr(function, "attr", "")


class Counting(ast.NodeTransformer):
    """Counts each statement. A pause, which throws its line away, becomes a print."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.Expr) and called(node.value) == "input":
            setattr(node.value, "func", ast.Name("print", ast.Load()))
        for name in ("body", "orelse", "finalbody"):
            block = getattr(node, name, None)
            if isinstance(block, list):
                setattr(node, name, [new for old in block for new in self.counted(old)])
        return node

    def counted(self, node: ast.stmt) -> list[ast.stmt]:
        if is_docstring(node) or getattr(node, "module", "") == "__future__":
            return [node]
        return [ast.copy_location(ast.Expr(probe("hit", node, node.lineno)), node), node]


class Probing(Counting):
    """Also watches each comparison and each other choice."""

    def __init__(self) -> None:
        self.places = 0
        # A parameter may hold `int` or `float`.
        self.parameters: set[str] = set()

    def visit_arg(self, node: ast.arg) -> ast.AST:
        self.parameters.add(node.arg)
        return node

    def placed(self, name: str, at: ast.AST, *arguments: Any) -> ast.expr:
        self.places += 1
        return probe(name, at, self.places, *arguments)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.For) and called(node.iter) == "range":
            node.iter = self.placed("rounds", node.iter, node.iter)
        elif isinstance(node, (ast.For, ast.comprehension)):
            node.iter = probe("each", node.iter, node.iter)
        elif isinstance(node, (ast.If, ast.IfExp)):
            node.test = self.placed("test", node, node.test)
        elif isinstance(node, ast.BoolOp):
            node.values = [self.placed("test", value, value) for value in node.values]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        # The middle of a chain is worked out twice, which only a call that does something can show.
        middles = [part for side in node.comparators[:-1] for part in ast.walk(side)]
        is_plain = all(called(part) in ("", *FUNCTIONS) for part in middles)
        self.generic_visit(node)
        if not is_plain:
            return node
        sides = [node.left, *node.comparators]
        links = zip(node.ops, sides, sides[1:])
        tests = [self.placed("compare", node, type(op).__name__, a, b) for op, a, b in links]
        return ast.BoolOp(ast.And(), tests) if tests[1:] else tests[0]

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mod):
            return self.placed("remainder", node, node.left, node.right)
        divisor = getattr(node.right, "value", None)
        if isinstance(node.op, (ast.Div, ast.FloorDiv)) and type(divisor) is int and divisor > 1:
            node.left = self.placed("divided", node, node.left, divisor)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = called(node)
        if name in ORDERING and node.args and not isinstance(node.args[0], ast.Starred):
            node.args[0] = probe("each", node, node.args[0])
        if name == "map" and node.args and getattr(node.args[0], "id", "") in FUNCTIONS:
            node.args[0] = self.placed("mapping", node, node.args[0])
        is_read = name == "eval" and len(node.args) == 1 and called(node.args[0]) == "input"
        if is_read:
            return self.placed("function", node, node.func, *node.args)
        if node.keywords:
            return node
        if isinstance(node.func, ast.Name) and name in (*FUNCTIONS, *self.parameters):
            return self.placed("function", node, node.func, *node.args)
        if isinstance(node.func, ast.Attribute) and name in METHODS:
            return self.placed("method", node, node.func.value, name, *node.args)
        return node
