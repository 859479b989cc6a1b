"""What the commands that take deals promise about bad deals, and about long files of them."""

import csv
import io
import json
import os
import subprocess

import pytest

from tests.terminal import (
    PROGRAM,
    assert_refused,
    each_in_a_process,
    linux_only,
    on_terminal,
    status_of,
)

DEAL = "32.32A.32.32A64 QJ654.J6.AK.KQ5 A.Q754.QJ764.J7"
OTHER = "KQ5.2J74.AJ5.K6 276.36.2K4.2A75 3J.AKQ5.Q7.3QJ4"
QUICK = ["--rules", "terziglio", "--contract", "solissimo"]
ANALYSES = ["solve", "exchange", "table", "review"]

every_command = pytest.mark.parametrize("command", [*ANALYSES, "play"])
every_analysis = pytest.mark.parametrize("command", ANALYSES)


@every_command
@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([DEAL.replace("KQ5", "KQ3")], ["each have ♣3"]),
        ([DEAL[:-1]], ["dealer has 11 cards"]),
        ([DEAL, "--rules", "skat"], ["britannica, foster, terziglio"]),
        ([DEAL, "--contract", "solo"], ["--rules terziglio"]),
        ([DEAL, "--jobs", "0"], ["--jobs"]),
        ([DEAL, "--solist", "2"], ["--solist"]),
        ([DEAL, "--file", "deals.txt"], ["one or the other"]),
        (["--file", "absent.txt"], ["absent.txt", "no such file"]),
        (["--file", "."], ["cannot read"]),
        ([DEAL.replace(".J7", ".JT")], ["in the hand 'A.Q754.QJ764.JT'", "'T' is not a rank"]),
        ([__file__], ["is a file, not a deal", "--file"]),
        ([DEAL, "--rules", "."], ["cannot read", "directory"]),
        ([DEAL, "--rules", ""], ["britannica, foster"]),
    ],
)
def test_bad_input_gets_one_message_and_status_2(run, command, args, words):
    assert_refused(run(command, *args), *words)


@every_analysis
def test_an_analysis_needs_a_deal(run, command):
    assert_refused(run(command), "no deal", "3A7.K54")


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


@each_in_a_process([*ANALYSES, "play"])
def test_a_terminal_gets_colour(command):
    child = on_terminal(command, DEAL, *QUICK)
    child.sendeof()
    assert status_of(child) == 0
    assert "31m♥" in child.before


@each_in_a_process(ANALYSES)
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
            options = ["--file", deals, "--value-only", "--json", "--memory", "2"]
            process = subprocess.Popen([*PROGRAM, "solve", *options], stdout=out)
            usage = os.wait4(process.pid, 0)[2]
            process.wait()
        assert answers.read_text().count('"points": 8,') == count
        return usage.ru_maxrss / 1024

    assert peak_megabytes(100_000) < peak_megabytes(1_000) + 5
