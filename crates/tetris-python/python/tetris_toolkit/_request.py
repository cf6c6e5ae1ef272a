"""Python's values as the keys of a request."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from ._answer import ask
from ._board import Board, rows_of

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_DRAWN = ("board", "region")


def command(declared: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Makes a function that has only its signature and docstring ask the request of its name."""
    name = declared.__name__
    parameters = inspect.signature(declared).parameters
    arguments = [key for key, it in parameters.items() if it.kind is it.POSITIONAL_OR_KEYWORD]

    @functools.wraps(declared)
    def call(*values: Any, **keywords: Any) -> Any:
        if values and _is_board(values[0]) and "board" in parameters and "board" not in keywords:
            keywords["board"], *rest = values
            values = tuple(rest)
            if "moves" in arguments and not rest:
                keywords.setdefault("moves", "")
        if len(values) > len(arguments) or keywords.keys() & arguments[: len(values)]:
            raise TypeError(f"{name}() takes {arguments or 'no arguments'}, and then keywords")
        keys = {**dict(zip(arguments, values, strict=False)), **keywords}
        files = [(key, path) for key, value in keys.items() for path in _paths_in(value)]
        texts = {key: _plain(key, value) for key, value in keys.items() if not _paths_in(value)}
        return ask(name, texts, files)

    call.__module__ = __package__
    return cast("Callable[Parameters, Result]", call)


def _is_board(value: Any) -> bool:
    is_array = isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype.kind in "biuf"
    return is_array or isinstance(value, Board)


def _paths_in(value: Any) -> list[os.PathLike[str]]:
    items = value if isinstance(value, list | tuple) else [value]
    return list(items) if all(isinstance(item, os.PathLike) for item in items) else []


def _plain(key: str, value: Any) -> Any:
    if key == "size" and isinstance(value, list | tuple):
        return "x".join(map(str, value))
    if key in _DRAWN and isinstance(value, np.ndarray | list | tuple):
        is_solid = key == "region" and np.ndim(value) == 3
        layers = (rows_of(layer).splitlines() for layer in (value if is_solid else [value]))
        return "\n".join(map(":".join, zip(*layers, strict=True)))
    return value
