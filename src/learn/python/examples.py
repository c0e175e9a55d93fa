"""Runs the solution's examples, for the calls that they make."""

from __future__ import annotations

import ast
from typing import Any

from .common import Refusal
from .runs import Run
from .scripts import Script
from .search import Search

# Texts that a function could be given, each with the place of its argument.
Texts = list[tuple[int, str]]


def written_examples(search: Search) -> list[str]:
    """The doctests and the top-level asserts."""
    tree = search.source.tree
    found = [ast.unparse(node.test) for node in tree.body if isinstance(node, ast.Assert)]
    docstrings = [ast.get_docstring(it) or "" for it in search.source.functions.values()]
    docstrings.insert(0, ast.get_docstring(tree) or "")
    for docstring in docstrings:
        if ">>>" in docstring:
            import doctest

            try:
                found += [it.source for it in doctest.DocTestParser().get_examples(docstring)]
            except ValueError:
                continue  # It only looks like a doctest.
    return found


def calls_of_examples(search: Search, given: list[str]) -> list[tuple[str, list[Any]]]:
    machine = search.machine
    machine.recorded = search.required
    names = machine.define(search.code)
    calls = []
    for text in written_examples(search) + given:

        def action(text: str = text) -> None:
            exec(compile(text.strip(), "<example>", "exec"), names)

        run = machine.attempt(Run("example", []), Script([], []), action)
        if text in given and run.error:
            cause = f"the example {text!r} fails: {type(run.error).__name__}: {run.error}"
            raise Refusal("examples", cause, "write it as a call that the solution can make")
        calls += run.calls if run.ending != "crashed" else []
    machine.recorded = ()
    return calls


def texts_for(search: Search, function: str, calls: list[tuple[str, list[Any]]]) -> Texts:
    """What the other functions' examples give for a parameter of the same name."""
    own = search.source.parameters(function)
    found = []
    for other, arguments in calls:
        for name, argument in zip(search.source.parameters(other), arguments):
            if other != function and name in own and isinstance(argument, str):
                found.append((own.index(name), argument))
    return found
