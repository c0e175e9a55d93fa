"""What the text of the solution shows, without being run."""

from __future__ import annotations

import ast
import os
import re

from .common import Refusal
from .probes import called, is_docstring

MOST_DATA = 200_000


class Source:
    def __init__(self, name: str, files: list[str]) -> None:
        self.name = name
        self.files = files
        with open(name, "rb") as file:
            self.data = file.read()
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
        values = [getattr(node, "value", None) for node in ast.walk(self.tree)]
        return sorted({it for it in values if isinstance(it, (int, float)) and abs(it) < 1e15})

    def statements(self) -> list[int]:
        nodes = [node for node in ast.walk(self.tree) if isinstance(node, ast.stmt)]
        is_import = (ast.Import, ast.ImportFrom)
        return sorted({n.lineno for n in nodes if not (is_docstring(n) or isinstance(n, is_import))})

    def reaches(self, function: str) -> set[str]:
        """The functions of the file that this one can come to, and itself."""
        found, left = {function}, [function]
        while left:
            names = {getattr(node, "id", "") for node in ast.walk(self.functions[left.pop()])}
            new = names & self.functions.keys() - found
            found |= new
            left += new
        return found

    def callees_first(self, functions: list[str]) -> list[str]:
        ordered: list[str] = []
        for function in functions:
            callees = [name for name in functions if name in self.reaches(function)]
            callees.sort(key=lambda name: len(self.reaches(name)))
            ordered += [name for name in callees if name not in ordered]
        return ordered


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
