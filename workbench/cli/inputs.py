"""Before any command runs: its sources must exist, and it may not write over a file that it reads."""

import functools
import inspect
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..errors import WorkbenchError
from ..files import spare_inputs

_OUTPUTS = ("output", "dropped")
# Inputs are known by how the help shows them.
_LISTS_SOURCES = re.compile(r"(SOURCE|SEEDS)\.\.\.")
_MAY_BE_A_FILE = re.compile("SOURCE|FILE|GIVENS")


def checking_inputs(command: Callable[..., Any]) -> Callable[..., Any]:
    """In a Python list, a mistyped name could be a bad puzzle. On a command line it stops the run."""
    metavars = {
        name: parameter.annotation.__metadata__[0].metavar or ""
        for name, parameter in inspect.signature(command).parameters.items()
        if name not in _OUTPUTS
    }

    @functools.wraps(command)
    def run(**given: Any) -> Any:
        outputs = [Path(output) for output in map(given.get, _OUTPUTS) if output]
        pictures, files = given.get("pictures", False), list[Path | int]()
        for parameter, metavar in metavars.items():
            must_exist = _LISTS_SOURCES.search(metavar)
            if must_exist or (_MAY_BE_A_FILE.search(metavar) and any(map(os.path.isfile, outputs))):
                for name in _names_in(given[parameter]):
                    try:
                        files += _files_of(name, pictures)
                    except WorkbenchError:  # such as the name of a ladder
                        if must_exist:
                            raise
        for output in outputs:
            spare_inputs(output, files)
        return command(**given)

    return run


def _names_in(value: Any) -> Iterator[str]:
    return map(os.fspath, value if isinstance(value, list | tuple) else filter(None, [value]))


def _files_of(name: str, pictures: bool) -> Sequence[Path | int]:
    """Standard input may come from a file too."""
    from ..formats import Sources

    return [0] if name == "-" else Sources(name, pictures=pictures).files
