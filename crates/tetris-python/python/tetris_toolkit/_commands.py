"""A function for each kind of request. `_commands.pyi` spells them out for type checkers."""

import inspect
import json
from collections.abc import Callable
from typing import Any

from . import _native
from ._answer import Answer, ask


def _function(
    command: str, arguments: list[str], summary: str, defaults: dict[str, Any]
) -> Callable[..., Answer]:
    def call(*values: Any, **keywords: Any) -> Answer:
        if len(values) > len(arguments) or keywords.keys() & arguments[: len(values)]:
            raise TypeError(f"{command}() takes {arguments or 'no arguments'}, and then keywords")
        return ask(command, **dict(zip(arguments, values, strict=False)), **keywords)

    parameter = inspect.Parameter
    parameters = [
        parameter(key, parameter.POSITIONAL_OR_KEYWORD, default=None) for key in arguments
    ]
    parameters += [
        parameter(key, parameter.KEYWORD_ONLY, default=default)
        for key, default in defaults.items()
        if key not in arguments
    ]
    call.__name__ = call.__qualname__ = command
    call.__module__ = __package__
    call.__doc__ = f"{summary}.\n\nThe keywords are the flags of `tetris {command} --help`."
    vars(call)["__signature__"] = inspect.Signature(parameters)
    return call


_FUNCTIONS = {kind["command"]: _function(**kind) for kind in json.loads(_native.kinds())}
globals().update(_FUNCTIONS)
__all__ = list(_FUNCTIONS)
