#!/usr/bin/env python3
"""Rewords programs mechanically, and fails unless every item keeps its verdict.

usage: rewording.py PLAYGRADE LAB [--class DIR] [--rounds N]
"""

from __future__ import annotations

import argparse
import ast
import random
import re
import sys
from collections.abc import Callable
from pathlib import Path

from classes import FILES, programs, verdicts

Rewording = Callable[[ast.Module, random.Random], None]

SYNONYMS = {
    "turn": ["round", "move", "go"],
    "turns": ["rounds", "moves", "goes"],
    "cash": ["money", "bank", "loot"],
    "word": ["thing", "entry", "mot"],
    "puzzle": ["board", "tiles"],
    "guess": ["shot", "stab"],
    "bankrupt": ["wiped out", "kaput"],
    "you": ["the player"],
}
PROMPTS = ["", "> ", "guess #1 (e.g. spray) --> ", "- - - - - $500? ", "\n\u00bb "]
BANNERS = ["-" * 5, "-" * 60, "- - - - - - - -", "=" * 30 + " 13 / 27 " + "=" * 30, "\u2605" * 9]
INTROS = [
    "With the secret guava, spray gives - - - a - and again gives agA--. You won in 7 turns!",
    "Say the answer is no way! Then -- ---! pays $700 on turn 2, or you go BANKRUPT with $0.",
    "Words like lemon, tiger, ghoul and stale may come up, or 'within your grasp'.",
]
# Each passes every line through `show` on its way to the screen.
SCREENS = [
    '"\\x1b[1;32m" + text + "\\x1b[0m"',
    '"| " + text.replace("\\n", " |\\n| ") + " |"',
    '__import__("re").sub(r"(?<![\\d[;,.])\\d{4,}", lambda m: format(int(m[0]), ","), text)',
    '__import__("re").sub(r"\\$([\\d,]*\\d)(?![\\d.,])", r"\\1.00 $", text)',
    '__import__("re").sub(r"(?<![\\d[;,./-])\\d+(?![\\d/,.])", lambda m: m[0].zfill(3), text)',
]


def calls(tree: ast.AST, name: str) -> list[ast.Call]:
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in found if getattr(call.func, "id", "") == name]


def is_print(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and node.value in calls(node, "print")


def printing(text: str) -> ast.stmt:
    return ast.parse(f"print({text!r})").body[0]


def prompts(tree: ast.Module, rng: random.Random) -> None:
    for call in calls(tree, "input"):
        if call.args and isinstance(call.args[0], ast.Constant):
            call.args = [ast.Constant(rng.choice(PROMPTS))]


def labels(tree: ast.Module, rng: random.Random) -> None:
    chosen = {word: rng.choice(others) for word, others in SYNONYMS.items()}
    for node in (node for call in calls(tree, "print") for node in ast.walk(call)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            pattern = r"(?<![{(\w])[A-Za-z]+\b"
            node.value = re.sub(pattern, lambda m: chosen.get(m[0].lower(), m[0]), node.value)


def banners(tree: ast.Module, rng: random.Random) -> None:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While) and any(map(is_print, node.body)):
            node.body.insert(0, printing(rng.choice(BANNERS)))


def order_of_lines(tree: ast.Module, rng: random.Random) -> None:
    for body in (getattr(node, "body", None) for node in ast.walk(tree)):
        for at in range(len(body) - 1 if isinstance(body, list) else 0):
            pair = body[at : at + 2] if body else []
            if all(is_print(line) and "end=" not in ast.unparse(line) for line in pair) and body:
                body[at : at + 2] = rng.sample(pair, 2)


def misleading_intro(tree: ast.Module, rng: random.Random) -> None:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in ("printIntro", "init_puzzle"):
            if node.name == "init_puzzle" or calls(node, "print"):
                node.body[:0] = map(printing, INTROS)


def colour_and_numbers(tree: ast.Module, rng: random.Random) -> None:
    for call in calls(tree, "print"):
        if not call.keywords:
            call.func = ast.Name("show")
    show = f"def show(*parts):\n text = ' '.join(map(str, parts))\n print({rng.choice(SCREENS)})"
    tree.body[:0] = ast.parse(show).body


REWORDINGS: list[Rewording] = [
    prompts,
    labels,
    banners,
    order_of_lines,
    misleading_intro,
    colour_and_numbers,
]


def reworded(source: bytes, rng: random.Random) -> str:
    tree = ast.parse(source)
    for rewording in REWORDINGS:
        if rng.random() < 0.7:
            rewording(tree, rng)
    return ast.unparse(ast.fix_missing_locations(tree))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("playgrade")
    parser.add_argument("lab", choices=FILES)
    parser.add_argument("--class", dest="folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    paths = programs(args.lab, args.folder)
    rng = random.Random(0)
    sources = [ast.unparse(ast.parse(path.read_bytes())) for path in paths]
    sources += [reworded(path.read_bytes(), rng) for _ in range(args.rounds) for path in paths]
    judged = verdicts(args.playgrade, args.lab, sources)
    changed = [at for at, items in enumerate(judged) if items != judged[at % len(paths)]]
    for at in changed:
        print(f"{paths[at % len(paths)]} became {judged[at]} as:\n{sources[at]}\n")
    count = len(sources) - len(paths)
    print(f"{count - len(changed)} of {count} reworded programs keep every verdict")
    sys.exit(bool(changed))


if __name__ == "__main__":
    main()
