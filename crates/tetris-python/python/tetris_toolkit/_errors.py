"""Exceptions and warnings."""

from __future__ import annotations

import json
import operator
import sys
import warnings
from types import FrameType
from typing import Any, SupportsIndex


class TetrisError(ValueError):
    """The input was refused, and nothing has changed.

    Where they are known, `key` names the argument at fault, and `line` and `column` the place in it.
    """

    def __init__(self, message: str, details: str = "{}") -> None:
        super().__init__(message, details)
        self._details: dict[str, Any] = {**json.loads(details), "error": message}
        self.key: str | None = self._details.get("key")
        self.line: int | None = self._details.get("line")
        self.column: int | None = self._details.get("column")

    def __str__(self) -> str:
        return _in_words(self._details)


class GaveUp(RuntimeError):
    """A limit stopped the work. That says nothing about whether there is an answer.

    `answer` is the `Answer` with what was found until then, or None.
    """

    def __init__(self, reason: str, answer: Any = None) -> None:
        super().__init__(reason)
        self.answer = answer


class TetrisWarning(UserWarning):
    """A note on the input or the answer, which the command prints to standard error."""


def _in_words(details: dict[str, Any]) -> str:
    words = details.get("error") or details["text"]
    if "line" in details:
        words = f"{details.get('key', 'text')}:{details['line']}:{details['column']}: {words}"
    return "; ".join([words, *(details[key] for key in ("help", "hint") if key in details)])


def warn_of(notes: str) -> None:
    """Turns notes that are JSON into warnings, each at the line that called this package."""
    for note in json.loads(notes):
        if note["level"] == "rules":
            continue  # The answer has them as an attribute.
        level = 1
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_globals.get("__package__") == __package__:
            level += 1
            frame = frame.f_back
        warnings.warn(_in_words(note), TetrisWarning, stacklevel=level)


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = 2**32 - 1) -> int:
    """The value of an argument that must be a whole number within these bounds."""
    number = operator.index(value)
    if not least <= number <= most:
        raise TetrisError(f"{name} is {number}, and must be {least} to {most}")
    return number
