"""Makes a program count the lines of its own loops as it runs.

Only a `while`, or a `for` that may never run out, can go on for ever. Other code pays nothing.
"""

from __future__ import annotations

import ast

COUNT = "__playgrade_count__"
ENDLESS_SOURCES = ("count", "cycle", "repeat", "iter")
GROWING_METHODS = ("append", "insert", "extend")
LOOPS = (ast.While, ast.For)


def add_counts(node: ast.AST, loop: int = 0) -> None:
    """Starts each block in such a loop with `COUNT(its lines, its loop's line if it is a turn)`."""
    if getattr(node, "has_counts", False):
        return
    setattr(node, "has_counts", True)
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        loop = 0
    is_counted = isinstance(node, LOOPS) and (loop > 0 or may_never_end(node))
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        block = getattr(node, field, None)
        if not block or not isinstance(block, list):
            continue
        is_turn = is_counted and field == "body"
        line = getattr(node, "lineno") if is_turn else loop
        for child in block:
            add_counts(child, line)
        if line and isinstance(block[0], ast.stmt):
            block.insert(0, count(len(block) + is_turn, line if is_turn else 0, block[0]))


def count(lines: int, loop: int, beside: ast.stmt) -> ast.stmt:
    call = ast.Call(ast.Name(COUNT, ast.Load()), [ast.Constant(lines), ast.Constant(loop)], [])
    statement = ast.Expr(call)
    for node in (statement, call, call.func, *call.args):
        ast.copy_location(node, beside)
    return statement


def may_never_end(loop: ast.AST) -> bool:
    if not isinstance(loop, ast.For):
        return True
    source = getattr(loop.iter, "func", None)
    if source:
        return (getattr(source, "id", "") or getattr(source, "attr", "")) in ENDLESS_SOURCES
    name = getattr(loop.iter, "id", None)
    return name is not None and any(
        isinstance(node, ast.Attribute)
        and node.attr in GROWING_METHODS
        and getattr(node.value, "id", None) == name
        for node in ast.walk(loop)
    )
