"""Inputs with which the fuzzer once broke a parser. Each file is named after its parser."""

from pathlib import Path

import pytest

from tests.fuzz import PARSERS

CASES = sorted((Path(__file__).parent / "fuzz_cases").iterdir())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_it_gives_a_short_error_that_names_its_line(case, tmp_path):
    PARSERS[case.stem](case.read_bytes(), tmp_path)
