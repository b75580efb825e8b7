import re
from xml.etree import ElementTree

import numpy as np
import pytest

from strategies import TECHNIQUES, Candidate, Position, Step
from strategies.proofs.marks import Marks, Role, marks_of
from strategies.proofs.proof import proof_of
from workbench.diagram.mark_styles import IN_PRINT, ON_SCREEN
from workbench.diagram.marks import key_to
from workbench.diagram.routes import Chart
from workbench.drawing import png
from workbench.drawing.graph_layout import lay_out
from workbench.drawing.legend import draw_legend
from workbench.drawing.marked_board import draw_board
from workbench.drawing.pictures import step_svg
from workbench.drawing.svg import document
from workbench.explaining import Explanation
from workbench.explaining.lessons import example_of
from workbench.language import Wording

QUICK = [id_ for id_ in TECHNIQUES if "nested" not in id_ or id_ == "nested-chain"]


def drawn(svg, name):
    return ElementTree.fromstring(svg).findall(f".//*[@class='{name}']")


@pytest.mark.parametrize("technique", QUICK)
def test_every_technique_shows_its_effects_and_its_evidence(technique):
    step = example_of(TECHNIQUES[technique])
    marks, svg = marks_of(step, step.position), step_svg(step, Wording("zh", "a1"))
    assert marks.candidates or marks.cells
    assert all(candidate in step.position for candidate in marks.candidates)
    assert len(drawn(svg, "placed")) >= len(step.placements)
    assert len(drawn(svg, "struck")) >= len(step.eliminations)
    if step.chain and proof_of(step).graph["kind"] not in ("alternating", "chain", "cycle"):
        assert len(drawn(svg, "node")) >= len(proof_of(step))


def centre_of(candidate):
    (row, column), (down, across) = divmod(candidate.cell, 9), divmod(candidate.digit - 1, 3)
    return complex(41 + 80 * column + 25 * across, 41 + 80 * row + 25 * down)


def test_a_chain_has_solid_and_dashed_arrows_that_end_at_its_candidates():
    step = example_of(TECHNIQUES["forcing-chain"])
    svg, proof = step_svg(step), proof_of(step)
    for kind, holds in (("strong", True), ("weak", False)):
        targets = [centre_of(end.candidate) for _, end in proof.edges if end.holds is holds]
        assert len(drawn(svg, kind)) == len(targets)
        for (path,) in drawn(svg, kind):
            assert (path.get("stroke-dasharray") is None) is holds
            end = complex(*map(float, re.findall(r"[\d.]+", path.get("d"))[-2:]))
            assert min(abs(end - target) for target in targets) < 22


@pytest.mark.parametrize("cells", [(0, 1), (0, 2), (0, 9), (0, 18), (30, 40), (30, 50)], ids=str)
@pytest.mark.parametrize("digit", [1, 5, 6])
def test_the_band_of_a_group_runs_through_no_other_candidate(cells, digit):
    position, members = Position.from_digits("." * 81), tuple(Candidate(cell, digit) for cell in cells)
    marks = Marks(candidates=dict.fromkeys(members, Role.ON), groups=(members,))
    ((band,),) = drawn(document(draw_board(position, marks, Wording("en")), ""), "band")
    numbers = np.array(re.findall(r"[\d.]+", band.get("d")), float)
    spline = numbers[::2] + 1j * numbers[1::2]
    t = np.linspace(0, 1, 60)
    curves = zip(spline[:-1:2], spline[1::2], spline[2::2], strict=True)
    points = np.hstack([(1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c for a, b, c in curves])
    assert min(abs(points - centre_of(other)).min() for other in position if other not in members) > 6


def test_each_case_has_a_colour():
    step = example_of(TECHNIQUES["multiple-chain"])
    colours = {path.get("stroke") for (path,) in drawn(step_svg(step), "weak")}
    assert len(colours) == len(proof_of(step).graph["assumptions"]) == 3


def test_the_legend_has_the_arrows_that_only_the_graph_shows():
    assert (
        "inner technique"
        in draw_legend([Marks(has_inner_steps=True)], "nested-chain", Wording("en"), 500).body
    )


def test_no_key_names_a_badge_that_a_placed_digit_hides():
    step = example_of(TECHNIQUES["hidden-single"])
    svg = step_svg(step)
    assert not drawn(svg, "pattern") and "the pattern" not in svg
    assert [each.name for each in key_to(marks_of(step, step.position), IN_PRINT)] == ["house", "placed"]


def test_a_key_has_only_the_marks_that_its_style_draws():
    step = example_of(TECHNIQUES["multiple-chain"])
    screen, paper = (
        {each.name for each in key_to(marks_of(step, step.position), style)}
        for style in (ON_SCREEN, IN_PRINT)
    )
    assert paper == {"strong", "weak", "on", "off", "eliminated"}
    assert screen - paper == {"cases", "assumed", "pattern-cell"}


def test_an_inner_chain_is_named_in_the_text_and_shows_the_outer_assumption():
    step, english = example_of(TECHNIQUES["nested-chain"]), Wording("en")
    svg = step_svg(step, english)
    assert "Inner chain 1 (Bidirectional cycle)" in Explanation(step, english).text
    assert "Inner chain 1, supposing r3c1=8" in svg
    rings = {complex(float(ring.get("cx")), float(ring.get("cy"))) for (ring,) in drawn(svg, "outer")}
    assert centre_of(Candidate(18, 8)) in rings


def test_a_wing_tells_its_pivot_from_the_digit_of_its_pincers():
    step = example_of(TECHNIQUES["xy-wing"])
    roles = marks_of(step, step.position).candidates
    extra = {candidate for candidate, role in roles.items() if role is Role.EXTRA}
    assert extra == {(cell, step.eliminations[0].digit) for cell in step.extra_cells}
    assert len(roles) == 6


@pytest.mark.parametrize(("obstacles", "straight"), [([], True), ([200 + 200j], False)])
def test_a_link_bends_only_around_something(obstacles, straight):
    chart = Chart([12, 388], obstacles, [], [])
    route = chart.route(50 + 200j, 350 + 200j, clearances=(10, 10), head=8)
    off = abs((route.run_start + route.run_end).imag / 2 - 200)
    assert off == 0 if straight else off > 17


def test_layers_point_down_and_nodes_do_not_overlap():
    random = np.random.default_rng(1)
    edges = sorted({(int(random.integers(end)), end) for end in range(1, 40) for _ in range(2)})
    spots = lay_out(dict.fromkeys(range(40), 50), edges).nodes
    assert all(spots[start].layer < spots[end].layer for start, end in edges)
    pairs = [(spots[a], spots[b]) for a in spots for b in range(a)]
    assert all(abs(a.x - b.x) > 49.8 for a, b in pairs if a.layer == b.layer)


def test_words_stay_words():
    svg = step_svg(example_of(TECHNIQUES["x-wing"]), title="<b>&\0", text="<script>")
    assert "<b>&\\x00" in "".join(ElementTree.fromstring(svg).itertext())
    assert "<script>" not in svg


def test_png_needs_no_system_font(monkeypatch):
    render = png.resvg_py.svg_to_bytes
    monkeypatch.setattr(png.resvg_py, "svg_to_bytes", lambda **o: render(**o | {"skip_system_fonts": True}))
    step = example_of(TECHNIQUES["x-wing"])
    assert png.to_png(step_svg(step, title="A")) != png.to_png(step_svg(step, title="B"))
    assert png.to_png(step_svg(step, title="链")) != png.to_png(step_svg(step, title="格"))


def test_notebooks_get_pictures():
    step = example_of(TECHNIQUES["x-wing"])
    assert len(drawn(step._repr_svg_(), "pattern")) == 4
    (candidates,) = drawn(step.position._repr_svg_(), "candidates")
    assert len("".join(candidates.itertext())) == len(list(step.position))
    assert Step("x-wing")._repr_svg_() is None
