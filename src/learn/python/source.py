"""What the text of the solution shows, without being run."""

from __future__ import annotations

import ast
import os
import re
from typing import Any

from .common import Refusal
from .probes import called, is_docstring

MOST_DATA = 200_000


class Source:
    def __init__(self, name: str, files: list[str]) -> None:
        self.name = name
        self.files = files
        with open(name, "rb") as file:
            self.data = file.read()
        # Where the system cannot keep programs from each other's folders, there is nothing to find.
        os.remove(name)
        try:
            self.tree = self.parse()
            compile(self.data, name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            cause = f"it does not compile: {getattr(error, 'msg', error)}"
            line = getattr(error, "lineno", 1) or 1
            raise Refusal(line, cause, "run it with python3, and mend it") from None
        self.functions = {it.name: it for it in self.tree.body if isinstance(it, ast.FunctionDef)}
        self.modules = [it for it in files if it.endswith(".py") and it != name]
        self.literals = {text for tree in self.trees() for text in literals_of(tree)}
        self.columns = [it for file in files if not file.endswith(".py") for it in columns_of(file)]
        nodes = list(ast.walk(self.tree))
        self.raising_lines = {node.lineno for node in nodes if isinstance(node, ast.Raise)}
        self.deals_from_back = any(called(it) == "pop" and not getattr(it, "args") for it in nodes)

    def parse(self) -> ast.Module:
        return ast.parse(self.data, self.name)

    def trees(self) -> list[ast.Module]:
        trees = [self.tree]
        for name in self.modules:
            with open(name, "rb") as file:
                try:
                    trees.append(ast.parse(file.read()))
                except (SyntaxError, ValueError):
                    continue  # Importing it says what is wrong.
        return trees

    def numbers(self) -> list[float]:
        values: list[Any] = [getattr(node, "value", None) for node in ast.walk(self.tree)]
        return sorted({it for it in values if type(it) in (int, float) and abs(it) < 1e15})

    def has_fixed_seed(self) -> bool:
        calls = [node for node in ast.walk(self.tree) if called(node) in ("seed", "Random")]
        return any(getattr(call, "args") for call in calls)

    def printed(self) -> dict[int, list[str]]:
        """The expressions that each line prints."""
        calls = [it for it in ast.walk(self.tree) if isinstance(it, ast.Call)]
        prints = [call for call in calls if called(call) == "print"]
        return {call.lineno: [it for arg in call.args for it in values_in(arg)] for call in prints}

    def unreached(self, reached: set[int]) -> list[dict[str, object]]:
        """The first line of each stretch that has not run, with what leads to it."""
        found: list[dict[str, object]] = []

        def visit(node: ast.AST, function: str) -> None:
            if isinstance(node, ast.FunctionDef) and not function:
                function = node.name
            for name in ("body", "orelse", "finalbody", "handlers"):
                for child in getattr(node, name, []):
                    is_counted = isinstance(child, ast.stmt) and not is_docstring(child)
                    is_future = getattr(child, "module", "") == "__future__"
                    if is_counted and not is_future and child.lineno not in reached:
                        condition = ast.unparse(node.test) if isinstance(node, ast.If) else ""
                        if condition and name == "orelse":
                            condition = f"not ({condition})"
                        found.append(
                            dict(line=child.lineno, function=function, condition=condition)
                        )
                        break
                    visit(child, function)

        visit(self.tree, "")
        return found

    def reaches(self, function: str) -> set[str]:
        """The functions of the file that this one can come to, and itself."""
        found, left = {function}, [function]
        while left:
            names = {getattr(node, "id", "") for node in ast.walk(self.functions[left.pop()])}
            new = names & self.functions.keys() - found
            found |= new
            left += new
        return found

    def parameters(self, function: str) -> list[str]:
        return [it.arg for it in self.functions[function].args.args]

    def is_recursive(self, function: str) -> bool:
        return any(called(node) == function for node in ast.walk(self.functions[function]))

    def unordered_parameters(self, function: str) -> list[int]:
        """The places of the lists that the function and its callers use only as a set."""
        nodes = list(ast.walk(self.tree))
        calls = [it for it in nodes if isinstance(it, ast.Call) and called(it) == function]
        blind = {id(use) for node in nodes for use in uses_blind_to_order(node, function)}
        reads = [it for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)]
        ordered = {it.id for it in reads if id(it) not in blind}
        found = []
        for place, parameter in enumerate(self.parameters(function)):
            given = {getattr(it, "id", "") for call in calls for it in call.args[place : place + 1]}
            if given and "" not in given and not ordered & {parameter, *given}:
                found.append(place)
        return found

    def callees_first(self, functions: list[str]) -> list[str]:
        ordered: list[str] = []
        for function in functions:
            callees = [name for name in functions if name in self.reaches(function)]
            callees.sort(key=lambda name: len(self.reaches(name)))
            ordered += [name for name in callees if name not in ordered]
        return ordered


def uses_blind_to_order(node: ast.AST, function: str) -> list[ast.expr]:
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn)):
        return node.comparators[:1]
    if isinstance(node, ast.Attribute) and node.attr in ("append", "remove", "count"):
        return [node.value]
    if isinstance(node, ast.Call) and called(node) in (function, "len", "sorted", "set"):
        return node.args
    return []


def values_in(node: ast.expr) -> list[str]:
    """The parts of a printed expression that are not fixed text."""
    parts: list[ast.expr]
    if isinstance(node, ast.JoinedStr):
        parts = node.values
    elif isinstance(node, ast.FormattedValue):
        parts = [node.value]
    elif isinstance(node, ast.Call) and called(node) in ("str", "format"):
        parts = node.args
    elif (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, (ast.Add, ast.Mod))
        and literals_of(node)
    ):
        parts = [node.left, *getattr(node.right, "elts", [node.right])]
    else:
        return [] if isinstance(node, ast.Constant) else [ast.unparse(node)]
    return [text for part in parts for text in values_in(part)]


def literals_of(node: ast.AST) -> set[str]:
    """The strings that the code works with. Those of its own tests and comments are left out."""
    if is_docstring(node) or isinstance(node, ast.Assert):
        return set()
    if isinstance(node, ast.Constant):
        return {node.value} if isinstance(node.value, str) else set()
    return {text for child in ast.iter_child_nodes(node) for text in literals_of(child)}


def columns_of(name: str) -> list[list[str]]:
    """The different entries in each column of a data file."""
    if os.path.getsize(name) > MOST_DATA:
        return []
    with open(name, encoding="utf-8", errors="replace") as file:
        lines = [line.strip() for line in file if line.strip()]
    separator = r"\s*[,;:|\t]\s*" if all(re.search(r"[,;:|\t]", it) for it in lines[1:]) else r"\s+"
    columns: dict[int, dict[str, None]] = {}
    for line in lines:
        for place, entry in enumerate(re.split(separator, line)[:12]):
            columns.setdefault(place, {})[entry] = None
    return [list(column) for column in columns.values()]
