import itertools

from strategies import HOUSES, LADDERS, TECHNIQUES, Position
from strategies.proofs.link_graph import forcing_chains, link_graph


def test_edges_are_exactly_the_pairs_that_clash_and_say_where(rated):
    for row in rated[:4]:
        position = Position.from_digits(row["puzzle"])
        graph = link_graph(position)
        assert list(graph) == list(position)
        for a, b in itertools.combinations(position, 2):
            assert graph.has_edge(a, b) == a.excludes(b)
        for a, b, link in graph.edges(data=True):
            if a.cell == b.cell:
                assert (link["cell"], link["house"]) == (a.cell, None)
                assert (link["kind"] == "strong") == (len(position.candidates[a.cell]) == 2)
            else:
                shared = [house for house in HOUSES if {a.cell, b.cell} <= set(house.cells)]
                strong_in = [house for house in shared if len(position.places(house, a.digit)) == 2]
                assert link["house"] in (strong_in or shared)
                assert (link["kind"], link["cell"]) == ("strong" if strong_in else "weak", None)


def test_networkx_and_the_compiled_search_find_the_same_chains(rated):
    compared = stuck = 0
    for row in [row for row in rated if row["level"] == "hardcore"][::10]:
        start = Position.from_digits(row["puzzle"])
        steps = list(LADDERS["classic"].steps(start))
        chain_positions = [step.position for step in steps if step.chain]
        for position in [start, *chain_positions, *(step.position.after(step) for step in steps[-1:])]:
            compiled = TECHNIQUES["forcing-chain"].find_all(position)
            assert list(itertools.islice(forcing_chains(position), len(compiled) or 1)) == compiled
            compared += bool(compiled)
            stuck += not compiled and not position.is_full
    assert compared > 100 and stuck
