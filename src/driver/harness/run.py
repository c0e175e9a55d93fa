"""One run of a program, in a fork of the warm interpreter."""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import resource
import sys
from os import _exit

from . import absent, calls
from .console import Console
from .draws import Served
from .environment import LIBRARY, Environment
from .limits import Limits
from .source import BIND, Source
from .wire import Wire, portable, revived

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, NoReturn

    from .limits import Place


class Restart(BaseException):
    """Unwinds a contained program, so that its next run can use the same process."""


class WrongArguments(TypeError):
    """A stand-in has been given what the handout's function would not be."""


def serve_runs(wire: Wire, source: Source, environment: Environment) -> NoReturn:
    """The life of one fork."""
    console = Console()
    sys.path.insert(0, source.folder)
    order = wire.receive()
    wire.send("ready")
    while True:
        run = Run(wire, source, environment, console, order)
        try:
            run.start()
        except Restart as restart:
            order = restart.args[0]
        vars(run.main).clear()
        gc.enable()
        # What one run left in cycles must not count against the memory of the next.
        gc.collect()


class Run:
    """Reports each stop of the program, and does what playgrade answers."""

    def __init__(
        self, wire: Wire, source: Source, environment: Environment, console: Console, order: Any
    ) -> None:
        self.wire = wire
        self.source = source
        self.environment = environment
        self.chance = environment.chance
        self.setup, limits = order
        self.console = console
        self.limits = Limits(source, limits, self.stop)
        self.main = type(sys)(source.name[:-3] if source.launcher else "__main__")
        self.script: dict[str, list[Any]] = self.setup["script"]
        self.scripted_calls: dict[str, int] = {}
        self.sent: list[object] | None = None
        self.draws: Served | None = None
        self.library: dict[str, Any] = {}
        self.stand_ins = {name: self.stand_in(name) for name in self.setup["stand_ins"]}
        # The student's functions that the stand-ins have replaced.
        self.replaced: dict[str, Any] = {}

    def start(self) -> NoReturn:
        self.chance.seed(self.setup["seed"], self.setup["steer"])
        self.serve_draws(self.setup["draws"])
        self.console.renew(self.ask)
        self.supply()
        absent.install(self.setup["absent"], self.environment.libraries)
        self.main.__file__ = self.source.folder + self.source.name
        sys.modules["__main__"] = sys.modules[self.main.__name__] = self.main
        sys.argv = [self.source.name]
        setattr(os, "_exit", lambda status: self.finish("ended"))
        setattr(builtins, BIND, self.bind)
        self.bind()
        if self.stand_ins:
            self.source.prepare_rebinding()
        if self.environment.extension and self.setup["extension"] is not None:
            given: dict[str, Any] = {"__name__": "extension"}
            exec(self.environment.extension, given)
            given["start"](self.setup["extension"], self.source.student_file, self.report)
        self.limits.begin_step()
        self.finish(self.attempt(self.execute))

    def execute(self) -> object:
        code = self.source.rebinding if self.stand_ins else self.source.code
        if code and not self.setup["definitions_only"]:
            try:
                exec(code, vars(self.main))
                if self.source.launcher:
                    exec(self.source.launcher, {"__name__": "__main__"})
            finally:
                atexit._run_exitfuncs()
        return "ended"

    def finish(self, stop: object) -> NoReturn:
        """After its end, or a crash, a program's functions can still be called."""
        request = self.exchange(stop)
        self.console.connect()
        self.serve(request)

    def attempt(self, action: Callable[[], object]) -> object:
        """What `action` gives, or how it exited or crashed."""
        try:
            return action()
        except Restart:
            raise
        except SystemExit as ending:
            if ending.code is not None and not isinstance(ending.code, int):
                self.console.flush()
                os.write(2, f"{ending.code}\n".encode(errors="replace"))
            return "ended"
        except BaseException as error:
            return self.crash(error)

    def crash(self, error: BaseException) -> object:
        for limit in (resource.RLIMIT_DATA, resource.RLIMIT_AS):
            if isinstance(error, MemoryError):
                resource.setrlimit(limit, (resource.getrlimit(limit)[1],) * 2)
        frames, link = [], error.__traceback__
        while link:
            if file := self.source.student_file(link.tb_frame.f_code):
                frames.append((link.tb_frame.f_code.co_name, (file, link.tb_lineno)))
            link = link.tb_next
        if isinstance(error, RecursionError):
            frames.sort(key=frames.count)
        crash = {
            "error": type(error).__name__,
            "message": str(error).replace(self.source.folder, "")[:300],
            "module": error.name if isinstance(error, ModuleNotFoundError) else None,
            "calls": frames[:-9:-1],
        }
        return {"fault": {"kind": {"crash": crash}, "place": frames[-1][1] if frames else None}}

    def stop(self, kind: str, place: Place | None) -> NoReturn:
        """Ends the run without unwinding, which a bare `except:` would swallow."""
        self.send("stop", [{"fault": {"kind": kind, "place": place}}, {}])
        _exit(0)

    def send(self, kind: str, content: object) -> None:
        self.console.flush()
        self.wire.send({kind: content})

    def exchange(self, stop: object) -> Any:
        self.limits.end_step()
        self.console.flush()
        if self.draws and self.draws.made:
            self.wire.send({"drew": self.draws.made}, {"stop": [stop, self.scripted_calls]})
            self.draws.made.clear()
        else:
            self.wire.send({"stop": [stop, self.scripted_calls]})
        request = self.wire.receive()
        if "restart" in request:
            raise Restart(request["restart"])
        self.scripted_calls.clear()
        self.script.update(request["script"])
        self.serve_draws(request.get("draws"))
        self.limits.begin_step()
        return request

    def serve_draws(self, order: dict[str, Any] | None) -> None:
        """From now on the program's chance follows `order`, if there is one."""
        if order is None:
            return
        if self.draws is None:
            self.draws = Served(self.chance.entropy.getrandbits, self.limits.place)
            self.draws.install(self.chance.replace)
        self.draws.follow(order)

    def report(self, value: object) -> None:
        self.send("report", value)

    def ask(self) -> str:
        """Announces a read, with the calls that led to it."""
        stack: list[tuple[str, int]] = []
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not Run.serve.__code__ and len(stack) < 30:
            code = frame.f_code
            if code is Run.act.__code__:
                stack.append((frame.f_locals["name"], 0))
            elif code.co_filename == LIBRARY or self.source.student_file(code):
                stack.append((code.co_name, frame.f_lineno or 0))
            frame = frame.f_back
        place = self.limits.place(sys._getframe())
        request = self.exchange({"read": {"stack": stack, "place": place}})
        if "line" not in request:
            self.serve(request)
        self.chance.now += 0.05
        return str(request["line"]) + "\n"

    def serve(self, request: Any) -> NoReturn:
        """Answers calls from where the program stands, for the rest of the run."""
        names = vars(self.main)
        self.source.define_missing(names)
        self.bind()
        self.console.flush()
        while True:
            request = self.exchange(self.attempt(lambda: self.answer(request, names)))

    def answer(self, request: Any, names: dict[str, Any]) -> object:
        if "function" not in request:
            return {"functions": [name for name, value in names.items() if callable(value)]}
        function = names[request["function"]]
        if "columns" in request and len(request["columns"][0]) == request["width"]:
            return {"batch": calls.counted_batch(function, request, self.source.student_file)}
        if "columns" in request:
            self.limits.allow_calls(len(request["columns"][0]) // request["width"])
            return {"batch": calls.batch(function, request)}
        return {"returned": calls.call(function, request["arguments"])}

    def supply(self) -> None:
        """Installs the course's libraries, with scripted functions in place of some of theirs."""
        for name, code in self.environment.libraries.items():
            module = sys.modules[name] = type(sys)(name)
            exec(code, vars(module))
            for function in self.script.keys() & vars(module).keys():
                setattr(module, function, self.scripted(function))
            self.library.update(vars(module))

    def scripted(self, name: str) -> Callable[[], object]:
        def function() -> object:
            made = self.scripted_calls.get(name, 0)
            self.scripted_calls[name] = made + 1
            value = self.script[name][made % len(self.script[name])]
            return value[:] if isinstance(value, list) else value

        function.__name__ = function.__qualname__ = name
        return function

    def bind(self) -> None:
        """Puts each stand-in where the student's function is, in their own modules too."""
        for name, stand_in in self.stand_ins.items():
            own = vars(self.main).get(name)
            if own is stand_in:
                continue
            self.replaced[name] = own
            home = getattr(own, "__globals__", {})
            if name in home:
                home[name] = stand_in
            setattr(self.main, name, stand_in)

    def stand_in(self, name: str) -> Callable[..., object]:
        return lambda *arguments, **named: self.act(name, self.by_place(name, arguments, named))

    def by_place(self, name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> list[Any]:
        """A call's arguments in the order of the student's own parameters."""
        code = getattr(self.replaced.get(name), "__code__", None)
        parameters = code.co_varnames[: code.co_argcount] if code else ()
        in_order = [it for it in parameters if it in named] + [
            it for it in named if it not in parameters
        ]
        return [*arguments, *(named[parameter] for parameter in in_order)]

    def act(self, name: str, arguments: list[Any]) -> object:
        """Does what playgrade's engine says that a right `name` would do."""
        given = [portable(argument) for argument in arguments]
        answers: list[object] = []
        while True:
            # A word list is sent once, not with every guess.
            news = None if given == self.sent else given
            self.wire.send({"stand_in": {"name": name, "arguments": news, "answers": answers}})
            self.sent = given
            action = self.wire.receive()
            if action is None:
                raise WrongArguments(name)
            sys.stdout.write(action["print"])
            then = action["then"]
            if then == "ask":
                answers.append(input())
            elif "pick" in then:
                pick = self.draws.next_index if self.draws else self.chance.entropy.randrange
                answers.append(pick(then["pick"]))
            elif "raise" in then:
                raise getattr(builtins, then["raise"], Exception)
            elif "use" in then:
                answers.append(self.library[then["use"]]())
            else:
                for index, items in then["return"]["changed"]:
                    refill(arguments[index], revived(items))
                return revived(then["return"]["value"])


def refill(collection: Any, items: Any) -> None:
    if isinstance(collection, list):
        collection[:] = items
    else:
        collection.clear()
        collection.update(items)
