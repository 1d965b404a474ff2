"""The tests can be found by name, and each file stands by itself."""

import ast

from tests.helpers.files import ROOT

TESTS = ROOT / "tests"
WHOLE_BOT = {"benchmark", "browser", "commands", "properties", "wire"}  # their files are named for features
NAMED_FOR_NO_MODULE = {
    "host/test_cli.py",  # for bot/cli.py, which needs the fixtures of tests/host
    "store/test_stored_samples.py",
    "test_completeness.py",
    "test_docs.py",
    "test_layout.py",
}


def imported_by(path):
    """The dotted name of everything that the file imports."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_nothing_imports_a_test_file_or_a_conftest():
    for path in TESTS.rglob("*.py"):
        for name in imported_by(path):
            is_from_a_test = any(part == "conftest" or part.startswith("test_") for part in name.split("."))
            assert not is_from_a_test, f"{path.name} imports {name}, which belongs in tests/helpers"


def test_a_test_file_is_named_for_its_module_unless_it_plays_the_whole_bot():
    without_a_module = set()
    for path in TESTS.rglob("test_*.py"):
        place = path.relative_to(TESTS)
        module = ROOT / "bot" / place.with_name(place.name.removeprefix("test_"))
        if place.parts[0] not in WHOLE_BOT and not module.exists():
            without_a_module.add(place.as_posix())
    assert without_a_module == NAMED_FOR_NO_MODULE
