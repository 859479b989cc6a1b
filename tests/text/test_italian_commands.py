"""Choosing the language, and every command in Italian."""

import json
import re
from pathlib import Path

import pytest

from calabresella import write_puzzles
from calabresella.formats.settings import settings_file
from tests.cli.test_every_command import DEAL, ENDING, HAND, QUICK, one_puzzle, words
from tests.pages import page_data, unpacked
from tests.terminal import all_commands, assert_refused, linux_only
from tests.text.english import english_in

PLAYED = f"{ENDING} --play 'C2 CK C7'"
MATCH = "--bots beginner --seed 1 --deals 1"
NAMES = {"FILE", "PDF", "JSON", "CSV", "TSV", "TOML", "CALABRESELLA"}
"""Words in capitals that are the same in Italian."""
TYPING = {
    "play": "aiuto\nconsiglio\nS3\nDK\nannulla\nDK\n\n\n\n\n\n",
    "puzzle train": "aiuto\nregole\n" + "consiglio\n" * 3 + "S3\nC2\nriprova\nsoluzione\nesci\n",
    "puzzle learn": "aiuto\nregole\nconsiglio\nS3\n" + "salta\n" * 4 + "esci\n",
}
MORE = [
    (f"exchange {DEAL} --soloist second --top 2", ""),
    ("exchange '32AKQJ7.32AK.2. .QJ7.3AKQJ7.765 65.65.6.32AKQJ4' --top 2", ""),
    (f"solve {ENDING} --rules terziglio --pack french", ""),
    ("solve --file deals.txt", ""),
    ("solve --file deals.txt --summary", ""),
    (f"advise {HAND} --rules terziglio --contract solissimo --play none --samples 2", ""),
    (
        f"play {MATCH}",
        "aiuto\nconsiglio\nriepilogo\npunteggio\nannulla\nboh\npasso\nconsiglio\nesci\n",
    ),
    ("puzzle list foster --count 60", ""),
    ("puzzle train --rules foster --kind safety --count 1", "consiglio\nsoluzione\nesci\n"),
    ("puzzle train --rules foster --kind exchange --count 1", "consiglio\n9\nsoluzione\nesci\n"),
]
MISTAKES = [
    "solve",
    "solve 3A7.K54",
    "solve 'AS 2B 3C'",
    f"solve {ENDING} --play S3",
    f"solve {ENDING} --soloist nessuno",
    f"solve {ENDING} --rules scopa",
    f"solve {ENDING} --jobs zero",
    f"solve {ENDING} --jobs 0",
    f"solve {ENDING} --seconds zero",
    f"solve {ENDING} --jobs",
    "solve --file manca.txt",
    "risolvi",
    "puzzle list --theme nessuno",
    "puzzle list --kind nessuno",
    "puzzle export one.jsonl",
    f"puzzle make {ENDING} --out one.jsonl",
    "serve --port 99999",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The current folder, with a file of one puzzle and one of deals."""
    monkeypatch.chdir(tmp_path)
    write_puzzles("one.jsonl", [one_puzzle()])
    Path("deals.txt").write_text("..KQ6.2 2Q...AK ..AJ.Q7\n3.3.3. 2.2.2. A.A.A.\n")


def spoken(run, *args):
    printed = run(*args, "deal", "--help").stdout
    return {"Usage:": "en", "Uso:": "it"}[printed.split()[0]]


@linux_only
def test_the_option_beats_the_variable_which_beats_the_file_which_beats_the_locale(
    run, monkeypatch
):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert spoken(run) == "en"
    monkeypatch.setenv("LC_ALL", "it_CH.UTF-8")
    assert spoken(run) == "it"
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('lang = "en"')
    assert spoken(run) == "en"
    monkeypatch.setenv("CALABRESELLA_LANG", "it")
    assert spoken(run) == "it"
    assert spoken(run, "--lang=en") == "en"


def test_an_unknown_language_is_refused_with_where_it_was_named(run, monkeypatch):
    assert_refused(run("deal", "--lang", "fr"), "'fr' is not a language", "en, it")
    monkeypatch.setenv("CALABRESELLA_LANG", "fr")
    assert_refused(run("deal"), "CALABRESELLA_LANG", "'fr'")
    assert run("deal", "--lang", "it").exit_code == 0


@pytest.mark.parametrize(
    ("line", "typed"), [(f"{name} {QUICK[name]}", TYPING.get(name, "")) for name in QUICK] + MORE
)
def test_a_command_says_nothing_in_english(run, line, typed):
    done = run(*words(line, "--lang it"), input=typed)
    assert done.exit_code == 0, done.output
    assert done.output
    assert english_in(done.output) == [], done.output


def test_the_words_that_a_prompt_offers_are_accepted(run):
    said = run(*words("play", MATCH, "--lang it"), input="gioco\nnessuna\nquit\n").output
    assert "(passo o gioco)>" in said
    assert " o nessuna)>" in said
    assert "Metti via da 1 a 4 carte>" in said


@pytest.mark.parametrize(
    ("line", "english", "italian"),
    [
        (
            "play --bots principiante --seed 1",
            "help\nhint\nseen\nscore\nundo\nexport x\nsave y\nquit\nhelp\n",
            "aiuto\nconsiglio\nriepilogo\npunteggio\nannulla\nesporta x\nsalva y\nEsci\n?\n",
        ),
        ("puzzle train one.jsonl --again", "rules\nskip\n", "regole\nsalta\n"),
    ],
)
def test_a_prompt_takes_its_words_in_either_language(run, line, english, italian):
    def answers(typed):
        Path("y").unlink(missing_ok=True)
        return re.sub("> .*", "", run(*words(line), input=typed).stdout)

    assert answers(italian) == answers(english) != answers("boh\n" * english.count("\n"))


def test_placeholders_are_in_italian(run):
    helped = run(*words("play --help --lang it")).stdout
    assert "[OPZIONI] [SMAZZATA]..." in helped
    assert "--call CARTA|none" in helped


@pytest.mark.parametrize("command", ["", *all_commands()])
def test_no_placeholder_is_left_in_english(run, command):
    english, italian = (
        set(re.findall(r"\b[A-Z]{3,}\b", run(*words(command, "--help --lang", code)).stdout))
        for code in ("en", "it")
    )
    assert {word for word in english & italian if set(word) - set("AKQJ")} <= NAMES


def test_a_mean_has_a_decimal_comma(run):
    Path("deals.txt").write_text("taken: 14\n\n..KQ6.2 2Q...AK ..AJ.Q7\n3... 2... A...\n")
    english, italian = (
        re.findall(
            r"\d+[.,]\d+", run(*words("solve --file deals.txt --summary --lang", code)).stdout
        )
        for code in ("en", "it")
    )
    assert english
    assert italian == [figure.replace(".", ",") for figure in english] != english


def test_results_are_listed_in_italian(run):
    run(*words("puzzle train --rules foster --count 1"), input="show\nquit\n")
    listed = run(*words("puzzle stats --lang it")).stdout
    assert "Tema" in listed
    assert english_in(listed) == []


@pytest.mark.parametrize("command", ["", *all_commands()])
def test_help_and_a_wrong_option_are_in_italian(run, command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    helped = run(*words(command, "--lang it --help")).stdout
    assert english_in(helped.partition("Esempi")[0], is_help=True) == []
    assert english_in(helped.partition("Opzioni:")[2].partition("Comandi")[0], is_help=True) == []
    refused = run(*words(command, "--lang it --jsonn")).stderr
    assert "Errore:" in refused
    assert english_in(refused, is_help=True) == []


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake_is_refused_in_italian(run, line):
    done = run(*words("--lang it", line))
    assert done.exit_code == 2
    assert "Errore:" in done.stderr
    assert english_in(done.stderr, is_help=True) == [], done.stderr


@pytest.mark.parametrize(
    "line",
    [
        *(f"{name} {QUICK[name]} --json" for name in ("solve", "exchange", "table", "advise")),
        *(f"puzzle {name} --json" for name in ("list one.jsonl", "solve one.jsonl", "stats")),
        "puzzle check one.jsonl --json --jobs 1",
        f"review {PLAYED} --explain 1 --json",
        f"review {PLAYED} --csv",
        "solve --file bad.txt --json",
        "solve --file bad.txt --csv",
        "solve --file deals.txt --summary --json",
        "deal --seed 1",
    ],
)
def test_json_and_csv_are_the_same_in_both_languages(run, line):
    Path("bad.txt").write_text(Path("deals.txt").read_text() + "3.3.3. 3.2.2. A.A.A.\n")
    english, italian = (run(*words(line, "--lang", code)).stdout_bytes for code in ("en", "it"))
    assert english
    assert italian == english


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        (f"play {ENDING} --save", "DK\nquit\n"),
        (f"play {MATCH} --save", "passo\nquit\n"),
        (f"review {PLAYED} --puzzles", ""),
        (f"puzzle make {ENDING} --out", ""),
        (f"puzzle generate {QUICK['puzzle generate']} --out", ""),
    ],
)
def test_stored_files_are_the_same_in_both_languages(run, line, typed):
    for code in ("en", "it"):
        assert run(*words(line, code, "--lang", code), input=typed).exit_code == 0
    assert Path("it").read_bytes() == Path("en").read_bytes() != b""


def test_a_page_that_several_workers_export_is_in_italian(run):
    run(*words("puzzle export --count 2 --jobs 2 --out page.html --lang it"))
    puzzles = page_data(Path("page.html").read_text("utf-8"), "puzzle")
    hints = [unpacked(puzzle["branches"])[0]["decision"]["hints"][0] for puzzle in puzzles]
    assert [hint.startswith("Il tema è") for hint in hints] == [True, True]


def test_an_explanation_that_was_stored_in_other_words_is_shown_as_written(run):
    stored = json.loads(Path("one.jsonl").read_text("utf-8"))
    Path("old.jsonl").write_text(json.dumps(stored | {"explanation": "Keep the two for last."}))
    shown = run(*words("puzzle solve old.jsonl --lang it")).stdout
    assert "Risposta:" in shown
    assert "Keep the two for last." in shown
