"""What the tests of `advise` share."""

import shlex

import pytest

STRONG, WEAK = "32AKQJ7.32A.3.4", "7654.7654.654.4"
WHOLE = "deal: 3A7.K54.2QJ.A65 2K6.3A7.K76.3K4 QJ5.2QJ.3A5.2QJ\ngive: C4\ndiscard: S6 H6 D4 C7\n"
PLAYED = "soloist: second\ncall: S3\nplay: S7 S3 S5 S2 SJ SA SK\n"


@pytest.fixture
def advise(run):
    def advise(options, hand=STRONG, **streams):
        return run(
            "advise", hand, "--seat", "first", "--memory", 8, *shlex.split(options), **streams
        )

    return advise


def words(result):
    return " ".join(result.stdout.split())


@pytest.fixture
def advise_file(run, tmp_path):
    def advise_file(text, options="--seat first --json", encoding="utf-8"):
        (tmp_path / "hands").write_text(text, encoding)
        quick = ["--samples", 2, "--memory", 8, *options.split()]
        return run("advise", "--file", tmp_path / "hands", *quick)

    return advise_file
