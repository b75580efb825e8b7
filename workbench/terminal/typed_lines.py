"""The game as typed lines, for pipes and screen readers."""

import sys
from collections.abc import Iterator

from strategies import Position

from ..formats.writers import digit_grid, pencilmark_grid
from ..game.pasting import gather_grids
from ..game.replies import Pending, Reply, Response
from ..game.session import Session


def play_plain(session: Session, opening: Response) -> None:
    _answer(session, opening)
    print(session.words("typed-welcome"), flush=True)
    for command in gather_grids(_typed_lines()):
        _answer(session, session.do(command))
        if session.has_quit:
            return


def _typed_lines() -> Iterator[str]:
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    prompt = "> " if sys.stdin.isatty() else ""
    print(prompt, end="", flush=True)
    for line in sys.stdin:
        yield line.rstrip("\r\n").removeprefix("\ufeff")  # tabs at its ends may be empty cells
        print(prompt, end="", flush=True)


def _answer(session: Session, response: Response) -> None:
    while isinstance(response, Pending):
        if (note := session.waiting_for(response)) != "thinking":
            print(session.words(f"wait.{note}"), file=sys.stderr, flush=True)
        response = session.finish(response)
    for line in filter(None, _lines(session, response)):
        print(line, flush=True)


def _lines(session: Session, reply: Reply) -> Iterator[str]:
    words, state = session.words, session.state
    if reply.new_board:
        yield words.title(session.record) if session.mode is session.playing else ""
        yield (pencilmark_grid if reply.needs_candidates else digit_grid)(state.position)
        yield words.clues(state.rules)
    yield reply.heading
    yield reply.text
    if reply.solution:
        yield digit_grid(Position.from_digits(reply.solution, rules=state.rules))
        return
    if reply.to_copy:
        yield words("copy.printed")
        yield reply.to_copy.rstrip()
    offers = (f"{offer.verb}: {words(f'offer.{offer.label}')}" for offer in reply.offers)
    yield f"({'; '.join(offers)})" if reply.offers else ""
