"""A script that follows the manual of a release finds its options, JSON keys and CSV columns."""

import re
import shlex

import pytest

EXCHANGE = "rules contract soloist call give discard pack"
POSITION = f"{EXCHANGE} leader taken discard-points play auction players file game jobs memory"
MANY = "file game json csv jobs memory scheduler"
HIDDEN = "hidden seat samples seed"
SELECTION = "rules kind theme level count ids"
OPTIONS = {
    "solve": f"{POSITION} {MANY} value-only summary",
    "exchange": f"{EXCHANGE} {MANY} best top all seconds summary",
    "table": f"{MANY} rules contract pack seconds",
    "review": f"{POSITION} {MANY} {HIDDEN} explain puzzles force seconds",
    "report": f"{POSITION} {HIDDEN} out title force",
    "play": f"{POSITION} side best-exchange from-trick hidden seat bots deals seed resume save",
    "advise": """seat rules auction contract call give from put-out stock discard play soloist take
        file seconds samples seed pack json jobs memory""",
    "deal": "count seed tricks first second dealer stock rules json",
    "serve": "rules pack puzzles progress memory",
    "puzzle learn": "list rules pack progress",
    "puzzle train": f"{SELECTION} again pack progress",
    "puzzle stats": "progress json",
    "puzzle list": SELECTION,
    "puzzle solve": "kind",
    "puzzle generate": """count seed out kind side theme level tricks rules seconds force jobs
        memory scheduler""",
    "puzzle make": f"{POSITION} target note out append force",
    "puzzle check": "kind json jobs memory",
    "puzzle export": f"{SELECTION} out title pack force",
}

DEAL = "'32AKQJ7.32AK.2. .QJ7.3AKQJ7.765 65.65.6.32AKQJ4' --jobs 1 --memory 16"
GAME = f"{DEAL} --discard 'S4 H4 D5 HK' --play 'S3 C5 S5 D2'"
ENDING = "'..KQx.2 2Q...AK ..AJ.Qx' --taken 14 --discard-points 1 --play 'C2 CK C7' --jobs 1"
HAND = "32AKQJ7.32AK.2. --seat first --jobs 1 --memory 16"
CHOICE = "call give discard put_out take points payment"
ESTIMATE = """call give put_out put_out_if take discard payment stderr win_rate behind behind_stderr
    real_payment real_stderr real_win_rate worse own"""
PUZZLE = """format id rules kind side deal soloist target answers tempting line plan refutation
    claims told themes level explanation wording grading"""

# For each command, the keys of the object at each path of its first line. "" is the line itself.
KEYS = {
    f"solve {ENDING}": {"": "deal rules filled soloist to_play points payment cards best line"},
    f"solve {DEAL} --rules terziglio --value-only": {"": "contract whole_points cappotto"},
    "solve --file 0.2.0/solved.csv": {"": "players file_line extra"},
    "solve --file 0.2.0/evening.txt --game 2": {"": "passed_out payment"},
    "solve --file 0.2.0/one-seat.txt --rules foster --soloist dealer": {"": "warnings"},
    "solve --file 0.2.0/solved.csv --summary": {
        "": "rules deals points payment win_rate proved wins paid cappotti passed_out errors"
    },
    f"exchange {DEAL}": {
        "": "deal rules soloist points payment proved choices calls",
        "choices.0": CHOICE,
        "calls": "none D3",
    },
    f"table {DEAL}": {
        "": "deal rules seats par proved",
        "seats.first": CHOICE,
        "par": "soloist payments",
    },
    f"table {DEAL} --rules terziglio --contract solissimo": {"seats.first": "contract contracts"},
    f"review {GAME} --auction play": {
        "": """deal rules soloist value points payment finished proved exchange plays costs
            payment_costs decisive auction""",
        "exchange": f"{CHOICE} cost payment_cost call_cost best best_for_call proved",
        "auction": "bids par proved",
        "auction.bids.0": "seat bid best cost",
        "plays.0": "trick seat card points payment cost payment_cost best",
    },
    f"review {ENDING} --explain 1": {"plays.0": "explanation claims"},
    f"review {GAME} --hidden --seat first --samples 12": {
        "": "errors",
        "exchange": "verdict wise behind behind_stderr",
        "plays.0": "verdict wise behind behind_stderr points_behind",
    },
    f"advise {HAND} --samples 2": {
        "": """rules contract seat hand bid bid_clear bids pass_gain pass_stderr decision clear
            samples exact assumes real_assumes choices""",
        "bids.0": f"bid gain gain_stderr samples {ESTIMATE}",
        "choices.0": ESTIMATE,
    },
    "advise --file 0.2.0/ally.txt --seat first --samples 12 --jobs 1": {
        "": "rules contract seat soloist hand trick cards inferences samples layouts exact",
        "cards.0": "card points payment stderr win_rate behind behind_stderr worse",
    },
    "deal --seed 1": {"": "deal first second dealer stock"},
    "puzzle generate --count 1 --seed 1 --tricks 3-4 --jobs 1": {
        "": f"{PUZZLE} leader taken discard_points play origin",
        "origin": "deal call give discard play",
    },
    "puzzle check 0.2.0/house-puzzles.jsonl --jobs 1": {
        "": "id proved file_line grading_compared explanation_compared"
    },
    "puzzle stats": {"": "level tried solved themes levels due next_review"},
}

# The manual lists no columns, but promises that their names keep their meaning.
COLUMNS = {
    f"solve {DEAL}": """deal pack rules contract soloist call give discard leader taken
        discard_points play to_play points payment best cards line""",
    "solve --file 0.1.0/solved.csv": "Name file_line error",
    f"exchange {DEAL}": f"deal pack rules contract soloist {CHOICE} calls others proved",
    f"table {DEAL}": """deal rules first_contract first_points first_payment second_contract
        second_points second_payment dealer_contract dealer_points dealer_payment par_soloist
        par_contract par_first par_second par_dealer proved""",
    f"review {GAME} --hidden --seat dealer --samples 12": """deal rules contract soloist value
        points payment finished exchange_cost first_cost second_cost dealer_cost mistakes decisive
        proved errors unlucky lucky""",
}


@pytest.mark.parametrize("command", OPTIONS)
def test_a_command_keeps_its_options(run, command):
    listed = re.findall(r"^  (?:-\w, )?--([\w-]+)", run(*command.split(), "--help").stdout, re.M)
    assert {"lang", *OPTIONS[command].split()} - set(listed) == set()


@pytest.mark.parametrize("command", KEYS)
def test_json_keeps_its_keys(json_of, command):
    line = json_of(*shlex.split(command))[0]
    for path, keys in KEYS[command].items():
        found = line
        for step in filter(None, path.split(".")):
            found = found[int(step) if step.isdigit() else step]
        assert set(keys.split()) - set(found) == set(), path


@pytest.mark.parametrize("command", COLUMNS)
def test_csv_keeps_its_columns(run, command):
    header = run(*shlex.split(command), "--csv").stdout.splitlines()[0]
    assert set(COLUMNS[command].split()) - set(header.split(",")) == set()


def test_the_status_tells_a_bad_deal_in_a_file_from_bad_input(run):
    good, bad = "A... 2... .4..", "A... A... .4.."
    mixed = run("solve", "--file", "-", "--json", input=f"{good}\n{bad}\n")
    assert [run("solve", good).exit_code, mixed.exit_code, run("solve", bad).exit_code] == [0, 1, 2]
    assert mixed.stdout.splitlines()[1].startswith('{"error": ')
