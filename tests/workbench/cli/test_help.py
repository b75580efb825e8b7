import re

import pytest
import typer

from workbench.cli.app import COMMANDS, application


def test_every_command_is_listed_once_under_a_job(wb):
    listing = wb("--help").out.partition("Play and learn:")[2]
    assert sorted(re.findall(r"^  ([a-z]+)  ", listing, re.MULTILINE)) == sorted(COMMANDS)


@pytest.mark.parametrize("option", ["--seed", "--jobs", "--time-limit", "--lang", "--ladder", "--engines"])
def test_an_option_takes_the_same_values_in_every_command(option):
    commands = typer.main.get_command(application()).commands.values()
    uses = [each for command in commands for each in command.params if option in each.opts]
    assert len(uses) > 1 and len({(each.metavar, each.type.name, *each.opts) for each in uses}) == 1
