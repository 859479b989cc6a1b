"""What the architecture page promises, beyond the layers that import-linter holds."""

import ast
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

import calabresella

PACKAGE = Path(calabresella.__file__).parent
SOURCES = sorted(PACKAGE.rglob("*.py"))
KEYWORDS = {"msg": (1,), "msg_in": ((1, "c"), 2), "plural": (1, 2), "Template": (1,)}
KEYWORDS["Sentence"] = (1,)
MEDIA = [("**.py", "python"), ("**.js", "javascript")]


@cache
def all_nodes(path):
    return list(ast.walk(ast.parse(path.read_text("utf-8"))))


def nodes(path, kind):
    return [node for node in all_nodes(path) if isinstance(node, kind)]


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def is_passed_on(call):
    return not isinstance(call.args[0], ast.Constant)


def message_calls():
    for path in SOURCES:
        for call in nodes(path, ast.Call):
            name = getattr(call.func, "id", None)
            is_helper = path.parent.name == "text" or path.name == "explanation.py"
            if name in KEYWORDS and not (is_helper and name == "Template" and is_passed_on(call)):
                yield f"{path.relative_to(PACKAGE)}:{call.lineno}", name, call


@pytest.fixture(scope="module")
def extracted():
    found = extract_from_dir(PACKAGE, MEDIA, keywords=KEYWORDS)
    return [(file, text if isinstance(text, str) else text[0]) for file, _, text, _, _ in found]


def test_no_two_files_import_each_other():
    modules = {module_of(path): path for path in [*PACKAGE.glob("engine/*.pyi"), *SOURCES]}
    imports = {
        (module, whole if (whole := f"{node.module}.{alias.name}") in modules else node.module)
        for module, path in modules.items()
        for node in nodes(path, ast.ImportFrom)
        for alias in node.names
    }
    assert [(one, other) for one, other in imports if (other, one) in imports] == []


def test_every_message_is_a_literal_with_the_values_that_it_names():
    faults = []
    for place, name, call in message_calls():
        templates = call.args[: 2 if name in ("msg_in", "plural") else 1]
        if not all(isinstance(template, ast.Constant) for template in templates):
            faults.append(f"{place} cannot be extracted")
        elif name.islower() and None not in (given := {word.arg for word in call.keywords}):
            named = fields(templates[-1].value) - ({"count"} if name == "plural" else set())
            faults += [f"{place} lacks {value}" for value in named - given]
    assert faults == []


def test_babel_finds_the_messages_of_code_and_of_page_scripts(extracted):
    in_python = [text for file, text in extracted if file.endswith(".py")]
    assert len(in_python) == len(list(message_calls()))
    assert any(file.endswith(".js") for file, _ in extracted)


def test_only_the_command_line_names_its_options(extracted):
    terminal = ("cli/", "views/terminal/")
    others = [(file, text) for file, text in extracted if not file.startswith(terminal)]
    assert [entry for entry in others if re.search(r"--[a-z]", entry[1])] == []


def test_no_error_for_a_player_is_finished_english():
    errors = ("InputError", "UnreadableError", "AmbiguousError", "IllegalError", "UsageError")
    finished = [
        f"{path.relative_to(PACKAGE)}:{call.lineno}"
        for path in SOURCES
        for call in nodes(path, ast.Call)
        if ast.unparse(call.func).endswith(errors)
        and any(isinstance(given, ast.Constant | ast.JoinedStr) for given in call.args)
    ]
    assert finished == []


def test_the_puzzle_model_does_not_load_the_engine():
    program = "import sys, calabresella.puzzles.model; print('calabresella.engine' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
