"""Finds where a program is to stop, and puts a call there in its syntax tree.

Python's own line events would not do: a comment has none, and their number for
one statement differs between versions.
"""

from __future__ import annotations

import ast
import io
import re
import tokenize

STOP, EACH = "__playgrade_stop__", "__playgrade_each__"
MARK = re.compile(r"\bSTOP\b|(?i:\bdraw\s+(the\s+)?stack\b)")
NOT_CODE = (tokenize.NL, tokenize.INDENT, tokenize.DEDENT, tokenize.ENCODING)


class Stops:
    def __init__(self, data: bytes) -> None:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        self.tree = ast.parse(data)
        # Each statement and the block that holds it. Outer statements come first.
        self.blocks: dict[ast.stmt, list[ast.stmt]] = {}
        for node in ast.walk(self.tree):
            for field in ("body", "orelse", "finalbody"):
                block = getattr(node, field, None)
                if isinstance(block, list):
                    self.blocks.update((s, block) for s in block if not must_be_first(s))
        self.comments: dict[int, tokenize.TokenInfo] = {}
        # The first line, column and last line of each logical line of code.
        self.code: list[tuple[int, int, int]] = []
        start = None
        for token in tokenize.tokenize(io.BytesIO(data + b"\n").readline):
            if token.type == tokenize.COMMENT:
                self.comments[token.start[0]] = token
            elif token.type == tokenize.NEWLINE and start:
                self.code.append((*start, token.start[0]))
                start = None
            elif token.type not in NOT_CODE:
                start = start or token.start

    def marked(self) -> list[int]:
        return [line for line, comment in self.comments.items() if MARK.search(comment.string)]

    def add(self, line: int) -> int | None:
        """Makes the program stop at `line`. Gives the line that stands for it, if any does."""
        inside = next((first for first, _, last in self.code if first <= line <= last), None)
        if inside is None and line in self.comments:
            return self.add_at_comment(line, self.comments[line].start[1])
        statement = self.first_from(inside or line)
        if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef)) and inside:
            statement.body.insert(0, placed(ast.Expr(stop(statement.lineno)), statement.lineno))
        elif isinstance(statement, ast.While):
            test = ast.BoolOp(ast.Or(), [stop(statement.lineno), statement.test])
            statement.test = ast.copy_location(test, statement.test)
        elif isinstance(statement, ast.For):
            each = ast.Call(
                ast.Name(EACH, ast.Load()), [ast.Constant(statement.lineno), statement.iter], []
            )
            statement.iter = ast.copy_location(each, statement.iter)
            self.insert(statement, 0, statement.lineno)
        elif statement:
            self.insert(statement, 0, statement.lineno)
        return statement.lineno if statement else None

    def add_at_comment(self, line: int, column: int) -> int | None:
        """A comment that is indented like the end of a block belongs to that block."""
        ended = max((last for _, _, last in self.code if last < line), default=0)
        following = next((indent for first, indent, _ in self.code if first > line), -1)
        closed = [
            s for s in self.blocks if s.end_lineno == ended and following < s.col_offset <= column
        ]
        if closed:
            block = self.blocks[max(closed, key=lambda statement: statement.col_offset)]
            # Semicolons can put several statements on the block's last line.
            self.insert([s for s in block if s.end_lineno == ended][-1], 1, line)
        elif statement := self.first_from(line):
            self.insert(statement, 0, line)
        else:
            self.tree.body.append(placed(ast.Expr(stop(line)), line))
        return line

    def first_from(self, line: int) -> ast.stmt | None:
        later = (statement for statement in self.blocks if statement.lineno >= line)
        return min(later, key=lambda s: (s.lineno, s.col_offset), default=None)

    def insert(self, beside: ast.stmt, offset: int, line: int) -> None:
        block = self.blocks[beside]
        block.insert(block.index(beside) + offset, placed(ast.Expr(stop(line)), line))

    def assigned(self) -> set[str]:
        """The names that the program itself gives values, unlike those that it imports."""
        names = (node for node in ast.walk(self.tree) if isinstance(node, ast.Name))
        return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def must_be_first(statement: ast.stmt) -> bool:
    """Nothing may be put before a docstring or an import from `__future__`."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
        return isinstance(statement.value.value, str)
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def stop(line: int) -> ast.expr:
    return ast.Call(ast.Name(STOP, ast.Load()), [ast.Constant(line)], [])


def placed(statement: ast.stmt, line: int) -> ast.stmt:
    statement.lineno = statement.end_lineno = line
    statement.col_offset = statement.end_col_offset = 0
    return statement
