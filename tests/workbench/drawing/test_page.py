import pytest

from workbench.drawing.slides import Slide, solution_page
from workbench.explaining import Explanation, solution_path
from workbench.language import Wording


def test_the_keys_step_through_the_boards(browser, rated, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    path = solution_path(next(row["puzzle"] for row in rated if row["er"] == "7.2"))
    slides = [Slide(step, step.technique, Explanation(step).text + " <b>") for step in path.steps]
    file = tmp_path / "solution.html"
    file.write_text(solution_page(path.start, slides, Wording("en"), outcome="Done."), encoding="utf-8")
    assert file.stat().st_size < 8000 * len(slides)
    page = browser.new_page()
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(file.as_uri())
    shown = page.locator("section:visible")

    def press(key):
        page.keyboard.press(key)
        return shown.locator("h2").inner_text()

    assert press("ArrowLeft").startswith("Step 1:")
    assert press("ArrowRight").startswith("Step 2:")
    assert shown.locator("p").text_content() == slides[1].text
    assert press("End") == press("ArrowRight") == "Result"
    assert len(shown.locator(".solved").text_content()) == path.start.digits.count(0)
    assert press("Home").startswith("Step 1:")
    assert "single" not in press("Shift+ArrowRight")
    chain = next(number for number, step in enumerate(path.steps, 1) if step.chain)
    page.goto(f"{file.as_uri()}#{chain}")
    playwright.expect(shown.locator("h2")).to_contain_text(f"Step {chain}:")
    assert shown.locator(".strong").count() >= 2
    assert set(requests) == {file.as_uri()} and not errors
