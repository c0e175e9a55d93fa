"""Tells whether a program can be started again in the process that has just run it.

That saves a fork, which costs more than most games. It is sound for a program that keeps all
its state in its own globals and cannot catch the exception that unwinds it. The lists say what is
known to be harmless: anything else only costs the fork.
"""

from __future__ import annotations

import ast
import builtins
import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

STATEMENTS = """Assert Assign AnnAssign AugAssign Break Continue Delete Expr For FunctionDef Global
    If Import ImportFrom Nonlocal Pass Raise Return Try While With""".split()
BUILTINS = """__name__ abs all any bool chr dict divmod enumerate exit filter float format frozenset
    input int isinstance iter len list map max min next ord pow print quit range repr reversed round
    set sorted str sum tuple zip""".split()
MODULES = "collections copy math os random secrets string sys time typing".split()
# What these hold, besides the libraries, is all harmless.
STARRED = "math random string".split()
# The harness renews what these can change: the standard streams, chance, the clock and the files.
ATTRIBUTES = {
    *"""Counter List Optional ascii_letters ascii_lowercase ascii_uppercase ceil deepcopy digits
    close exit floor flush name punctuation randbelow read readline readlines sleep sqrt stderr
    stdin stdout system time write""".split(),
    *random.__all__,
    *(name for kind in (str, list, dict, set) for name in dir(kind) if name[0] != "_"),
}
EXCEPTIONS = {"KeyboardInterrupt", "SystemExit"} | {
    name
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, Exception)
}
UNSAFE_NAMES = {*vars(builtins), "help", "__builtins__"} - {*BUILTINS, *EXCEPTIONS}


def only_reads(call: ast.Call) -> bool:
    """Whether it is an `open` for reading. A written file could be flushed into the next run."""
    modes = [getattr(mode, "value", None) for mode in call.args[1:]]
    is_plain = all(keyword.arg == "encoding" for keyword in call.keywords)
    is_plain &= not any(isinstance(argument, ast.Starred) for argument in call.args)
    return getattr(call.func, "id", None) == "open" and is_plain and modes in ([], ["r"])


def is_contained(
    tree: ast.Module, files: Collection[str], libraries: dict[str, Collection[str]]
) -> bool:
    """`libraries` gives the functions of each module that the harness makes anew for every run."""
    own = {name.partition("/")[0].removesuffix(".py") for name in files}
    modules = set(MODULES) - own | libraries.keys()
    attributes = ATTRIBUTES.union(*libraries.values())
    reading = {
        node.func for node in ast.walk(tree) if isinstance(node, ast.Call) and only_reads(node)
    }

    def is_harmless(node: ast.AST) -> bool:
        if node in reading:
            return True
        if isinstance(node, ast.Name):
            is_read = isinstance(node.ctx, ast.Load)
            return node.id not in UNSAFE_NAMES and (is_read or node.id not in EXCEPTIONS)
        if any(getattr(node, field, None) in EXCEPTIONS for field in ("name", "asname", "arg")):
            return False
        if isinstance(node, ast.ExceptHandler):
            # Unwinding evaluates what a handler names, which a game itself may never do.
            kinds = node.type.elts if isinstance(node.type, ast.Tuple) else [node.type]
            return all(getattr(kind, "id", None) in EXCEPTIONS for kind in kinds)
        if isinstance(node, ast.Attribute):
            return node.attr in attributes and isinstance(node.ctx, ast.Load)
        if not isinstance(node, ast.stmt):
            return True
        if isinstance(node, ast.Import):
            return all(alias.name in modules for alias in node.names)
        if isinstance(node, ast.ImportFrom):
            names = {alias.name for alias in node.names}
            is_starred = names == {"*"} and node.module in (*STARRED, *libraries)
            return node.module in modules and (is_starred or names <= attributes)
        if isinstance(node, ast.Try):
            return not node.finalbody
        return type(node).__name__ in STATEMENTS

    return all(map(is_harmless, ast.walk(tree)))
