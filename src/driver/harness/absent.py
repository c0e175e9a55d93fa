"""Stands in for what a program imports and this machine lacks, so that the rest can be judged."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class Placeholder:
    """It can be imported, and so can anything from it. Any use raises the error of the import."""

    def __init__(self, error: ImportError) -> None:
        vars(self).update(error=error, __path__=[], __all__=[], __spec__=None)

    def __getattr__(self, name: str) -> Placeholder:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def fail(self, *arguments: object, **named: object) -> NoReturn:
        raise vars(self)["error"].with_traceback(None)

    __call__ = __str__ = __repr__ = __format__ = __iter__ = __getitem__ = __bool__ = fail
    __add__ = __radd__ = __mul__ = __rmul__ = __mod__ = __enter__ = __mro_entries__ = fail


def install(names: list[str], libraries: Any) -> None:
    """Each name is that of a module, or is `library.name`."""
    for name in names:
        module, _, attribute = name.partition(".")
        if module in libraries:
            error = ImportError(f"cannot import name '{attribute}' from '{module}'")
            setattr(sys.modules[module], attribute, Placeholder(error))
        else:
            missing: Any = Placeholder(
                ModuleNotFoundError(f"No module named '{name}'", name=module)
            )
            sys.modules[name] = missing
