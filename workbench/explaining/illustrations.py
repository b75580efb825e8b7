"""One picture or graph from a puzzle's solution: of a step, or of a position's links."""

from strategies import Ladder, Position
from strategies.proofs.link_graph import link_graph
from strategies.proofs.suppositions import is_supposition

from ..drawing.graph_files import PlainGraph, plain_links, plain_proof, to_dot, to_graphml
from ..drawing.pictures import links_svg, step_svg
from ..drawing.png import to_png
from ..drawing.slides import picture_page
from ..language import Wording
from ..puzzles.puzzle import Puzzle
from ..support.errors import UnmetRequestError, WorkbenchError
from ..support.progress import note
from .explanation import Explanation
from .mistakes import start_of
from .paths import SolutionPath, solution_path

GRAPHS = ("dot", "graphml")


def illustrate_step(
    puzzle: Puzzle,
    number: int | None,
    format_: str,
    ladder: Ladder,
    wording: Wording,
    time_limit: float | None,
) -> bytes:
    """Draw the step with a number. By default that is the first chain, or else the first supposition."""
    path = solution_path(puzzle, ladder=ladder, time_limit=time_limit)
    return _draw_step(path, _choose_step(path, number, wording), format_, wording)


def position_before(
    puzzle: Puzzle, number: int | None, ladder: Ladder, wording: Wording, time_limit: float | None
) -> Position:
    """Return the position before the step with a number, or by default before the first."""
    if number is None:
        return start_of(puzzle, time_limit)[0]
    path = solution_path(puzzle, ladder=ladder, time_limit=time_limit)
    return path.before(_choose_step(path, number, wording) - 1)


def _choose_step(path: SolutionPath, asked: int | None, wording: Wording) -> int:
    chains = [n for n, step in enumerate(path.steps, 1) if step.chain]
    chains += [n for n, step in enumerate(path.steps, 1) if is_supposition(step)]
    number = asked or next(iter(chains), None)
    if number is None or number > len(path.steps):
        problem = "timed-out" if path.timed_out else "no-step" if asked else "no-chain"
        raise UnmetRequestError(wording.say(f"picture.{problem}", number=asked, count=len(path.steps)))
    return number


def numbered_svg(told: Explanation, number: int, givens: Puzzle | Position) -> str:
    """Draw a step of a solution, with its number and its text."""
    return step_svg(told.step, told.wording, title=_title(told, number), text=told.text, givens=givens)


def _title(told: Explanation, number: int) -> str:
    return told.wording.say("picture.step", number=number, name=told.name)


def _draw_step(path: SolutionPath, number: int, format_: str, wording: Wording) -> bytes:
    step, wording = path.steps[number - 1], wording.on(path.start.rules)
    told = Explanation(step, wording, path.ladder)
    title = _title(told, number)
    if told.note:
        note(told.note)
    if format_ not in GRAPHS:
        return _picture(numbered_svg(told, number, path.start), title, format_, wording)
    if not (step.chain or is_supposition(step)):
        raise UnmetRequestError(wording.say("picture.no-graph", number=number))
    return _graph(plain_proof(step, title, wording), format_)


def illustrate_links(position: Position, face: int | None, format_: str, wording: Wording) -> bytes:
    faces = position.rules.faces
    if face is not None and face not in faces:
        raise WorkbenchError(f"--digit {face} is not among this puzzle's digits, {faces[0]} to {faces[-1]}")
    digit = None if face is None else faces.index(face) + 1
    links, wording = link_graph(position), wording.on(position.rules)
    links.remove_nodes_from([candidate for candidate in links if digit not in (None, candidate.digit)])
    title = wording.say("picture.digit-links" if digit else "picture.links", digit=digit)
    if format_ in GRAPHS:
        return _graph(plain_links(links, title, wording), format_)
    return _picture(links_svg(position, links, title, wording), title, format_, wording)


def _picture(svg: str, title: str, format_: str, wording: Wording) -> bytes:
    if format_ == "png":
        return to_png(svg)
    return f"{picture_page(svg, title, wording) if format_ == 'html' else svg}\n".encode()


def _graph(graph: PlainGraph, format_: str) -> bytes:
    return f"{to_dot(graph) if format_ == 'dot' else to_graphml(graph)}\n".encode()
