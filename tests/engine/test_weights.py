"""Weights that were fitted for other features would silently slow the search."""

from types import SimpleNamespace

import pytest

from calabresella.engine.threads import CHECKSUM_BYTES, WEIGHTS_FOLDER, Worker
from tools.search_weights.checksum import feature_checksum


@pytest.mark.parametrize("name", ["points", "tricks", "estimate"])
def test_the_weights_were_fitted_for_todays_features(name):
    checksum = (WEIGHTS_FOLDER / f"{name}.bin").read_bytes()[:CHECKSUM_BYTES]
    assert checksum == feature_checksum(), "refit them: docs/contributing.md"


def test_two_features_that_change_places_change_the_checksum():
    searcher = Worker(1 << 16, lambda: None).searcher

    def swapped(*question):
        output, (needed, slack, *shared), own = searcher.features(*question)
        return output, [slack, needed, *shared], own

    assert feature_checksum(SimpleNamespace(features=searcher.features)) == feature_checksum()
    assert feature_checksum(SimpleNamespace(features=swapped)) != feature_checksum()
