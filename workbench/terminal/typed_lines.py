"""The game as typed lines, for pipes and screen readers."""

import sys
from collections.abc import Iterator

from strategies import Position

from ..explaining.grids import digit_grid, pencilmark_grid
from ..game.pasting import gather_grids
from ..game.replies import Outcome, Pending, Reply
from ..game.session import Controller


def play_plain(controller: Controller, opening: Outcome) -> None:
    _answer(controller, opening)
    print(controller.words("typed-welcome"), flush=True)
    for command in gather_grids(_typed_lines()):
        _answer(controller, controller.do(command))
        if controller.has_quit:
            return


def _typed_lines() -> Iterator[str]:
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    prompt = "> " if sys.stdin.isatty() else ""
    print(prompt, end="", flush=True)
    for line in sys.stdin:
        yield line.rstrip("\r\n").removeprefix("\ufeff")  # tabs at its ends may be empty cells
        print(prompt, end="", flush=True)


def _answer(controller: Controller, outcome: Outcome) -> None:
    while isinstance(outcome, Pending):
        if (note := controller.waiting_for(outcome)) != "thinking":
            print(controller.words(f"wait.{note}"), file=sys.stderr, flush=True)
        outcome = controller.finish(outcome)
    for line in filter(None, _lines(controller, outcome)):
        print(line, flush=True)


def _lines(controller: Controller, reply: Reply) -> Iterator[str]:
    words, state = controller.words, controller.state
    if reply.new_board:
        yield words.title(controller.record) if controller.mode is controller.playing else ""
        yield (pencilmark_grid if reply.needs_candidates else digit_grid)(state.position)
    yield reply.heading
    yield reply.text
    if reply.solution:
        yield digit_grid(Position.from_digits(reply.solution))
        return
    if reply.to_copy:
        yield words("copy.printed")
        yield reply.to_copy.rstrip()
    offers = (f"{offer.verb}: {words(f'offer.{offer.label}')}" for offer in reply.offers)
    yield f"({'; '.join(offers)})" if reply.offers else ""
