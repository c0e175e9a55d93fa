"""Small slips in the solution. The kept runs have to tell each from the solution."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from .common import portable
from .probes import PROBES, Counting, called, is_docstring
from .runs import MOST_TICKS, Run
from .scripts import script_of
from .search import Search, work

SWAPS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
DROPPED_METHODS = ("lower", "upper")
# What these are given is wording and layout, unless it is worked out there.
LAYOUT = ("sleep", "ljust", "rjust", "center", "exit")
MOST_MUTANTS = 250
# For all the mutants that the runs kept so far do not catch, and for each of them.
MOST_WORK, MOST_TRIES = 1_500_000, 150


@dataclass
class Mutant:
    """`new` goes in place of `old`, which is `owner`'s `field`, or an item of it."""

    owner: ast.AST
    field: str
    old: Any
    new: ast.AST

    @contextmanager
    def applied(self) -> Iterator[None]:
        value = getattr(self.owner, self.field)
        is_list = isinstance(value, list)
        new = [self.new if it is self.old else it for it in value] if is_list else self.new
        setattr(self.owner, self.field, new)
        try:
            yield
        finally:
            setattr(self.owner, self.field, value)


def is_text(node: ast.AST) -> bool:
    if isinstance(node, ast.BinOp):
        return is_text(node.left) or is_text(node.right)
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def is_left_alone(node: ast.AST) -> bool:
    is_probe = isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == PROBES
    is_guard = isinstance(node, ast.Compare) and getattr(node.left, "id", "") == "__name__"
    is_counting = isinstance(node, ast.Expr) and called(node.value) == "hit"
    is_test = isinstance(node, ast.Assert) or is_docstring(node)
    return is_probe or is_guard or is_counting or is_test or called(node) in LAYOUT


def slips(node: ast.AST) -> Iterator[ast.AST]:
    def changed(**fields: object) -> ast.AST:
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    if isinstance(node, ast.Compare):
        for place, op in enumerate(node.ops):
            for kind in SWAPS[type(op)]:
                yield changed(ops=[*node.ops[:place], kind(), *node.ops[place + 1 :]])
    elif isinstance(node, (ast.BinOp, ast.BoolOp, ast.AugAssign)) and not is_text(node):
        yield from (changed(op=kind()) for kind in SWAPS.get(type(node.op), []))
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield changed(value=not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        yield from (changed(value=node.value + step) for step in (1, -1))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield node.operand
    elif isinstance(node, ast.Call) and called(node) in DROPPED_METHODS:
        yield getattr(node.func, "value", node)
    is_effect = isinstance(node, ast.Expr) and called(node.value) not in ("print", "input", "write")
    if is_effect or isinstance(node, (ast.AugAssign, ast.Break, ast.Continue, ast.Return)):
        yield ast.copy_location(ast.Pass(), node)


def mutants_of(owner: ast.AST, line: int = 1) -> Iterator[tuple[int, Mutant]]:
    """Each with the line of its statement."""
    for field, value in ast.iter_fields(owner):
        for node in value if isinstance(value, list) else [value]:
            if not isinstance(node, ast.AST) or is_left_alone(node):
                continue
            if isinstance(owner, ast.BinOp) and isinstance(owner.op, ast.Mult) and is_text(owner):
                continue
            at = node.lineno if isinstance(node, ast.stmt) else line
            is_pause = isinstance(node, ast.Expr) and called(node.value) in LAYOUT
            yield from ((at, Mutant(owner, field, node, it)) for it in slips(node) if not is_pause)
            yield from mutants_of(node, at)


def some_mutants(tree: ast.Module) -> list[tuple[int, Mutant]]:
    found = list(mutants_of(tree))
    return found[:: len(found) // MOST_MUTANTS + 1]


def behaviour(run: Run) -> object:
    return run.ending, run.texts(), portable([run.result, run.after]), run.raises


def catch_mutants(search: Search, found: list[Run], kept: list[Run]) -> list[bool]:
    """Adds to `kept` a run for each mutant that needs one. Tells which differ in any run."""
    machine = search.machine
    tree = Counting().visit(search.source.parse())
    original = machine.compile(tree)
    lines = {id(run): run.statements() for run in found + kept}
    top_level = {node.lineno for node in tree.body}
    others = search.dice.shuffled(run for run in found if not run.doubt)
    spent, differing = 0, []
    for line, mutant in some_mutants(tree):
        place = max(n for n, node in enumerate(tree.body) if node.lineno <= line)
        with mutant.applied():
            [statement] = machine.compile(ast.Module([tree.body[place]], []))
        code = [*original[:place], statement, *original[place + 1 :]]
        machine.most_ticks = 5000
        names = machine.define(code) if search.required else {}

        def is_caught_by(run: Run, code: Any = code, names: Any = names) -> bool:
            nonlocal spent
            machine.most_ticks = 1000 + 3 * run.ticks
            if run.function:
                again = machine.call(names, run.function, run.arguments, script_of(run))
            else:
                again = machine.play(code, script_of(run))
            spent += work(again)
            return behaviour(again) != behaviour(run)

        def reaches(run: Run, line: int = line) -> bool:
            return not run.doubt and (line in lines[id(run)] or line in top_level)

        catcher = next(filter(is_caught_by, filter(reaches, kept)), None)
        if catcher is None:
            tries = list(filter(reaches, others))[: MOST_TRIES if spent < MOST_WORK else 10]
            catcher = next(filter(is_caught_by, tries), None)
            kept += [catcher] if catcher else []
        differing.append(catcher is not None)
    machine.most_ticks = MOST_TICKS
    return differing
