"""Users' own techniques, constraints and engines, from a Python file. That runs it, so the user must ask."""

import inspect
import os
import types
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from strategies import Constraint, Technique, variants
from strategies.catalogue import BUILT_IN

from ..engines.own_parts import OWN_PARTS, OwnPart, name_for
from ..engines.registry import is_taken
from ..support.errors import WorkbenchError
from ..support.progress import note
from ..support.user_code import run_file


def load_plugin(path: str | os.PathLike[str]) -> list[Technique]:
    """Return the techniques that a Python file defines.

    They are its `Technique` objects, and its other public functions that take one argument. Such a
    function's id is its name, in lower case and with hyphens for underscores. It may have none if it
    defines constraints, or a kind of `Clue`, which puzzles can then name. Its engines and orders become
    known by their names; beside those, plain functions are helpers and not techniques.
    """
    module = _run(Path(path))
    values = _public_values(module)
    declared = [v for v in values if isinstance(v, Technique) and v not in BUILT_IN.values()]
    finders = [technique.finder for technique in declared]
    functions = [v for v in values if _is_finder(v, module) and v not in finders and not _own_parts(module)]
    try:
        techniques = declared + [Technique(f.__name__.lower().replace("_", "-"), f) for f in functions]
    except ValueError as error:
        raise WorkbenchError(f"{path}: {error}") from error
    for technique in techniques:
        if technique.id in BUILT_IN:
            raise WorkbenchError(f"{path}: {technique.id} is a built-in technique; give yours another name")
    if not (techniques or _own_parts(module) or _constraints_among(values) or _kinds_of_clue(module)):
        raise WorkbenchError(f"{path} defines no technique: a function that takes a position and gives steps")
    return list(dict.fromkeys(techniques))


def load_constraints(paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> list[Constraint]:
    """Return the public values of Python files that have `cells` and `holds`, alone or in lists."""
    constraints: list[Constraint] = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        module = _run(Path(path))
        own = constraints_in(Path(path))
        kinds = _kinds_of_clue(module)
        if kinds and not own:
            note(f"{path} adds no constraint, so {', '.join(kinds)} applies only where a puzzle names it")
        elif not own and not _own_parts(module):
            raise WorkbenchError(
                f"{path} defines no constraint (a value that has `cells` and `holds`) "
                "and no engine (a function marked @workbench.engine)"
            )
        constraints += own
    return constraints


def load_engines(paths: Iterable[str | os.PathLike[str]]) -> None:
    """Make the engines and orders of some files known. No two may have one name."""
    names: set[str] = set()
    for path in {Path(path).resolve(): Path(path) for path in paths}.values():
        own = _own_parts(_run(path)).keys()
        if shared := names & own:
            raise WorkbenchError(f"{path}: another plug-in has an engine or order {min(shared)} already")
        names |= own


def constraints_in(path: Path) -> list[Constraint]:
    """Return the constraints of one file, which may have none."""
    constraints = _constraints_among(_public_values(_run(path)))
    for constraint in constraints:
        _try_out(constraint, path)
    return constraints


def _public_values(module: types.ModuleType) -> list[Any]:
    return [value for name, value in vars(module).items() if not name.startswith("_")]


def _constraints_among(values: Iterable[Any]) -> list[Constraint]:
    items = (item for value in values for item in (value if isinstance(value, list | tuple) else [value]))
    return [item for item in items if hasattr(item, "holds") and not isinstance(item, type)]


def _try_out(constraint: Constraint, path: str | os.PathLike[str]) -> None:
    from strategies.relations import try_out

    try:
        try_out(constraint)
    except Exception as error:
        advice = "; make it a frozen dataclass of tuples" if "unhashable" in str(error) else ""
        raise WorkbenchError(f"{path}: {type(constraint).__name__}: {error}{advice}") from error


def _kinds_of_clue(module: types.ModuleType) -> list[str]:
    classes = (
        each for each in _public_values(module) if isinstance(each, type) and issubclass(each, variants.Clue)
    )
    return [each.__name__ for each in classes if each.__module__ == module.__name__]


def _is_finder(value: object, module: types.ModuleType) -> bool:
    if not inspect.isfunction(value) or value.__module__ != module.__name__ or value.__name__ == "<lambda>":
        return False
    try:
        inspect.signature(value).bind("position")
    except TypeError:
        return False
    return True


def _own_parts(module: types.ModuleType) -> dict[str, OwnPart]:
    public = {name: value for name, value in vars(module).items() if not name.startswith("_")}
    return {name_for(name): value for name, value in public.items() if isinstance(value, OwnPart)}


def _run(path: Path) -> types.ModuleType:
    """Run a file, and make its engines and orders known by their names."""
    module = run_file(path)
    for name in filter(is_taken, _own_parts(module)):
        raise WorkbenchError(f"{path}: {name} is a built-in engine or setting; give yours another name")
    OWN_PARTS.update(_own_parts(module))
    return module
