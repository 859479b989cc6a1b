import json
import signal
import subprocess
import sys

import pytest

from calabresella.formats.deal_files import read_deals
from calabresella.game import Card, Deal, Pack, Suit

ENDLESS = [sys.executable, "-m", "calabresella", "deal", "--count", str(10**12)]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def test_the_deals_are_what_a_file_reads_even_with_voids(run, tmp_path):
    constraints = ["--first", "spades=0", "--first", "H3", "--dealer", "clubs=0"]
    result = run("deal", "--count", 7, "--seed", 1, *constraints)
    assert (result.exit_code, result.stderr) == (0, "")
    (file := tmp_path / "deals.txt").write_text(result.stdout)
    deals = [row.record.deal for row in read_deals(str(file), Pack.FRENCH)]
    assert [str(deal) for deal in deals] == result.stdout.splitlines()
    assert len(set(deals)) == 7
    for first, _, dealer in (deal.hands for deal in deals):
        assert Card.H3 in first
        assert not first.of_suit(Suit.SPADES) + dealer.of_suit(Suit.CLUBS)


def test_a_seed_repeats_the_deals_and_no_seed_does_not(run):
    assert run("deal", "--seed", 0).stdout == run("deal", "--seed", 0).stdout
    assert run("deal").stdout != run("deal").stdout


def test_the_italian_pack_names_the_same_deal_with_its_own_courts(run):
    french, italian = (run("deal", "--seed", 1, "--pack", p).stdout for p in ("french", "italian"))
    assert set(italian).isdisjoint("KQJ")
    assert Deal.parse(italian) == Deal.parse(french)


def test_json_gives_the_same_deal_with_its_stock(run):
    options = ["--seed", 2, "--pack", "italian", "--stock", "CC"]
    data = json.loads(run("deal", "--json", *options).stdout)
    deal = Deal.parse(run("deal", *options).stdout)
    assert data["deal"] == str(deal)
    assert [data[key] for key in ("first", "second", "dealer")] == list(map(list, deal.hands))
    assert data["stock"] == list(deal.stock)
    assert "HQ" in data["stock"]


@pytest.mark.parametrize(
    ("args", "needed"),
    [
        (["--count", 0], "--count"),
        (["--count", "many"], "--count"),
        (["--seed", -1], "--seed"),
        (["--first", "spades=7", "--second", "spades=7"], "impossible"),
        (["--first", "S3", "--dealer", "3s"], "♠3"),
        (["--stock", "print(1)"], "stock"),
        (["--rules", "bridge"], "britannica"),
    ],
)
def test_bad_input_gets_one_message(run, args, needed):
    result = run("deal", *args)
    assert (result.exit_code, result.stdout, result.stderr.count("Error")) == (2, "", 1)
    assert needed in result.stderr


def test_deals_are_streamed_until_the_pipe_closes():
    with subprocess.Popen(ENDLESS, **PIPES) as child:
        assert not Deal.parse(child.stdout.readline()).is_ending
        child.stdout.close()
        assert child.stderr.read() == ""
    assert child.returncode == 141


def test_ctrl_c_leaves_only_whole_deals():
    with subprocess.Popen(ENDLESS, **PIPES) as child:
        lines = [child.stdout.readline()]
        child.send_signal(signal.SIGINT)
        lines += child.stdout.readlines()
        assert child.stderr.read() == ""
    assert child.returncode == 130
    assert {len(line) for line in lines} == {48}
