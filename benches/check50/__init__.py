"""Twelve checks of Lingo for check50, the peer in `benches/grading.py`."""

import check50
import check50.py

LIBRARY = """
from random import *
def getWords():
    return "abide cloud erase geese ghoul guava speed spray there those".split()
"""
# Runs a student's definitions without their game, and then one line.
CALLER = """
import ast, sys
tree = ast.parse(open("lingo.py", "rb").read())
kinds = (ast.FunctionDef, ast.Import, ast.ImportFrom, ast.Assign)
tree.body = [node for node in tree.body if isinstance(node, kinds)]
exec(compile(tree, "lingo.py", "exec"))
exec(sys.argv[1])
"""


def call(line: str) -> check50.run:
    return check50.run(f'python3 call.py "{line}"')


def status(guess: str, secret: str, marks: str) -> None:
    call(f"printStatus('{guess}', '{secret}')").stdout(r"\W*".join(marks), marks).exit(0)


@check50.check()
def exists() -> None:
    """lingo.py exists"""
    check50.exists("lingo.py")
    for name, text in (("cs21s19.py", LIBRARY), ("call.py", CALLER)):
        with open(name, "w") as file:
            file.write(text)


@check50.check(exists)
def compiles() -> None:
    """lingo.py compiles"""
    check50.py.compile("lingo.py")


@check50.check(compiles)
def intro() -> None:
    """printIntro prints"""
    call("printIntro()").stdout(r"\w").exit(0)


@check50.check(compiles)
def valid_guess() -> None:
    """getGuess returns a word"""
    call("print('<', getGuess(['spray']))").stdin("spray", prompt=False).stdout("< spray")


@check50.check(compiles)
def invalid_guess() -> None:
    """getGuess asks again"""
    run = call("print('<', getGuess(['spray']))").stdin("zzzzz", prompt=False)
    run.stdin("spray", prompt=False).stdout("< spray")


@check50.check(compiles)
def exact() -> None:
    """exactMatch changes both lists"""
    line = "a, b = list('cloud'), list('ghoul'); exactMatch(a, b); print(''.join(a + b))"
    call(line).stdout(r"clOUdgh\.\.l").exit(0)


@check50.check(compiles)
def inexact() -> None:
    """inexactMatch changes both lists"""
    line = "a, b = list('clOUd'), list('gh..l'); inexactMatch(a, b); print(''.join(a + b))"
    call(line).stdout(r"-lOU-gh\.\.\.").exit(0)


@check50.check(compiles)
def plain_status() -> None:
    """printStatus scores the handout's example"""
    status("cloud", "ghoul", "-lOU-")


@check50.check(compiles)
def repeated_in_secret() -> None:
    """printStatus finds a letter twice"""
    status("erase", "speed", "e--se")


@check50.check(compiles)
def repeated_in_guess() -> None:
    """printStatus uses a letter up"""
    status("geese", "those", "---SE")


@check50.check(compiles)
def quits() -> None:
    """QUIT ends the game"""
    check50.run("python3 lingo.py").stdin("QUIT", prompt=False).exit(0)


@check50.check(compiles)
def plays() -> None:
    """guessing every word ends the game"""
    words = "abide cloud erase geese ghoul guava speed spray there those".split()
    check50.run("python3 lingo.py").stdin("\n".join(words), prompt=False).exit(0)
