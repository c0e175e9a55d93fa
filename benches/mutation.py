#!/usr/bin/env python3
"""Changes correct programs mechanically, and lists the mutants that playgrade passes.

usage: mutation.py PLAYGRADE LAB [--mutants N] [PROGRAM...]

A survivor is played beside its original, outside playgrade. If no game tells them apart it is
equivalent; any other is printed with its first difference, to be held against the rulings.
"""

from __future__ import annotations

import argparse
import ast
import copy
import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from classes import FILES, ROOT, programs, verdicts

SWAPS: dict[type, list[type]] = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
MARKS = {"-": "_", ".": "-", "QUIT": "quit"}


def variants(node: ast.AST) -> Iterator[tuple[str, object]]:
    """Each field of `node` with a changed value."""
    if isinstance(node, (ast.BinOp, ast.BoolOp, ast.AugAssign)):
        yield from (("op", other()) for other in SWAPS.get(type(node.op), []))
    if isinstance(node, ast.BoolOp):
        yield from (("values", [value, value]) for value in node.values)
    if isinstance(node, ast.Compare):
        yield from (("ops", [op(), *node.ops[1:]]) for op in SWAPS.get(type(node.ops[0]), []))
    if isinstance(node, ast.Constant):
        if isinstance(node.value, bool):
            yield "value", not node.value
        elif isinstance(node.value, int):
            yield from (("value", node.value + step) for step in (1, -1))
        elif isinstance(node.value, str) and node.value in MARKS:
            yield "value", MARKS[node.value]
    if isinstance(node, (ast.If, ast.While)):
        yield "test", ast.UnaryOp(ast.Not(), node.test)
        yield "test", ast.Constant(False)
    if isinstance(node, ast.Call) and len(node.args) > 1:
        yield "args", [node.args[1], node.args[0], *node.args[2:]]
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range":
        yield "args", [ast.Constant(1), node.args[-1]]
        yield "args", [ast.BinOp(node.args[-1], ast.Sub(), ast.Constant(1))]
    for field in ("body", "orelse"):
        body = getattr(node, field, None)
        if isinstance(body, list) and not isinstance(node, ast.Module):
            for at, statement in enumerate(body):
                if not isinstance(
                    getattr(statement, "value", None), ast.Constant
                ) or not isinstance(statement, ast.Expr):
                    yield field, [*body[:at], ast.Pass(), *body[at + 1 :]]
                    if at + 1 < len(body):
                        yield field, [*body[:at], body[at + 1], statement, *body[at + 2 :]]


def mutants(source: str) -> set[str]:
    tree = ast.parse(source)
    found = set()
    for node in list(ast.walk(tree)):
        for field, value in list(variants(node)):
            original = getattr(node, field)
            setattr(node, field, value)
            found.add(ast.unparse(ast.fix_missing_locations(copy.deepcopy(tree))))
            setattr(node, field, original)
    return found - {source}


def games(lab: str, source: str) -> list[str]:
    command = [sys.executable, str(ROOT / "benches" / "plain_games.py"), lab]
    said = subprocess.run(command, input=source, text=True, capture_output=True, timeout=60)
    lines: list[str] = json.loads(said.stdout)
    return lines


def change(before: list[str], after: list[str]) -> str:
    """The first lines that differ."""
    at = next(n for n, pair in enumerate(zip([*before, ""], [*after, "\n"])) if len(set(pair)) > 1)
    return " => ".join(
        " / ".join(s.strip()[:70] for s in it[at : at + 2]) for it in (before, after)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("playgrade")
    parser.add_argument("lab", choices=FILES)
    parser.add_argument("programs", type=Path, nargs="*")
    parser.add_argument("--mutants", type=int, default=400)
    args = parser.parse_args()
    solution = ROOT / "fixtures" / args.lab / "solution" / FILES[args.lab]
    paths = [solution, *(args.programs or programs(args.lab, verdict="correct"))]
    originals = [ast.unparse(ast.parse(path.read_bytes())) for path in paths]

    # Every mutant of the reference solution, and a sample of the others'.
    pairs = [[(source, mutant) for mutant in sorted(mutants(source))] for source in originals]
    others = [pair for each in pairs[1:] for pair in each]
    room = min(max(args.mutants - len(pairs[0]), 0), len(others))
    chosen = pairs[0] + random.Random(0).sample(others, room)

    tally: Counter[str] = Counter()
    played: dict[str, list[str]] = {}
    judged = verdicts(args.playgrade, args.lab, [mutant for _, mutant in chosen])
    for (source, mutant), items in zip(chosen, judged):
        failed = list(items.values()).count("fail")
        edit = change(source.splitlines(), mutant.splitlines())
        name = paths[originals.index(source)].parent.name
        if failed:
            tally["killed"] += 1
            tally["killed, losing exactly one item"] += failed == 1
            if failed > 1:
                print(f"loses {[item for item in items if items[item] == 'fail']}  {name}: {edit}")
        elif set(items.values()) != {"pass"}:
            tally["review"] += 1
            print(f"review    {name}: {edit}")
        else:
            before = played.get(source) or played.setdefault(source, games(args.lab, source))
            after = games(args.lab, mutant)
            tally["equivalent" if before == after else "survived, with other output"] += 1
            if before != after:
                print(f"survived  {name}: {edit}\n            {change(before, after)}")
    print(f"{len(chosen)} mutants of {len(paths)} programs: {dict(tally)}")


if __name__ == "__main__":
    main()
