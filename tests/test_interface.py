"""What a release has offered, every later one keeps.

tests/data/interface.json lists it. Run this file to add what is new to that list.
"""

import inspect
import json
from pathlib import Path

import pytest
import typer

import strategies
import workbench
from workbench.cli.app import application
from workbench.formats import Reading

PROMISED = Path(__file__).parent / "data" / "interface.json"


def parameters(function):
    """Those that can be given by position are listed with it."""
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    if listed and listed[-1].name == "reading":
        listed[-1:] = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in Reading.__annotations__
        ]
    return [p.name if p.kind is p.KEYWORD_ONLY else f"{n}:{p.name}" for n, p in enumerate(listed)]


def interface():
    yield "techniques", list(strategies.TECHNIQUES)
    yield "ladders", list(strategies.LADDERS)
    for name, command in typer.main.get_command(application()).commands.items():
        yield f"wb {name}", [o for p in command.params for o in p.opts + p.secondary_opts if o[0] == "-"]
    for package in (strategies, workbench):
        yield package.__name__, package.__all__
        for name in package.__all__:
            value = getattr(package, name)
            if inspect.isfunction(value):
                yield f"{package.__name__}.{name}", parameters(value)
            elif inspect.isclass(value) and value is not int:
                ours = [
                    kind
                    for kind in value.__mro__[::-1]
                    if kind.__module__.startswith(("strategies", "workbench"))
                ]
                members = {
                    name: None for kind in ours for name in (*inspect.get_annotations(kind), *vars(kind))
                }
                yield f"{package.__name__}.{name}", [member for member in members if member[0] != "_"]


def test_nothing_that_was_released_is_gone():
    offered = dict(interface())
    for owner, names in json.loads(PROMISED.read_text()).items():
        assert set(names.split()) <= set(offered[owner]), owner


@pytest.mark.parametrize("package", [strategies, workbench], ids=lambda package: package.__name__)
def test_every_exported_name_is_a_documented_value_and_not_a_module(package):
    for name in package.__all__:
        value = getattr(package, name)
        assert type(value) is not type(package), name
        assert value.__doc__, name
    assert not hasattr(package, "nothing")


if __name__ == "__main__":
    test_nothing_that_was_released_is_gone()
    PROMISED.write_text(json.dumps({owner: " ".join(names) for owner, names in interface()}, indent=1) + "\n")
