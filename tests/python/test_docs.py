"""The examples in the docs and the docstrings run, and the stubs match the native module."""

import ast
import doctest
import inspect
import re
from pathlib import Path

import pytest
import quadrille
from quadrille import _native, cover, sudoku, tiling

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("module", [quadrille, cover, sudoku, tiling])
def test_docstrings(module):
    result = doctest.testmod(module)
    assert result.attempted > 0 and result.failed == 0
    public = [getattr(module, name) for name in module.__all__]
    assert all(own.__doc__ for own in public if inspect.isfunction(own) or inspect.isclass(own))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_pages(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted >= 4 and result.failed == 0


def test_stubs_match_the_native_module():
    stub = ast.parse((Path(quadrille.__file__).parent / "_native.pyi").read_text())
    functions = {node.name: node for node in stub.body if isinstance(node, ast.FunctionDef)}
    classes = {node.name for node in stub.body if isinstance(node, ast.ClassDef)}
    constants = ["MOST_ENTRIES", "MOST_ITEMS", "VERSION"]
    assert {*functions, *classes, *constants} == set(_native.__all__)
    for name, node in functions.items():
        parameters = inspect.signature(getattr(_native, name)).parameters
        assert [argument.arg for argument in node.args.args] == list(parameters), name
