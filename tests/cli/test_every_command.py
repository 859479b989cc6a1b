"""What every command promises about bad input, output files, pipes, terminals and Ctrl-C."""

import os
import re
import shlex
from functools import cache
from pathlib import Path

import pytest

from calabresella import Record, make_puzzle, write_puzzles
from tests.terminal import (
    all_commands,
    assert_refused,
    each_in_a_process,
    linux_only,
    on_terminal,
    piped,
    status_of,
)

DEAL = "'32.32A.32.32A64 QJ654.J6.AK.KQ5 A.Q754.QJ764.J7' --rules terziglio --contract solissimo"
ENDING = "'..KQ6.2 2Q...AK ..AJ.Q7' --taken 14 --discard-points 1"
CHIAMO = "'KQ5.2J74.AJ5.K6 276.36.2K4.2A75 3J.AKQ5.Q7.3QJ4' --rules terziglio --contract chiamo"
HAND = "32A7.32AK.32A.3 --seat first"
BID = Path(__file__).parent / "one-bid.txt"

QUICK = {
    "solve": DEAL,
    "exchange": DEAL,
    "table": DEAL,
    "review": f"{ENDING} --play 'C2 CK C7'",
    "coach": f"{shlex.quote(str(BID))} --player first",
    "play": ENDING,
    "advise": f"{HAND} --rules terziglio --contract solissimo --samples 4",
    "deal": "--count 2 --seed 1",
    "puzzle generate": "--count 1 --seed 1 --tricks 3 --jobs 1",
    "puzzle make": ENDING,
    "puzzle check": "one.jsonl --jobs 1",
    "puzzle solve": "one.jsonl",
    "puzzle list": "one.jsonl",
    "puzzle train": "one.jsonl --again",
    "puzzle learn": "",
    "puzzle stats": "",
    "puzzle export": "one.jsonl --out page.html --force --jobs 1",
    "report": f"{ENDING} --out page.html --force",
}
"""Arguments with which each command ends at once. `serve` never ends."""

MODES = {
    **QUICK,
    "play --bots beginner": "--seed 1 --save match.json --force",
    "play --hidden": f"{DEAL} --seat second --bots beginner",
    "review --hidden": f"{DEAL} --play 'C6 C5' --seat second --samples 12 --explain 0",
    "advise --play none": f"{HAND} --rules terziglio --contract solissimo --samples 2",
    "solve --summary": "--file endings.txt",
    "puzzle train --kind safety": "--count 1",
}
"""Arguments that end at once too, with the options that give a command another job."""

ENDLESS = {
    "solve": ("--file deals.txt --json", '"line"'),
    "exchange": (f"{CHIAMO} --all", "Best so far, not yet proved"),
    "table": (f"{CHIAMO} --memory 1 --jobs 1", "Searching"),
    "review": (f"{CHIAMO} --discard 'SK SQ S5 H2' --memory 1 --jobs 1", "Reviewing"),
    "play": (f"{CHIAMO} --best-exchange --memory 1 --jobs 1", "Searching"),
    "advise": (f"{HAND} --seconds 600", r"\d s"),
    "deal": ("--count 100000000", r"\n"),
    "puzzle generate": ("--count 100000 --out new.jsonl", r"\d s"),
    "puzzle train": ("one.jsonl", "> "),
    "report": (f"{CHIAMO} --discard 'SK SQ S5 H2' --memory 1 --jobs 1 --out page.html", r"\d s"),
    "serve": ("--no-open --port 0", "http://"),
    "puzzle learn": ("", "> "),
    "play --seed 1": ("", "> "),
    "play --hidden": (f"{DEAL} --seat second", "You are second"),
    "review --hidden": (f"{DEAL} --play C6 --samples 100000", "Reviewing"),
    "advise --play none": (f"{HAND} --seconds 600", "Sampling"),
    "solve --summary": ("--file deals.txt", "Solving"),
    "puzzle generate --kind safety": ("--count 100000 --out new.jsonl", r"\d s"),
}
"""Arguments that keep a command busy, and what a terminal shows once it is."""

WRITING = {
    "review": f"{QUICK['review']} --puzzles",
    "play": f"{ENDING} --save",
    "puzzle generate": f"{QUICK['puzzle generate']} --out",
    "puzzle make": f"{ENDING} --out",
    "puzzle export": "one.jsonl --out",
    "report": f"{ENDING} --out",
}
READING = {
    **dict.fromkeys(["solve", "exchange", "table", "review", "play", "puzzle make"], "--file"),
    **dict.fromkeys(["puzzle check", "puzzle solve", "puzzle list", "puzzle train", "coach"], ""),
    "puzzle export": "--out page.html",
    "report": "--out page.html --file",
    "serve": "--no-open --puzzles",
}
PRINTING = [name for name in QUICK if "--out" not in QUICK[name]]


def each(names):
    return pytest.mark.parametrize("command", names)


def having(option):
    options = {name: {o for p in c.params for o in p.opts} for name, c in all_commands().items()}
    return [name for name in MODES if option in options[name.partition(" --")[0]]]


def words(*parts):
    return shlex.split(" ".join(parts))


@cache
def one_puzzle():
    record = Record.parse(words(ENDING)[0], taken=14, discard_points=1)
    return make_puzzle(record.position())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The current folder, with a file of one puzzle and one of endings."""
    monkeypatch.chdir(tmp_path)
    Path("endings.txt").write_text(f"{words(ENDING)[0]}\n" * 3)
    write_puzzles("one.jsonl", [one_puzzle()])
    return tmp_path


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_no_command_is_left_out():
    assert set(all_commands()) == {*QUICK, "puzzle", "serve"}
    assert set(having("--force")) & set(QUICK) == set(WRITING)


@each(all_commands())
def test_an_unknown_option_is_refused(run, command):
    assert_refused(run(*words(command, "--nonsense")), "--nonsense")


@each(having("--pack"))
def test_a_bad_value_is_refused_with_the_right_ones(run, command):
    assert_refused(run(*words(command, MODES[command], "--pack tarot")), "french or italian")


@each(READING)
def test_a_missing_file_is_named(run, command):
    assert_refused(run(*words(command, READING[command], "absent.txt")), "absent.txt")


@each(READING)
def test_a_line_over_64_kib_is_refused(run, command, folder):
    (folder / "long.txt").write_text("3" * 70_000)
    assert_refused(run(*words(command, READING[command], "long.txt")), "line 1", "64 KiB")


@each(having("--memory"))
def test_a_table_that_cannot_be_allocated_is_reported(run, command):
    assert_refused(run(*words(command, MODES[command], f"--memory {10**12}")), "memory")


@each(having("--jobs"))
def test_the_output_does_not_depend_on_the_threads(run, command, folder):
    def output(jobs):
        done = run(*words(command, MODES[command], f"--jobs {jobs}"))
        return done.exit_code, done.stdout, files_in(folder)

    assert output(1) == (0, *output(3)[1:])


@each(MODES)
def test_a_pipe_gets_no_colour_or_progress_and_in_ascii_letters_for_suits(run, command):
    plain, usual = (run(*words(command, MODES[command]), charset=c) for c in ("ascii", "utf-8"))
    assert (plain.exit_code, usual.exit_code) == (0, 0)
    assert not re.search("[\x1b\r]", usual.stdout + usual.stderr)
    assert plain.stdout_bytes.isascii()
    assert plain.stdout.count("?") == usual.stdout.count("?")


@each_in_a_process(PRINTING)
def test_no_color_is_obeyed(command):
    child = on_terminal(*words(command, QUICK[command]), env={"NO_COLOR": "1"})
    child.sendeof()
    assert status_of(child) == 0
    assert not re.search(r"\x1b\[(\d+;)*(3[0-8]|9[0-7])[;m]", child.before)


@each_in_a_process(PRINTING)
def test_a_closed_pipe_ends_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        done = piped(*words(command, QUICK[command]), stdout=closed)
    assert (done.returncode, done.stderr) == (141, "")


@linux_only
@each_in_a_process([*PRINTING, "--help"])
def test_a_full_disk_under_standard_output_is_reported(command):
    with Path("/dev/full").open("w") as full:
        assert_refused(piped(*words(command, QUICK.get(command, "")), stdout=full), "no space left")


@each_in_a_process(ENDLESS)
def test_ctrl_c_gives_status_130_and_leaves_no_file(command, folder):
    (folder / "deals.txt").write_text(f"{words(CHIAMO)[0]}\n" * 20_000)
    before, (arguments, busy) = files_in(folder), ENDLESS[command]
    child = on_terminal(*words(command, arguments))
    child.expect(busy)
    child.sendintr()
    assert status_of(child) == 130
    assert "Traceback" not in child.before
    assert files_in(folder) == before


@each(WRITING)
def test_a_file_is_replaced_only_with_force(run, command, folder):
    (folder / "mine").write_text("mine")
    assert_refused(run(*words(command, WRITING[command], "mine")), "--force")
    assert (folder / "mine").read_text() == "mine"
    assert run(*words(command, WRITING[command], "mine --force")).exit_code == 0
    assert len((folder / "mine").read_text("utf-8")) > 50


@each(WRITING)
@pytest.mark.parametrize("path", ["absent/new", "one.jsonl/new", "."])
def test_a_place_that_cannot_be_written_is_refused_before_the_work(run, command, path):
    assert_refused(run(*words(command, WRITING[command], path, "--force")), "cannot write")


@linux_only
@each_in_a_process(WRITING)
def test_a_write_that_fails_half_way_leaves_the_old_file(command, folder):
    import resource

    def allow_twenty_bytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    (folder / "mine").write_text("mine")
    before, arguments = files_in(folder), words(command, WRITING[command], "mine --force")
    env = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = piped(*arguments, env=env, preexec_fn=allow_twenty_bytes)
    (error,) = done.stderr.splitlines()
    assert (done.returncode, "mine" in error, "too large" in error) == (2, True, True)
    assert files_in(folder) == before


@pytest.mark.parametrize("command", ["review --hidden --seat first --file", "coach --player first"])
def test_what_an_allys_record_lacks_is_asked_for_as_its_key(run, tmp_path, command):
    example = Path(__file__).parents[2] / "examples" / "my-game.txt"
    kept = ("auction", "stock", "call", "play:")
    lines = [line for line in example.read_text().splitlines() if line.startswith(kept)]
    (file := tmp_path / "ally.txt").write_text("\n".join(["first: AQ6.275.QJ.2A75", *lines]))
    assert "the key take" in " ".join(run(*command.split(), file).output.split())
