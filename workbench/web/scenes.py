"""The board of a game as the page gets it, with the pencilmarks that the player has chosen to see."""

import itertools
from dataclasses import replace

from strategies import Position
from strategies.proofs.marks import Role

from ..game.scene import Scene
from ..language import Wording
from .answers import Answer
from .boards import board_of


def board_in(scene: Scene, wording: Wording) -> Answer:
    """Draw a scene. The `pencilmarks` are the player's, whatever a filter or a hint shows in their place."""
    state, reply, rules = scene.state, scene.reply, scene.state.rules
    if reply.solution:
        return board_of(Position.from_digits(reply.solution, rules=rules), state.puzzle, wording)
    scene, cells = replace(scene, has_own_marks=True), list(enumerate(state.position.candidates))
    pencilmarks, shown = (list(itertools.starmap(each, cells)) for each in (scene.pencilmarks, scene.shown))
    missed = {candidate: Role.EXTRA for candidate in reply.wrong if not state.digits[candidate.cell]}
    return board_of(
        Position(state.digits, tuple(shown), rules=rules),
        state.puzzle,
        wording,
        replace(reply.marks, candidates={**reply.marks.candidates, **missed}),
        wrong={*state.troubled_cells, *(cell for cell, _ in reply.wrong)},
    ) | {
        "pencilmarks": list(map(sorted, pencilmarks)),
        "colours": dict(state.colours),
        "trials": [trial.candidate.cell for trial in state.trials],
    }
