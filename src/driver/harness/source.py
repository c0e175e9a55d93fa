"""A student's file, compiled but never run here."""

from __future__ import annotations

import ast
import io
import os
import tokenize

TYPE_CHECKING = False
if TYPE_CHECKING:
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

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.data = data
        self.folder = os.getcwd() + "/"
        self.tree = ast.parse(data, name)
        self.code = self.compile(self.tree.body)
        self.rebinding: CodeType | None = None

    def compile(self, body: list[ast.stmt]) -> CodeType:
        return compile(ast.Module(body, []), self.name, "exec", dont_inherit=True)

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
            tree = ast.parse(self.data, self.name)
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

    def is_counted_loop(self, line: int) -> bool:
        """Whether this line starts a `for` over a range, which must end."""
        return any(
            isinstance(node, (ast.For, ast.comprehension))
            and node.iter.lineno == line
            and getattr(getattr(node.iter, "func", None), "id", "") == "range"
            for node in ast.walk(self.tree)
        )
