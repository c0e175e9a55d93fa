"""Other programs that are made from the solution: mutants, right variants, and the skeleton."""

from __future__ import annotations

import ast
import re

from .mutants import some_mutants
from .probes import called
from .source import Source

RELAID = """
def print(*values, sep=" ", end="\\n", show=print, **options):
    text = sep.join(map(str, values)).replace(": ", ":\\n    ")
    show("| " + text + " |\\n+---------+" if end == "\\n" else text, end=end, **options)
"""
REDRAWN = """
import random as _chance
def _deal(items):
    items = list(items)
    _chance.shuffle(items)
    return items.pop()
def _between(least, most):
    return least + int(_chance.random() * (most - least + 1))
"""
OTHER_DRAWS = {"choice": "_deal", "randint": "_between"}


def mutant_programs(source: Source) -> list[dict[str, object]]:
    tree = source.parse()
    before = ast.unparse(tree).splitlines()
    found: list[dict[str, object]] = []
    for line, mutant in some_mutants(tree):
        with mutant.applied():
            text = ast.unparse(tree)
        pairs = [(a.strip(), b.strip()) for a, b in zip(before, text.splitlines()) if a != b]
        old, new = pairs[0] if pairs else ("", "")
        found.append({"line": line, "old": old, "new": new, "program": text})
    return found


def right_programs(source: Source) -> list[tuple[str, str]]:
    reworded, redrawn = source.parse(), source.parse()
    for node in ast.walk(reworded):
        if isinstance(node, ast.Call) and called(node) in ("print", "input"):
            for argument in node.args:
                reword(argument)
    for node in ast.walk(redrawn):
        if isinstance(node, ast.Call) and called(node) in OTHER_DRAWS:
            node.func = ast.Name(OTHER_DRAWS[called(node)], ast.Load())
    return [
        ("as it is", ast.unparse(source.tree)),
        ("reworded", ast.unparse(reworded)),
        ("relaid", with_prelude(source.parse(), RELAID)),
        ("drawing in other ways", with_prelude(redrawn, REDRAWN)),
    ]


def reword(node: ast.AST) -> None:
    """Spells each word of a message backwards, which leaves no word that the grader knows."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        word = r"(?<![%{\w])[A-Za-z]{2,}(?![}\w])"
        node.value = re.sub(word, lambda match: match[0][::-1].lower() + "o", node.value)
    elif isinstance(node, ast.JoinedStr):
        for part in node.values:
            reword(part)
    elif isinstance(node, ast.BinOp):
        reword(node.left)
        reword(node.right)


def with_prelude(tree: ast.Module, prelude: str) -> str:
    future = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    rest = [node for node in tree.body if node not in future]
    return ast.unparse(ast.Module(future + ast.parse(prelude).body + rest, []))


def skeleton(source: Source, required: list[str], has_game: bool) -> str:
    """The signatures and docstrings of the required functions, and nothing that they do."""
    parts = ['"""\nSay here what this program is for.\n"""']
    typing = [
        it for it in source.tree.body if getattr(it, "module", "") in ("typing", "__future__")
    ]
    parts += map(ast.unparse, typing)
    for name, function in source.functions.items():
        if name not in required:
            continue
        # A default that names a constant of the solution has to stand without it.
        arguments = ast.parse(f"def f({ast.unparse(function.args)}): pass").body[0]
        assert isinstance(arguments, ast.FunctionDef)
        arguments.args.defaults = [
            it if isinstance(it, ast.Constant) else ast.Constant(None)
            for it in arguments.args.defaults
        ]
        has_docstring = ast.get_docstring(function) is not None
        arguments.name = name
        arguments.body = [*function.body[:has_docstring], ast.Pass()]
        parts.append(ast.unparse(arguments))
    if has_game:
        parts += ["def main():\n    pass", 'if __name__ == "__main__":\n    main()']
    return "\n\n\n".join(parts) + "\n"
