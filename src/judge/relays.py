"""Finds the functions that start by handing lists of their arguments to other functions.

If such a function never looks at an argument or its list again, it can learn of that argument only
what those calls leave in the other lists. Any form that is not known here is left out.
"""

from __future__ import annotations

import ast
from collections import Counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Set
    from types import CodeType
    from typing import Any

    # Which argument a name holds, and whether as a list.
    Held = dict[str, tuple[int, bool]]


def inspect(source: str, tree: ast.Module) -> dict[str, Any]:
    bound = Counter(bindings(tree))
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    plain = {f.name: f for f in functions if bound[f.name] == 1 and not f.decorator_list}
    found = {name: relay(function, plain.keys(), bound.keys()) for name, function in plain.items()}
    return {"relays": {name: it for name, it in found.items() if it and "list" not in bound}}


def bindings(tree: ast.AST) -> list[str]:
    """Each name that is defined, assigned or imported under another, as often as that happens."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            found.append(node.name)
        elif isinstance(node, ast.arg):
            found.append(node.arg)
        elif isinstance(node, ast.alias) and node.asname:
            found.append(node.asname)
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            found.append(node.id)
    return found


def relay(function: ast.FunctionDef, functions: Set[str], bound: Set[str]) -> object:
    """Its first calls, with the arguments whose lists each gets, and those that are used later."""
    held: Held = {parameter.arg: (at, False) for at, parameter in enumerate(function.args.args)}
    listed: set[int] = set()
    calls, rest = [], list(function.body)
    while rest:
        if call := call_with_lists(rest[0], held, functions):
            calls.append(call)
        elif calls or not makes_lists(rest[0], held, listed):
            break
        del rest[0]
    if not calls:
        return None
    nodes = (node for statement in rest for node in ast.walk(statement))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    # A call may have left something in a global.
    called = {name for name, _ in calls}
    code = compile(ast.Module([function], []), "", "exec")
    if names & called or (inner_names(code) - called) & bound:
        return None
    return {"calls": calls, "used_later": sorted({held[name][0] for name in names & held.keys()})}


def inner_names(code: CodeType) -> set[str]:
    """The globals and attributes that the functions inside `code` use."""
    inner = [constant for constant in code.co_consts if isinstance(constant, type(code))]
    return {name for each in inner for name in (*each.co_names, *inner_names(each))}


def call_with_lists(
    statement: ast.stmt, held: Held, functions: Set[str]
) -> tuple[str, list[int]] | None:
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not isinstance(call, ast.Call) or call.keywords:
        return None
    name = getattr(call.func, "id", "")
    given = [held.get(getattr(argument, "id", ""), (0, False)) for argument in call.args]
    is_plain = name in functions and all(is_list for _, is_list in given)
    return (name, [argument for argument, _ in given]) if is_plain else None


def makes_lists(statement: ast.stmt, held: Held, listed: set[int]) -> bool:
    """Whether it only names constants, and the first list of an argument. Records those."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    targets: list[ast.expr]
    if isinstance(statement, ast.AnnAssign) and statement.value:
        targets, values = [statement.target], [statement.value]
    elif isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        targets, values = statement.targets, [statement.value]
    else:
        return False
    if isinstance(targets[0], ast.Tuple) and isinstance(values[0], ast.Tuple):
        targets, values = targets[0].elts, values[0].elts
    sources = [held.get(listed_name(value)) for value in values]
    for target, value, source in zip(targets, values, sources):
        name = getattr(target, "id", None)
        if name and source and source[0] not in listed:
            held[name] = source[0], True
            listed.add(source[0])
        elif name and isinstance(value, ast.Constant):
            held.pop(name, None)
        else:
            return False
    return len(targets) == len(values)


def listed_name(value: ast.expr) -> str:
    """The `text` of `list(text)` or `[c for c in text]`."""
    source = None
    if isinstance(value, ast.Call) and getattr(value.func, "id", "") == "list":
        source = value.args[0] if len(value.args) == 1 and not value.keywords else None
    elif isinstance(value, ast.ListComp) and len(value.generators) == 1:
        loop = value.generators[0]
        is_same = getattr(value.elt, "id", 0) == getattr(loop.target, "id", 1)
        source = loop.iter if is_same and not loop.ifs else None
    return getattr(source, "id", "")
