"""A student's file, compiled but never run here."""

from __future__ import annotations

import ast
import io
import os
import sys
import tokenize

from .counting import add_counts
from .misplaced import lift_nested

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from types import CodeType
    from typing import Any

BIND = "__playgrade_bind__"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def decode(data: bytes) -> str:
    """The text as Python reads it, or as near as can be shown."""
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        text = data.decode(encoding, "replace")
    except (SyntaxError, LookupError):
        text = data.decode("utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Source:
    """Raises what `compile` raises if Python cannot read the file."""

    def __init__(self, name: str, data: bytes, functions: Collection[str], counts: bool) -> None:
        self.name = name
        self.data = data
        self.functions = functions
        self.counts = counts
        self.folder = os.getcwd() + "/"
        self.tree, self.lifted = self.parse()
        self.code: CodeType | None = None
        self.rebinding: CodeType | None = None
        # The file that was handed in as the program, if it only starts this one.
        self.launcher: CodeType | None = None

    def parse(self) -> tuple[ast.Module, list[str]]:
        tree = ast.parse(self.data, self.name)
        return tree, lift_nested(tree, self.functions)

    def compile(self, body: list[ast.stmt], name: str = "") -> CodeType:
        """The statements count their loops' lines from now on."""
        module = ast.Module(body, [])
        if self.counts:
            add_counts(module)
        return compile(module, name or self.name, "exec", dont_inherit=True)

    def count_in_own_modules(self) -> None:
        loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
        usual = loader.source_to_code

        def source_to_code(it: object, data: bytes, path: str, *more: Any, **named: Any) -> Any:
            if path.startswith(self.folder):
                return self.compile(ast.parse(data, path).body, path)
            return usual(it, data, path, *more, **named)

        loader.source_to_code = source_to_code

    def student_file(self, code: CodeType) -> str | None:
        """The name of the student's file that holds `code`, if one does."""
        path = code.co_filename
        if path == self.name:
            return path
        return path[len(self.folder) :] if path.startswith(self.folder) else None

    def prepare_rebinding(self) -> None:
        """Compiles a copy that calls `BIND` after each global definition."""

        def rebind(body: list[ast.stmt]) -> None:
            for index, node in reversed(list(enumerate(body))):
                if isinstance(node, (*DEFINITIONS, ast.Assign)):
                    call = ast.Expr(ast.Call(ast.Name(BIND, ast.Load()), [], []))
                    body.insert(index + 1, ast.copy_location(call, node))
                else:
                    rebind(getattr(node, "body", []))
                    rebind(getattr(node, "orelse", []))

        if self.rebinding is None:
            tree = self.parse()[0]
            first = [n for n in tree.body if getattr(n, "module", "") == "__future__"]
            rest = tree.body[tree.body.index(first[-1]) + 1 :] if first else tree.body
            rebind(rest)
            self.rebinding = self.compile(first + [ast.fix_missing_locations(n) for n in rest])

    def define_missing(self, names: dict[str, Any]) -> None:
        """Runs the definitions that the program has not reached, and nothing else."""
        plays = {n.name for n in self.tree.body if isinstance(n, ast.FunctionDef)}
        plays |= {"input", "exit", "quit"}
        reached = set(names)
        for node in self.tree.body:
            if isinstance(node, (ast.Assign, ast.AnnAssign)):
                used = [n for n in ast.walk(node) if isinstance(n, ast.Name)]
                stored = {n.id for n in used if isinstance(n.ctx, ast.Store)}
                alias = isinstance(node.value, ast.Name)
                wanted = stored - reached and (alias or not plays & {n.id for n in used})
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                wanted = not {n.asname or n.name for n in node.names} <= reached
            else:
                wanted = isinstance(node, DEFINITIONS) and getattr(node, "name") not in reached
            if wanted:
                before = {name: names[name] for name in reached}
                try:
                    exec(self.compile([node]), names)
                except Exception:
                    pass  # Whatever needs the name will fail, and show why.
                names.update(before)
