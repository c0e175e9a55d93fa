"""Finds the lab's functions where the handout does not put them: nested, or in another file."""

from __future__ import annotations

import ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection


def defined(body: list[ast.stmt]) -> set[str]:
    return {node.name for node in body if isinstance(node, ast.FunctionDef)}


def lift_nested(tree: ast.Module, wanted: Collection[str]) -> list[str]:
    """Moves the wanted defs out of the function that holds them, if they use nothing of its own.

    Gives their names. The defs beside them that they call move with them.
    """
    lifted: list[str] = []
    for outer in list(tree.body):
        if not isinstance(outer, ast.FunctionDef):
            continue
        missing = defined(outer.body) & (set(wanted) - defined(tree.body))
        movable = self_contained(outer, defined(tree.body)) if missing else set()
        if missing & movable:
            moved = [it for it in outer.body if getattr(it, "name", "") in movable]
            rest = [it for it in outer.body if it not in moved]
            outer.body = rest or [ast.copy_location(ast.Pass(), moved[0])]
            place = tree.body.index(outer)
            tree.body[place:place] = moved
            lifted += sorted(missing & movable)
    return lifted


def self_contained(outer: ast.FunctionDef, taken: set[str]) -> set[str]:
    """The defs directly in `outer` that need no variable of it but each other."""
    code = compile(ast.Module([outer], []), "", "exec", dont_inherit=True)
    own = [it for it in code.co_consts if getattr(it, "co_name", "") == outer.name][-1]
    needs = {it.co_name: set(it.co_freevars) for it in own.co_consts if isinstance(it, type(code))}
    movable = {
        node.name for node in outer.body if isinstance(node, ast.FunctionDef) and is_plain(node)
    }
    movable -= taken
    while stuck := {name for name in movable if not needs.get(name, set()) <= movable}:
        movable -= stuck
    return movable


def is_plain(function: ast.FunctionDef) -> bool:
    """Whether it can be defined anywhere, and leaves the variables around it alone."""
    has_constant_defaults = all(isinstance(it, ast.Constant) for it in function.args.defaults)
    has_nonlocal = any(isinstance(node, ast.Nonlocal) for node in ast.walk(function))
    return has_constant_defaults and not function.decorator_list and not has_nonlocal


def launched(tree: ast.Module, files: Collection[str], wanted: Collection[str]) -> str | None:
    """The student's other file that has the functions, if this one has none and only starts it."""
    if defined(tree.body) - {"main"}:
        return None
    for node in ast.walk(tree):
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module:
            modules = [node.module]
        for name in (module + ".py" for module in modules):
            if name in files and has_game(name, wanted):
                return name
    return None


def has_game(name: str, wanted: Collection[str]) -> bool:
    try:
        with open(name, "rb") as file:
            names = defined(ast.parse(file.read()).body)
    except (SyntaxError, ValueError):
        return False
    return len(names & set(wanted)) * 2 > len(wanted)
