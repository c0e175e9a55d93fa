"""Answers playgrade's requests, each a call of `answer` in the otherwise empty main program."""

from __future__ import annotations

import json
import signal
import sys
from typing import Any, Callable

from .common import Refusal, portable, revived
from .lesson import Lesson, play_data, scripted_play
from .runs import Machine
from .scripts import Answers
from .search import Search
from .source import Source
from .typists import Asks
from .variants import mutant_programs, right_programs

ITEMS = ("game", "style")


def start(request: dict[str, Any], student_file: object, report: Callable[[object], None]) -> None:
    server = Server(request)

    def answer(text: str) -> None:
        # The probes count the solution's statements, so the harness need not.
        signal.setitimer(signal.ITIMER_PROF, 0)
        name, details = json.loads(text)
        try:
            report({"Ok": getattr(server, name)(details)})
        except Refusal as refusal:
            report({"Err": refusal.said})

    setattr(sys.modules["__main__"], "answer", answer)


class Server:
    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request
        self.loaded: Search | None = None

    def search(self) -> Search:
        if self.loaded is None:
            request = self.request
            source = Source(request["solution"], request["files"])
            check_parameters(source, request["any_order"])
            asks = Asks(source, request["inputs"], request["never_type"])
            self.loaded = Search(Machine(source), asks, required(source, request["functions"]))
        return self.loaded

    def learn(self, _: None) -> object:
        return Lesson(self.search(), self.request).learn()

    def play(self, game: dict[str, Any]) -> object:
        return play_data(self.search(), scripted_play(self.search(), game))

    def stand_in(self, call: dict[str, Any]) -> object:
        """What the solution's function does next, as an `Action` of the driver's."""
        arguments = [revived(argument) for argument in call["arguments"]]
        player = Answers(call["answers"])
        run = self.search().run(call["name"], arguments, player)
        printed = "".join(run.texts())[player.printed :]
        if player.need:
            return {"print": printed, "then": player.need}
        if run.raises:
            return {"print": printed, "then": {"raise": run.raises}}
        if run.ending != "ended":
            return None
        pairs = enumerate(zip(arguments, run.after))
        changed = [(place, portable(new)) for place, (old, new) in pairs if old != new]
        value = portable(run.result)
        return {"print": printed, "then": {"return": {"value": value, "changed": changed}}}

    def variants(self, _: None) -> object:
        source = self.search().source
        return {"mutants": mutant_programs(source), "right": right_programs(source)}


def check_parameters(source: Source, named: list[str]) -> None:
    known = [f"{name}.{it}" for name in source.functions for it in source.parameters(name)]
    for name in named:
        if name not in known:
            cause = f"`any_order` has {name}, which is no parameter of {source.name}"
            raise Refusal("any_order", cause, f"its parameters are {', '.join(known) or 'none'}")


def required(source: Source, named: list[str] | None) -> list[str]:
    if named is None:
        named = [it for it in source.functions if it not in ("main", *ITEMS) and it[0] != "_"]
    for name in named:
        if name in ITEMS:
            cause = f"`functions` has {name}, which is the name of another item"
            raise Refusal("functions", cause, "leave it out, or rename it in the solution")
        if name not in source.functions:
            cause = f"`functions` has {name}, which {source.name} does not define"
            raise Refusal(
                "functions", cause, f"its functions are {', '.join(source.functions) or 'none'}"
            )
    return source.callees_first(list(dict.fromkeys(named)))
