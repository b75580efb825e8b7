import re

from workbench.cli.app import COMMANDS


def test_every_command_is_listed_once_under_a_job(wb):
    listing = wb("--help").out.partition("Play and learn:")[2]
    assert sorted(re.findall(r"^  ([a-z]+)  ", listing, re.MULTILINE)) == sorted(COMMANDS)
