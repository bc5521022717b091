"""The Python examples in the README and the manual do what they show."""

import doctest

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_each_example_prints_what_it_shows(page, root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "puzzles").symlink_to(root / "puzzles")
    blocks = [rest.split("```")[0] for rest in (root / page).read_text().split("```pycon")[1:]]
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 and attempted > 2
