"""Asking a request, and what comes back."""

from __future__ import annotations

import base64
import html
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from . import _native
from ._errors import GaveUp, TetrisError, warn_of

Result = TypeVar("Result")
Files = Sequence[tuple[str, os.PathLike[str]]]

_IMAGES = ("png", "gif")


class Record(SimpleNamespace):
    """One JSON object, whose keys are attributes and items. `vars(record)` is a dict of them."""

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))


@dataclass
class _Written:
    """What an answer takes along to another process: its results, in some of their forms."""

    status: str
    forms: dict[str, bytes]

    def write(self, format: str) -> bytes:
        if format not in self.forms:
            raise TetrisError(f"a pickled answer has only the formats {', '.join(self.forms)}")
        return self.forms[format]


class Answer(Generic[Result]):
    """The results of a command, each a `Record` with the keys of its JSON.

    If there is one result, its keys are attributes of the answer. Index or iterate it for several.
    It is false if it is a proved no. `str` gives what the command prints.
    """

    def __init__(self, native: _native.Answer | _Written, format: str) -> None:
        self._native = native
        self._format = format

    @cached_property
    def results(self) -> list[Result]:
        """The results, in order."""
        lines = self._native.write("json").splitlines()
        return [json.loads(line, object_hook=lambda keys: Record(**keys)) for line in lines]

    def render(self, format: str | None = None) -> str | bytes:
        """What the command writes with `--format`: bytes for png and gif, and otherwise text.

        The default is the format that the call named, or text.
        """
        format = format or self._format
        written = self._native.write(format)
        return written if format in _IMAGES else written.decode()

    @property
    def _only(self) -> dict[str, Any]:
        """The keys of the result, if there is just one."""
        return vars(self[0]) if len(self) == 1 else {}

    # A type checker must see only the keys of `_results.pyi`, or it would accept any misspelt one.
    if not TYPE_CHECKING:

        def __getattr__(self, key: str) -> Any:
            if key.startswith("_"):
                raise AttributeError(key)
            if len(self) != 1:
                raise AttributeError(f"there are {len(self)} results; index or iterate the answer")
            if key not in self._only:
                raise AttributeError(f"the result has no {key!r}, only {', '.join(self._only)}")
            return self._only[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._only]

    def __reduce__(self) -> tuple[Any, ...]:
        forms = {"json": self._native.write("json")}
        for format in dict.fromkeys(["text", self._format]):
            with suppress(TetrisError):
                forms[format] = self._native.write(format)
        return type(self), (_Written(self._native.status, forms), self._format)

    def __getitem__(self, index: int) -> Result:
        return self.results[index]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __bool__(self) -> bool:
        return self._native.status == "done"

    def __str__(self) -> str:
        text = self.render("json" if self._format in _IMAGES else None)
        return str(text).removesuffix("\n")

    def __repr__(self) -> str:
        return self._drawn("text") or f"Answer({self.results!r})"

    def _drawn(self, format: str) -> str | None:
        """None if the answer has no such form."""
        try:
            return self._native.write(format).decode().removesuffix("\n") or None
        except TetrisError:
            return None

    def _repr_svg_(self) -> str | None:
        return self._drawn("svg")

    def _repr_html_(self) -> str | None:
        if self._format in _IMAGES:
            data = base64.b64encode(self._native.write(self._format)).decode()
            return f'<img alt="A Tetris picture" src="data:image/{self._format};base64,{data}">'
        is_game = isinstance(self._only.get("moves"), str)
        page = self._drawn("html") if is_game or self._format == "html" else None
        if page is None:
            return None
        return f'<iframe width="100%" height="640" srcdoc="{html.escape(page)}"></iframe>'


def to_json(value: Any) -> str:
    """JSON, in which a board is its rows and NumPy's values are plain ones."""

    def plain(other: Any) -> Any:
        if isinstance(other, np.generic | np.ndarray):
            return other.tolist()
        if hasattr(other, "_as_text"):
            return other._as_text()
        raise TypeError(f"a request cannot hold a {type(other).__name__}")

    return json.dumps(value, default=plain, allow_nan=False)


def ask(command: str, keys: Mapping[str, Any], files: Files = ()) -> Answer[Record]:
    """Answers a request. Keys that are None are left out, and `files` hold the texts of others."""
    request = {key: value for key, value in keys.items() if value is not None}
    native = _native.ask(to_json({**request, "command": command}), files)
    warn_of(native.notes)
    answer: Answer[Record] = Answer(native, request.get("format", "text"))
    if native.status == "gave-up":
        reasons = (result.reason for result in answer if vars(result).get("answer") == "unknown")
        raise GaveUp(next(reasons, "gave up at a limit"), answer)
    return answer
