"""What every command promises about bad input, bad files, pipes, terminals and Ctrl-C."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.terminal import PROGRAM, on_terminal, piped, status_of

DEAL = "32.32A.32.32A64 QJ654.J6.AK.KQ5 A.Q754.QJ764.J7"
OTHER = "KQ5.2J74.AJ5.K6 276.36.2K4.2A75 3J.AKQ5.Q7.3QJ4"
QUICK = ["--rules", "terziglio", "--contract", "solissimo"]
HARD = ["3.3AK74.326.K76 76.2J.AKQJ754.A KQJ5.Q65..3QJ54", "--rules", "terziglio"]
CHIAMO = [*HARD, "--contract", "chiamo"]
ANALYSES = ["solve", "exchange", "table", "review"]

every_command = pytest.mark.parametrize("command", [*ANALYSES, "play"])
every_analysis = pytest.mark.parametrize("command", ANALYSES)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses a device or limit of Linux")


def assert_refused(done, *words):
    status = done.exit_code if hasattr(done, "exit_code") else done.returncode
    assert (status, done.stdout or "") == (2, "")
    assert done.stderr.count("Error:") == 1
    assert "Traceback" not in done.stderr
    assert all(word in done.stderr for word in words)


@every_command
@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([], ["no deal", "3A7.K54"]),
        ([DEAL.replace("KQ5", "KQ3")], ["♣3 appears 2 times"]),
        ([DEAL[:-1]], ["dealer has 11 cards"]),
        ([DEAL, "--rules", "skat"], ["britannica, foster, terziglio"]),
        ([DEAL, "--contract", "solo"], ["--rules terziglio"]),
        ([DEAL, "--jobs", "0"], ["--jobs"]),
        ([DEAL, "--solist", "2"], ["--solist"]),
        ([DEAL, "--file", "deals.txt"], ["one or the other"]),
        (["--file", "absent.txt"], ["absent.txt", "no such file"]),
        (["--file", "."], ["cannot read"]),
    ],
)
def test_bad_input_gets_one_message_and_status_2(run, command, args, words):
    assert_refused(run(command, *args), *words)


@every_analysis
@pytest.mark.parametrize(
    "args", [["--json", "--csv"], ["--scheduler", "tcp://127.0.0.1:1"]], ids=lambda args: args[0]
)
def test_options_that_make_no_sense_together_are_refused(run, command, args):
    assert_refused(run(command, DEAL, *args), args[0])


@every_analysis
def test_a_bad_deal_costs_only_its_own_row(run, command):
    deals = f"# three deals\n{DEAL}\n{DEAL[:-1]}\n{OTHER}\n"
    done = run(command, "--file", "-", *QUICK, "--json", input=deals)
    first, bad, last = map(json.loads, done.stdout.splitlines())
    assert (done.exit_code, first["deal"], last["deal"]) == (1, DEAL, OTHER)
    assert (bad["file_line"], bad["error"][:21]) == (3, "line 3: dealer has 11")
    table = run(command, "--file", "-", *QUICK, "--csv", input=deals).stdout
    assert [row["error"] for row in csv.DictReader(io.StringIO(table))] == ["", bad["error"], ""]
    assert "Error: line 3: dealer" in run(command, "--file", "-", *QUICK, input=deals).stdout


@every_command
def test_a_line_over_64_kib_is_refused(run, command, tmp_path):
    (tmp_path / "long.txt").write_text("3" * 70_000)
    assert_refused(run(command, "--file", tmp_path / "long.txt"), "line 1", "64 KiB")


@every_analysis
def test_the_output_does_not_depend_on_the_threads(run, command):
    deals = f"{DEAL}\n{OTHER}\n{DEAL}\n"
    one, three = (run(command, "--file", "-", *QUICK, "--jobs", n, input=deals) for n in (1, 3))
    assert (one.exit_code, one.stdout) == (0, three.stdout)


@every_analysis
def test_users_text_stays_text(run, command):
    name = "=[bold]Niccolò\x1b[2J :smile: ♠3"
    sheet = f"@name,deal\n{name},{DEAL}\n"
    shown = {
        form: run(command, "--file", "-", *QUICK, *form.split(), input=sheet).stdout
        for form in ("--json", "--csv", "--pack italian")
    }
    assert json.loads(shown["--json"])["extra"] == {"@name": name}
    assert next(csv.DictReader(io.StringIO(shown["--csv"])))["'@name"].startswith("'=[bold]Niccolò")
    assert "=[bold]Niccolò?[2J :smile: ♠3" in shown["--pack italian"]
    assert not any("\x1b" in text for text in shown.values())


@every_command
def test_an_ascii_terminal_gets_letters_for_suits(run, command):
    play = ["--play", "S3 S4 SA"] if command == "review" else []
    done = run(command, DEAL, *QUICK, *play, charset="ascii", input="hint\n")
    assert done.exit_code == 0
    assert "S: 3 2" in done.stdout
    assert done.stdout_bytes.isascii()
    assert not re.search(r"\\|\?(?<![ ?]\?)", done.stdout)


@every_command
def test_colour_is_for_terminals_that_want_it(run, command):
    def shown(**env):
        child = on_terminal(command, DEAL, *QUICK, env=env)
        child.sendeof()
        assert status_of(child) == 0
        return child.before

    assert "31m♥" in shown()
    assert "31m" not in shown(NO_COLOR="1")
    done = run(command, DEAL, *QUICK)
    assert ("\x1b" in done.stdout, done.stderr) == (False, "")


@every_command
def test_a_closed_pipe_ends_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        done = piped(command, DEAL, *QUICK, stdout=closed)
    assert (done.returncode, done.stderr) == (141, "")


@linux_only
@every_command
def test_a_full_disk_is_reported(command):
    with Path("/dev/full").open("w") as full:
        assert_refused(piped(command, DEAL, *QUICK, stdout=full), "no space left")


@every_command
def test_a_table_that_cannot_be_allocated_is_reported(run, command):
    assert_refused(run(command, DEAL, "--memory", 10**12), "memory")


@pytest.mark.parametrize(
    ("args", "bar"),
    [
        (["exchange", *CHIAMO, "--all"], "Best so far, not yet proved"),
        (["table", *HARD], "Searching"),
        (["review", *CHIAMO, "--discard", "SA S4 C2 H7"], "Reviewing"),
        (["play", *CHIAMO, "--best-exchange"], "Searching"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_terminal_shows_progress_and_ctrl_c_stops_the_search(args, bar):
    child = on_terminal(*args)
    child.expect_exact(bar)
    child.sendintr()
    assert status_of(child) == 130
    assert "Traceback" not in child.before


@every_analysis
def test_answers_are_streamed_and_stay_whole_after_ctrl_c(command):
    child = on_terminal(command, "--file", "-", *QUICK, "--json")
    child.send(f"{DEAL}\n{OTHER}\n")
    child.expect(r'\{"deal".*\}\r\n')
    assert json.loads(child.after)["deal"] == DEAL
    child.sendintr()
    assert status_of(child) == 130
    assert "Traceback" not in child.before


@linux_only
@pytest.mark.slow
def test_a_hundred_thousand_endings_need_no_more_memory_than_a_thousand(tmp_path):
    def peak_megabytes(count):
        deals, answers = tmp_path / "deals.txt", tmp_path / "answers.jsonl"
        deals.write_text("..KQ6.2 2Q...AK ..AJ.Q7\n" * count)
        with answers.open("w") as out:
            command = [
                *PROGRAM,
                "solve",
                "--file",
                deals,
                "--value-only",
                "--json",
                "--memory",
                "2",
            ]
            process = subprocess.Popen(command, stdout=out)
            usage = os.wait4(process.pid, 0)[2]
            process.wait()
        assert answers.read_text().count('"points": 8,') == count
        return usage.ru_maxrss / 1024

    assert peak_megabytes(100_000) < peak_megabytes(1_000) + 5
