"""From what Typer has parsed to a command's arguments: inputs are checked, and groups of options joined."""

import contextlib
import inspect
import os
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Any

from ..formats.ladders import LadderChoice
from ..formats.plugins import load_constraints
from ..support.errors import WorkbenchError
from ..support.files import spare_inputs

_OUTPUTS = ("output", "dropped", "tree")


class Reads(Enum):
    """This tags a parameter whose values are read."""

    SURELY = auto()  # each must be a source
    MAYBE = auto()  # each may name a file, or be something else, such as the name of a font
    LADDER = auto()  # each may name a ladder's file, which may extend others


def for_typer(command: Callable[..., Any]) -> Callable[..., Any]:
    """Return the command as Typer must see it, with each group's options in the group's place."""
    parameters: dict[str, inspect.Parameter] = {}  # two groups may share one
    own, groups = inspect.signature(command).parameters, {}
    for name, parameter in own.items():
        if callable(group := parameter.annotation.__metadata__[0]):
            groups[name] = group, inspect.signature(group).parameters
        parameters |= groups[name][1] if name in groups else {name: parameter}

    def run(**given: Any) -> Any:
        _check_inputs(parameters, given)
        if given.get("plugin") and "ladder" not in given:  # then a file of techniques alone is a mistake
            load_constraints(given["plugin"])
        given |= {name: group(*map(given.get, members)) for name, (group, members) in groups.items()}
        return command(**{name: given[name] for name in own})

    run.__doc__ = command.__doc__
    run.__annotations__ = {name: parameter.annotation for name, parameter in parameters.items()}
    keywords = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters.values()]
    vars(run)["__signature__"] = inspect.Signature(keywords)
    return run


def _check_inputs(parameters: dict[str, inspect.Parameter], given: dict[str, Any]) -> None:
    """Refuse a source that does not exist, and an output that would overwrite a file that is read.

    In a Python list, a mistyped name could be a bad puzzle. On a command line it stops the run.
    """
    outputs = [Path(output) for output in map(given.get, _OUTPUTS) if output]
    may_overwrite = any(map(os.path.isfile, outputs))
    pictures, files = given.get("pictures", False), list[Path | int]()
    for name, parameter in parameters.items():
        if Reads.SURELY in parameter.annotation.__metadata__:
            for source in _names_in(given[name]):
                files += _files_of(source, pictures)
        elif Reads.MAYBE in parameter.annotation.__metadata__ and may_overwrite:
            for source in _names_in(given[name]):
                with contextlib.suppress(WorkbenchError):
                    files += _files_of(source, pictures)
        elif Reads.LADDER in parameter.annotation.__metadata__ and may_overwrite:
            files += (file for name in _names_in(given[name]) for file in LadderChoice(name).files)
    for output in outputs:
        spare_inputs(output, files)


def _names_in(value: Any) -> Iterator[str]:
    return map(os.fspath, value if isinstance(value, list | tuple) else filter(None, [value]))


def _files_of(name: str, pictures: bool) -> Sequence[Path | int]:
    """Return the files of a source. Standard input may come from a file too."""
    from ..formats import Sources

    return [0] if name == "-" else Sources(name, pictures=pictures).files
