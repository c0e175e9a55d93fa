"""Refuses a solution that cannot stand as the reference, and says why."""

from __future__ import annotations

import re
import time

from .common import Refusal, portable
from .runs import Run
from .scripts import script_of
from .search import Search

# No input excuses these.
MISTAKES = (NameError, ImportError, SyntaxError, AttributeError, TypeError, FileNotFoundError)


def given(run: Run) -> str:
    call = f"in {run.function}({', '.join(map(repr, run.arguments))[:200]})" if run.function else ""
    lines = ", ".join(f'"{it.line}"' for it in run.typed()[-8:])
    typed = f"with the input {lines}" if lines else "" if call else "before any input"
    return " ".join(filter(None, (call, typed)))


def refusal_of(run: Run) -> Refusal:
    error = run.error
    if isinstance(error, ModuleNotFoundError):
        remedy = "install it, name another Python with --python, or put the module in the folder"
        return Refusal(run.line, f"it imports {error.name}, which is not installed", remedy)
    if isinstance(error, FileNotFoundError):
        cause = f"it opens {error.filename}, which is not in the folder"
        return Refusal(run.line, cause, "put the file beside the solution, and open it by its name")
    if error:
        cause = f"it crashes {given(run)}: {type(error).__name__}: {str(error)[:200]}"
        return Refusal(run.line, cause, "mend the solution")
    return Refusal(run.line, f"it never ends {given(run)}", "give this loop a way to stop")


def check_plays(runs: list[Run]) -> None:
    failures = [run for run in runs if run.ending in ("crashed", "endless") and not run.is_fragile]
    failures.sort(key=lambda run: len(run.screens))
    for run in failures:
        # A large number may just be a lot of work.
        is_large = any(re.search(r"\d\d", it.line) for it in run.typed())
        if isinstance(run.error, MISTAKES) or (run.ending == "endless" and not is_large):
            raise refusal_of(run)
    if any(run.ending == "ended" for run in runs):
        return
    if failures:
        raise refusal_of(failures[0])
    longest = max(runs, key=lambda run: len(run.screens))
    line = int((longest.screens[-1].ask or "1").split()[0])
    remedy = 'if some line ends it, add that to lab.toml, as in inputs = ["quit"]'
    raise Refusal(line, "it never ends: no input was found that gets past this ask", remedy)


def again(search: Search, run: Run, reverses_sets: bool) -> Run:
    """The same run on another day. The harness's clock moves when a program sleeps."""
    time.sleep(40_000_000)
    search.machine.probes.reverses_sets = reverses_sets
    other = search.run(run.function, run.arguments, script_of(run))
    search.machine.probes.reverses_sets = False
    return other


def check_steady(search: Search, run: Run, optional: list[str]) -> None:
    def chunks(run: Run) -> list[tuple[str, int]]:
        printed = [chunk for screen in run.screens for chunk in screen.chunks]
        return [it for it in printed if not any(text in it[0].lower() for text in optional)]

    other = again(search, run, reverses_sets=False)
    cause = f"it varies in a way that no seed explains, {given(run)}"
    for ours, theirs in zip(chunks(run), chunks(other)):
        if ours != theirs:
            shown = f"{cause}: {ours[0].strip()!r}, and then {theirs[0].strip()!r}"
            remedy = "draw only with the random module, or name the message under `optional`"
            raise Refusal(ours[1], shown, remedy + " in lab.toml")
    if portable([run.result, run.after]) != portable([other.result, other.after]):
        line = search.source.functions[run.function or ""].lineno
        remedy = "make it depend on its arguments alone, or leave it out of `functions` in lab.toml"
        raise Refusal(line, f"{cause}: {run.result!r}, and then {other.result!r}"[:400], remedy)
    if len(run.screens) != len(other.screens):
        raise Refusal(1, cause, "draw only with the random module")
