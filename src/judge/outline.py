"""Outlines a program and finds its lapses of style, without running it."""

from __future__ import annotations

import ast
import io
import tokenize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    # The rule, the line, what is wrong with `{}` for the subject, and the subject.
    Lapse = tuple[str, int, str, str]

WIDTH = 80
SHORT_NAMES = {"i", "j", "k", "n", "_", "c", "ch", "up", "s1", "s2", "s3"}
VAGUE_NAMES = {"foo", "bar", "temp", "tmp", "var", "thing", "stuff", "asdf"}
ENGLISH = {*"the of and to it is for with from if that this each until all return returns".split()}
BRANCHES = (ast.If, ast.For, ast.While)


def inspect(source: str, tree: ast.Module, required: list[str]) -> dict[str, Any]:
    lines = source.split("\n")
    comments = find_comments(source)
    functions = {
        node: list(ast.walk(node))
        for node in global_statements(tree.body)
        if isinstance(node, ast.FunctionDef)
    }
    lapses = list(file_lapses(tree, lines, comments))
    for function, nodes in functions.items():
        lapses += function_lapses(function, nodes, tree, lines, comments)
    nodes = list(ast.walk(tree))
    inside = {id(node) for body in functions.values() for node in body}
    top = [node for node in nodes if id(node) not in inside]
    helpers = {function.name for function in functions} - {*required, "main"}
    is_guard = {id(node) for node in tree.body if isinstance(node, ast.If)}
    rest = [node for node in top if id(node) not in is_guard]
    return {
        "functions": {
            function.name: outline(function, nodes, is_straight(nodes + rest, helpers))
            for function, nodes in functions.items()
        },
        # A main() that is never called is the game's fault, not a second one of style.
        "used": sorted(used_names(tree, functions, [ast.Name("main")])),
        "calls_main": "main" in used_names(tree, functions, []),
        "defs": sorted((n.name, n.lineno) for n in nodes if isinstance(n, ast.FunctionDef)),
        "lapses": lapses,
        "calls": {f.name: calls_in(nodes) for f, nodes in functions.items()} | {"": calls_in(top)},
        "pauses": [
            n.lineno for n in nodes if isinstance(n, ast.Expr) and called(n.value) == "input"
        ],
        "fixed_seed": next(fixed_seeds(nodes), None),
    }


def called(node: ast.AST) -> str:
    """The name of the function or method that a node calls, if it is a call."""
    function = getattr(node, "func", None)
    return getattr(function, "id", "") or getattr(function, "attr", "")


def calls_in(nodes: list[ast.AST]) -> list[tuple[str, int]]:
    return [(called(node), node.lineno) for node in nodes if isinstance(node, ast.Call)]


def is_straight(nodes: list[ast.AST], helpers: set[str]) -> bool:
    return not any(isinstance(node, BRANCHES) or called(node) in helpers for node in nodes)


def fixed_seeds(nodes: list[ast.AST]) -> Iterator[int]:
    for node in nodes:
        if isinstance(node, ast.Call) and called(node) in ("seed", "Random") and node.args:
            if isinstance(node.args[0], ast.Constant) and node.args[0].value is not None:
                yield node.lineno


def find_comments(source: str) -> dict[int, str]:
    comments = {}
    try:
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.COMMENT:
                comments[token.start[0]] = token.string
    except (tokenize.TokenError, SyntaxError):
        pass  # The compiler took the file, so keep what was found.
    return comments


def global_statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        yield node
        if isinstance(node, (ast.If, ast.Try)):
            yield from global_statements(node.body + node.orelse)


def text_of(node: ast.AST) -> str:
    """The text of a string that stands alone, as beginners write comments."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return node.value.value if isinstance(node.value.value, str) else ""
    return ""


def outline(function: ast.FunctionDef, nodes: list[ast.AST], straight: bool) -> dict[str, object]:
    def is_placeholder(node: ast.stmt) -> bool:
        if isinstance(node, (ast.Expr, ast.Return)):
            return node.value is None or isinstance(node.value, ast.Constant)
        return isinstance(node, (ast.Pass, ast.Raise))

    assigned = [
        (target.id, node.lineno)
        for node in nodes
        if isinstance(node, ast.Assign)
        for whole in node.targets
        for target in getattr(whole, "elts", [whole])
        if isinstance(target, ast.Name)
    ]
    return {
        "line": function.lineno,
        "parameters": [parameter.arg for parameter in function.args.args],
        "is_straight": straight,
        "is_empty": all(map(is_placeholder, function.body)),
        "rebinds": [
            min((line for name, line in assigned if name == parameter.arg), default=None)
            for parameter in function.args.args
        ],
    }


def used_names(
    tree: ast.Module, functions: dict[ast.FunctionDef, list[ast.AST]], also: list[ast.AST]
) -> set[str]:
    """The names that running the file, and `also`, can come to."""
    bodies = {function.name: nodes for function, nodes in functions.items()}
    left = list(also)
    for statement in tree.body:
        if not isinstance(statement, ast.FunctionDef):
            left += ast.walk(statement)
    used: set[str] = set()
    while left:
        node = left.pop()
        name = getattr(node, "id", None) or getattr(node, "attr", None)
        if isinstance(node, ast.alias):
            name = node.name if node.asname else None
        if name and name not in used:
            used.add(name)
            left += bodies.get(name, [])
    return used


def file_lapses(tree: ast.Module, lines: list[str], comments: dict[int, str]) -> Iterator[Lapse]:
    code = [n for n in tree.body if not isinstance(n, (ast.Import, ast.ImportFrom))]
    start = code[0].lineno if code else len(lines) + 1
    above = [
        text
        for line, text in comments.items()
        if line < start and not text.startswith("#!") and "coding:" not in text
    ]
    if not any(c.isalpha() for c in "".join(above) + (text_of(code[0]) if code else "")):
        yield "top_comment", 1, "no comment at the top says what the program is for", ""
    for number, line in enumerate(lines, 1):
        if (width := len(line.rstrip().expandtabs(4))) > WIDTH:
            yield "line_length", number, f"this line is {width} columns wide", ""


def comment_on(
    function: ast.FunctionDef, tree: ast.Module, lines: list[str], comments: dict[int, str]
) -> str:
    """The comments and lone strings just above a function, and inside it."""
    first = min([function.lineno] + [node.lineno for node in function.decorator_list])
    last = function.end_lineno or first
    while first > 1 and lines[first - 2].strip()[:1] in ("", "#"):
        first -= 1
    # What stands above the first statement, across a blank line, is the file's.
    if first == 1:
        first = function.lineno
        while first > 1 and lines[first - 2].strip():
            first -= 1
    found = [comments.get(line, "") for line in range(first, last + 1)]
    found += [text_of(node) for node in tree.body[1:] if node.end_lineno == first - 1]
    found += map(text_of, function.body)
    return " ".join(found).replace("#", "").strip().lower()


def function_lapses(
    function: ast.FunctionDef,
    nodes: list[ast.AST],
    tree: ast.Module,
    lines: list[str],
    comments: dict[int, str],
) -> Iterator[Lapse]:
    name, line = function.name, function.lineno
    comment = comment_on(function, tree, lines, comments)
    if name != "main" and not comment:
        yield "function_comments", line, "there is no comment on {}", name
    elif name != "main" and (parts := missing_parts(function, nodes, comment)):
        yield "comment_parts", line, f"the comment on {{}} leaves out {parts}", name

    vague: dict[str, int] = {}
    for node in nodes:
        stored = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        if stored or isinstance(node, ast.arg):
            word = getattr(node, "id", None) or getattr(node, "arg")
            # In some scripts a whole word has one or two characters.
            is_short = len(word) < 3 and word.isascii() and word not in SHORT_NAMES
            if word in VAGUE_NAMES or is_short:
                vague.setdefault(word, getattr(node, "lineno"))
    for word, at in vague.items():
        yield "names", at, "a longer name would say more than {}", word

    inside = range(line, (function.end_lineno or line) + 1)
    if sum(isinstance(n, BRANCHES) for n in nodes) > 7 and not comments.keys() & inside:
        yield "names", line, "no comment stands among the many branches of {}", name


def missing_parts(function: ast.FunctionDef, nodes: list[ast.AST], comment: str) -> str:
    def says(*words: str) -> bool:
        return any(word in comment for word in words)

    parameters = [parameter.arg.lower() for parameter in function.args.args]
    returns = any(isinstance(node, ast.Return) and node.value for node in nodes)
    # The handouts do not count what goes with asking for input as a side effect.
    prints = {getattr(node, "id", "") for node in nodes} & {"print", "input"} == {"print"}
    changes = any(
        isinstance(node, ast.Subscript)
        and isinstance(node.ctx, ast.Store)
        and getattr(node.value, "id", "").lower() in parameters
        for node in nodes
    )
    # Only English can be searched for these parts.
    if not comment.isascii() or not set(comment.split()) & ENGLISH:
        return "its purpose" if len(comment) < 12 and comment.isascii() else ""
    effects = (
        "effect",
        "print",
        "show",
        "display",
        "tell",
        "ask",
        "chang",
        "updat",
        "modif",
        "mutat",
        "replac",
        "reveal",
    )
    parts = {
        "its purpose": len(comment.split()) < 3,
        "its parameters": not says("param", "arg") and not all(map(says, parameters)),
        "what it returns": returns and not says("return", "gives"),
        "its side effects": (prints or changes) and not says(*effects),
    }
    return ", ".join(part for part, missing in parts.items() if missing)
