"""Weights that were fitted for other features would silently slow the search."""

from types import SimpleNamespace

import pytest

from calabresella.engine.weights import FOLDER, MARK_BYTES
from calabresella.engine.worker import Worker
from tools.search_weights.mark import layout_mark


@pytest.mark.parametrize("name", ["points", "tricks", "estimate"])
def test_the_weights_were_fitted_for_todays_features(name):
    mark = (FOLDER / f"{name}.bin").read_bytes()[:MARK_BYTES]
    assert mark == layout_mark(), "refit them: docs/contributing.md"


def test_two_features_that_change_places_change_the_mark():
    searcher = Worker(1 << 16, lambda: None).searcher

    def swapped(*question):
        output, (needed, slack, *shared), own = searcher.features(*question)
        return output, [slack, needed, *shared], own

    assert layout_mark(SimpleNamespace(features=searcher.features)) == layout_mark()
    assert layout_mark(SimpleNamespace(features=swapped)) != layout_mark()
