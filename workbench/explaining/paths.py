"""Finding the steps: the next one, all that a position offers, or the whole solution."""

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from strategies import STANDARD, TECHNIQUES, Candidate, Ladder, Position, Rules, Step, Technique
from strategies.catalogue import SINGLES
from strategies.ladder import Walk, deeper_rungs, needed_steps, rungs_of
from strategies.proofs.link_graph import forcing_chains
from strategies.soundness import require_sound
from strategies.technique import Search

from ..engines.engine import DEFAULT_TIME_LIMIT
from ..formats import PuzzleLike, as_puzzle
from ..formats.ladders import LadderLike, find_technique, load_ladder
from ..puzzles.puzzle import Status
from ..support.errors import UnmetRequestError
from .drafts import false_candidates, for_drafts, true_candidates
from .mistakes import start_of
from .shortening import BASICS, is_among, routine_in, shortened

FEW_CHAINS = 5

_Rung = list[Technique]

_COMPILED_CHAIN = TECHNIQUES["forcing-chain"]
_GRAPH_CHAIN = replace(_COMPILED_CHAIN, finder=forcing_chains)


@dataclass(frozen=True, repr=False)
class SolutionPath:
    """This holds the steps from a position, in order.

    They stop short of the solution only if time ran out, or if it is a draft.
    """

    start: Position
    steps: tuple[Step, ...]
    end: Position
    ladder: Ladder
    timed_out: bool = False  # on a solved path, in the search for a shorter one
    routine: frozenset[str] = field(default=BASICS, repr=False)  # the techniques that make no key step
    shortened_from: int | None = None  # after such a search: how many key steps the ladder's order takes
    status: Status = Status.OK  # or `unread-rules`, if the steps rest on only the rules that were read
    message: str | None = None
    unread: tuple[str, ...] = ()  # what its source holds that may be a rule
    is_draft: bool = False  # it has several solutions
    false_candidates: tuple[Candidate, ...] | None = None  # a draft's at the end, unless time ran out

    def __repr__(self) -> str:
        return f"<SolutionPath of {len(self.steps)} steps, {'solved' if self.solved else 'unsolved'}>"

    def _repr_html_(self) -> str:
        from ..drawing.notebook import path_html

        return path_html(self.start, self.steps, self.key_steps)

    @property
    def solved(self) -> bool:
        return self.end.is_full

    @property
    def empty_cells(self) -> int:
        return self.end.empty_cells

    def before(self, step: int) -> Position:
        """Return the position after so many steps."""
        return functools.reduce(Position.after, self.steps[:step], self.start)

    @property
    def is_complete(self) -> bool:
        """Tell whether it goes as far as it should: to the solution, or in a draft to the end of logic."""
        return self.solved or (self.is_draft and not self.timed_out)

    @property
    def key_steps(self) -> tuple[Step, ...]:
        """Return those beyond singles, intersections and subsets; in a puzzle with none, beyond singles."""
        return tuple(step for step in self.steps if not is_among(step, self.routine))


def solution_path(
    puzzle: PuzzleLike | Position,
    *,
    ladder: LadderLike = "classic",
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    shortest: bool = False,
    partial: bool = False,
) -> SolutionPath:
    """Solve a puzzle with a ladder, and with Sudoku Explainer's chains wherever that is stuck.

    Under other rules than the standard ones, it is the techniques of `classic` that step in, and the
    steps that nothing later needs are left out.
    With `shortest`, what is left of the time goes into a search for a path with fewer key steps.
    Raises `ImproperPuzzleError` unless the puzzle has exactly one solution. With `partial` it may have
    several, and the path then ends where logic does.

    >>> puzzle = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"
    >>> path = solution_path(puzzle)
    >>> print(path.solved, path.steps[0])
    True hidden-single: r1c1=4
    """
    ladder, puzzle = load_ladder(ladder), puzzle if isinstance(puzzle, Position) else as_puzzle(puzzle)
    start, found = start_of(puzzle, time_limit, partial=partial)
    path = SolutionPath(
        start, (), start, ladder.on(start.rules), status=found.status, message=found.message or None
    )
    if not isinstance(puzzle, Position):
        path = replace(path, unread=puzzle.about.unread)
    ladder.load_for(start.rules)
    if not found.solution:
        return _through_draft(path, time_limit)
    deeper = deeper_rungs(ladder, start.rules)
    with Search(time_limit) as search:
        path = _walked(path, functools.partial(search.first, _rungs(path.ladder) + deeper))
        steps = list(path.steps) if shortest else needed_steps(path.steps, path.end)
        path = replace(path, steps=tuple(steps), routine=routine_in(steps))
        if not (shortest and path.solved):
            return path
        fewer, timed_out = shortened(start, steps, rungs_of(path.ladder) + deeper, search)
    return replace(path, steps=tuple(fewer), timed_out=timed_out, shortened_from=len(path.key_steps))


def path_within(path: SolutionPath, without: str, time_limit: float | None) -> SolutionPath:
    """Solve a puzzle again without a technique or a family, as far as that goes.

    Trial and error, and the techniques beyond the ladder, step in only if the first path needed some.
    """
    used = {step.technique for step in path.steps}
    allowed = path.ladder.techniques
    if used.difference(path.ladder.ids):
        allowed += techniques_beyond(path.ladder, path.start.rules)
    barred = {without} | ({"trial"} if used.isdisjoint(("trial", "wide-rule")) else set())
    kept = {each.id: each for each in allowed if barred.isdisjoint((each.id, each.family))}
    rungs = _rungs(Ladder(path.ladder.name, kept.values())) if kept else []
    with Search(time_limit) as search:
        path = _walked(path, functools.partial(search.first, rungs))
    return replace(path, steps=tuple(needed_steps(path.steps, path.end)))


def _walked(path: SolutionPath, next_steps: Callable[[Position], list[Step]]) -> SolutionPath:
    walk = Walk(path.start, next_steps)
    try:
        walk.finish()
    except TimeoutError:
        path = replace(path, timed_out=True)
    return replace(path, steps=tuple(walk.steps), end=walk.end, routine=routine_in(walk.steps))


def _through_draft(path: SolutionPath, time_limit: float | None) -> SolutionPath:
    """The solutions only tell when to stop: once no false candidate is left, only singles can apply."""
    true = true_candidates(path.start, time_limit and time_limit / 2)
    rungs = _rungs(for_drafts(path.ladder))
    singles = [rung for rung in rungs if rung[0].id in SINGLES]
    with Search(time_limit) as search:

        def next_steps(position: Position) -> list[Step]:
            return search.first(singles if false_candidates(position, true) == () else rungs, position)

        path = _walked(path, next_steps)
    for step in path.steps:
        require_sound(step, true or ())
    return replace(path, is_draft=True, false_candidates=false_candidates(path.end, true))


def next_step(
    position: PuzzleLike | Position,
    *,
    ladder: LadderLike = "classic",
    technique: Technique | str | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    partial: bool = False,
) -> Step | None:
    """Return the step that `solution_path` would take, or the first of one technique however hard it is.

    It is None if the grid is full, or that technique does not apply. Raises `ImproperPuzzleError`
    unless the position has exactly one solution or, with `partial`, any; and `TimeoutError`.
    """
    position, rungs, deeper = _prepared(position, ladder, technique, time_limit, partial)
    with Search(time_limit) as search:
        return next(iter(search.first(rungs + deeper, position)), None)


def walk_from(start: Position, ladder: Ladder, *, goes_beyond: bool = True) -> Walk:
    """Return the walk that always takes the easiest step. None is looked for until it is wanted."""
    position, rungs, deeper = _prepared(start, ladder, None, None, False)

    def next_steps(position: Position) -> list[Step]:
        with contextlib.suppress(TimeoutError), Search(DEFAULT_TIME_LIMIT) as search:
            return search.first(rungs + deeper if goes_beyond else rungs, position)
        return []

    return Walk(position, next_steps)


def uses_of(technique: str, start: Position, ladder: Ladder) -> Iterator[Step]:
    """Yield the steps of a technique that the solution needs."""
    walk = walk_from(start, ladder)
    steps = walk if start.rules == STANDARD else needed_steps(walk.finish().steps, walk.end)
    return (step for step in steps if step.technique == technique)


def all_steps(
    position: PuzzleLike | Position,
    *,
    ladder: LadderLike = "classic",
    technique: Technique | str | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    partial: bool = False,
) -> list[Step]:
    """Return every instance of a ladder's patterns and then its few shortest chains, or all of one technique.

    Of one chain technique it gives a shortest chain for each effect. It raises what `next_step` raises.
    """
    position, rungs, deeper = _prepared(position, ladder, technique, time_limit, partial)
    with Search(time_limit) as search:
        if technique and rungs and rungs[0][0].family == "chain":
            return list(_with_news(_shortest_first(search, rungs[0], position)))
        return _survey(search, rungs, position) or _survey(search, deeper, position)


def _prepared(
    puzzle: PuzzleLike | Position,
    ladder: LadderLike,
    technique: Technique | str | None,
    time_limit: float | None,
    partial: bool,
) -> tuple[Position, list[_Rung], list[_Rung]]:
    """Return where to look for a step, the rungs to try, and those for when they are stuck."""
    ladder = load_ladder(ladder)
    asked = [_rung_for(technique, ladder)] if technique else []
    position, found = start_of(puzzle, time_limit, partial=partial)
    if position.is_full:
        return position, [], []
    if asked and asked[0][0].family == "uniqueness" and not found.solution:
        raise UnmetRequestError(f"{asked[0][0].id} rests on there being one solution, and there are several")
    if asked or not found.solution:
        return position, asked or _rungs(for_drafts(ladder.on(position.rules))), []
    return position, _rungs(ladder.on(position.rules)), deeper_rungs(ladder, position.rules)


def _rungs(ladder: Ladder) -> list[_Rung]:
    return [[_GRAPH_CHAIN] if rung == [_COMPILED_CHAIN] else rung for rung in rungs_of(ladder)]


def techniques_beyond(ladder: Ladder, rules: Rules) -> tuple[Technique, ...]:
    return tuple(technique for rung in deeper_rungs(ladder, rules) for technique in rung)


def _rung_for(technique: Technique | str, ladder: Ladder) -> _Rung:
    if isinstance(technique, str):
        technique = find_technique(technique, ladder.offered.values())
    return [_GRAPH_CHAIN if technique == _COMPILED_CHAIN else technique]


def _survey(search: Search, rungs: list[_Rung], position: Position) -> list[Step]:
    patterns = [rung for rung in rungs if rung[0].is_pattern]
    steps = [step for rung in patterns for step in search.find(rung, position, every=True)]
    chains: dict[tuple[str, ...], Step] = {}
    for rung in (rung for rung in rungs if rung not in patterns):
        if (steps or chains) and (getattr(rung[0].finder, "rare", False) or rung[0].family == "trial"):
            continue
        for chain in _shortest_first(search, rung, position):
            chains.setdefault(chain.effects, chain)
            if len(chains) == FEW_CHAINS:
                return [*steps, *chains.values()]
    return [*steps, *chains.values()]


def _with_news(steps: Iterable[Step]) -> Iterator[Step]:
    known: set[str] = set()
    for step in steps:
        if not known.issuperset(step.effects):
            known.update(step.effects)
            yield step


def _shortest_first(search: Search, rung: _Rung, position: Position) -> Iterator[Step]:
    if rung == [_GRAPH_CHAIN]:
        return forcing_chains(position)
    found = search.find(rung, position, every=True)
    return iter(sorted(found, key=lambda step: step.chain.length if step.chain else 0))
