"""Prints `_commands.pyi`, from the functions of the installed package."""

import inspect
from collections.abc import Callable
from typing import Any

import tetris_toolkit
from tetris_toolkit import _commands

HEAD = """\
# Written by scripts/write_stub.py.
# fmt: off
from typing import Any

from ._answer import Answer
"""


def stub_of(function: Callable[..., Any]) -> str:
    lines = [f"def {function.__name__}("]
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and "    *," not in lines:
            lines.append("    *,")
        # Most keys take text as users type it, and also a number, a list or a board.
        kind = type(parameter.default).__name__ if isinstance(parameter.default, int) else "Any"
        lines.append(f"    {parameter.name}: {kind} = ...,")
    summary = (function.__doc__ or "").splitlines()[0]
    return "\n".join([*lines, ") -> Answer:", f'    """{summary}"""', ""])


def main() -> None:
    names = "".join(f'    "{name}",\n' for name in sorted(_commands.__all__))
    stubs = (stub_of(getattr(tetris_toolkit, name)) for name in _commands.__all__)
    print(HEAD, f"__all__ = [\n{names}]\n", *stubs, sep="\n", end="")


if __name__ == "__main__":
    main()
