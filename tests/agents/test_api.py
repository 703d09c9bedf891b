import doctest
from pathlib import Path

from agents import api

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_examples_in_the_docs_run():
    parser, runner = doctest.DocTestParser(), doctest.DocTestRunner()
    text = PAGE.read_text(encoding="utf-8").replace("```", "\n")
    failed, attempted = runner.run(parser.get_doctest(text, {}, PAGE.name, str(PAGE), 0))
    assert (failed, attempted > 5) == (0, True)


def test_every_public_name_is_in_the_docs():
    assert [
        name for name in api.__all__ if f"`{name}" not in PAGE.read_text(encoding="utf-8")
    ] == []
