"""No command may write over a file that it reads, whichever option names it."""

import contextlib
import functools
import inspect
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ..errors import WorkbenchError
from ..files import spare_inputs

_OUTPUTS = ("output", "dropped")
_NAMES_A_FILE = re.compile("SOURCE|FILE|GIVENS")


def sparing_inputs(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command's inputs are the parameters that its help shows as a SOURCE, a FILE or GIVENS."""
    inputs = [
        name
        for name, parameter in inspect.signature(command).parameters.items()
        if name not in _OUTPUTS and _NAMES_A_FILE.search(parameter.annotation.__metadata__[0].metavar or "")
    ]

    @functools.wraps(command)
    def run(**given: Any) -> Any:
        for output in filter(None, map(given.get, _OUTPUTS)):
            spare_inputs(Path(output), (file for name in inputs for file in _files_in(given[name])))
        return command(**given)

    return run


def _files_in(value: Any) -> Iterator[Path | int]:
    from ..formats import Sources

    for name in map(os.fspath, value if isinstance(value, list | tuple) else filter(None, [value])):
        if name == "-":
            yield 0  # standard input may come from a file
        else:
            with contextlib.suppress(WorkbenchError):  # such as the name of a ladder
                yield from Sources(name).files
