import workbench as wb

PUZZLE = "..9...6.1.6......43..5....7.4..3.1.6.1...7..86..1.5.....4..3...9..8.......7......"


def test_a_path_draws_its_start_and_its_key_steps():
    path = wb.solution_path(PUZZLE)
    html = path._repr_html_()
    assert (html.count("<img"), html.count("<li>")) == (1 + len(path.key_steps), len(path.steps))
    assert path.key_steps and "<svg" in wb.Puzzle(PUZZLE)._repr_svg_()


def test_no_repr_fills_a_screen():
    path = wb.solution_path(PUZZLE)
    told = wb.Explanation(path.steps[0], ladder=path.ladder)
    listed = wb.solve("." * 81, limit=300, list_all=True)
    for value in (path, path.ladder, told, listed, wb.rate(PUZZLE), wb.check("." * 81, limit=300)):
        assert len(repr(value)) < 2500, type(value)
