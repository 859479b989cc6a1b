"""No line with cards or a setting is dropped, or given to another deal, without a word."""

import io
import re
import zipfile
from random import Random

import openpyxl
import pytest

from calabresella.formats.deal_files import (
    other_columns,
    read_account,
    read_deals,
    read_game,
    read_text,
)
from calabresella.game import InputError, Pack, Record, Seat
from calabresella.views.voices import TerminalVoice
from tests.game.test_spellings import DIAGRAM

A = "275.AJ76.A64.QJ AK4.K54.KQJ5.76 QJ6.2Q.327.3AK4"
B = "37.654.3AKQ.2A5 AJ6.2AKQ7.J.Q76 2KQ54..27654.3K"
DITTO = re.compile('(^|[,;])"+($|[,;])')
NAMES = {A: "A", B: "B"}


def brief(row):
    """A game as its deal and whatever else is not the default, or an error."""
    if not (game := row.record):
        return "error"
    said = [game.rules.name, game.soloist, *game.play]
    return " ".join(
        [
            NAMES.get(str(game.deal), "ending"),
            *(s for s in said if s not in ("britannica", "first")),
        ]
    )


def read(text, **options):
    rows = list(read_text(text, **options))
    words = [message for row in rows for message in (row.error, *row.warnings) if message]
    return [brief(row) for row in rows], "\n".join(words)


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"deal: {A}\n\nsoloist: dealer\ndeal: {B}", ["A", "B dealer"]),
        (f"deal: {A}\n\nsoloist: second\n\ndeal: {B}", ["A second", "B"]),
        (f"rules: foster\n\n{A}\n{B}\nrules: terziglio", ["A foster", "B terziglio"]),
        (f"soloist: 3\n\n{A}\nauction: pass play\n\n{B}", ["A second", "B dealer"]),
        (f"{A}\nplay: D6 DK D7\n\nS4 SJ S5\n\nCK\n\n{B}", ["A D6 DK D7 S4 SJ S5 CK", "B"]),
        (f"Regole: foster\nSmazzata: {A}\nSolista: secondo\nGioco: D6", ["A foster second D6"]),
        ("\n".join(f"{A} {B}".split()), ["A", "B"]),
        ("deal:\n" + "\n".join(A.split()) + "\n3.3..25\nsoloist: 2", ["A second"]),
        ("dealer: {2}\nsoloist: 2\nfirst: {0}\nsecond: {1}".format(*A.split()), ["A second"]),
        ("second: {1} dealer: {2} first: {0}".format(*A.split()), ["A"]),
        ("first:\n♠275\n♥AJ76\n♦A64\n♣QJ\nsecond: {1}\ndealer: {2}".format(*A.split()), ["A"]),
        ("First {}\nSecond {}\nDealer {}\nsoloist: 2°".format(*A.split()), ["A second"]),
        (
            "First;Second;Dealer\n♠275;♠AK4;♠QJ6\n♥AJ76;♥K54;♥2Q\n♦A64;♦KQJ5;♦327\n♣QJ;♣76;♣3AK4",
            ["A"],
        ),
        (f"1. {A}\nDeal 2: {B}", ["A", "B"]),
        (DIAGRAM * 2, ["A second D6 DK D7 S4 SJ S5 CK CJ"] * 2),
        (f"sep=;\nTavolo;Deal\n1;{A}", ["A"]),
        (f"Rules,foster\nDeal,Soloist\n{A},first", ["A foster"]),
        (f"regole: foster\nSmazzata;Solista\n{A};mazziere", ["A foster dealer"]),
        (f"Smazzata;Deal;Mazziere\n1;{A};Gigi", ["A"]),
        (f'day;deal\nMonday;{A}\n";{B}\n";{A}', ["A", "B", "A"]),
        (f'deal,soloist,day\n{A},2,x\n{B},","\n{A},"""",y', ["A second", "B second", "A second"]),
        (f'name,deal\n"Anna,",{A}\n",",{B}', ["A", "B"]),
        (f"No,Deal\n# 1,{A}\n#DIV/0!,{B}\n####,{A}", ["A", "B", "A"]),
        (f"deal,take,points,calls,others,proved,file_line,error\n{A},,1,,,true,2,", ["A"]),
    ],
)
def test_a_plain_file_is_read_without_a_word(text, games):
    assert read(text) == (games, "")


@pytest.mark.parametrize(
    ("text", "games", "words"),
    [
        (f"rules: foster\n{A}\n{B}", ["A foster", "B"], "line 1: this paragraph has several"),
        (f"soloist: 2\n{A}\nsoloist: 3\n{B}", ["A second", "B dealer"], "several deals"),
        (f"{A}\nsoloist: 3\n{B}", ["A dealer", "B"], "line 2: soloist stands between"),
        (f"{A}\n\nrules: foster\n\n{B}", ["A foster", "B"], "line 3: rules goes with the deal"),
        (f"play: D6\n\n{A}\n{A}", ["A D6", "A D6"], "line 1: play stands above all"),
        (
            f"{A}\nplay: D6 DK D7\n\nS4 SJ S5 / CK CJ C6 / D2 D4 D5",
            ["A D6 DK D7 S4 SJ S5 CK CJ C6 D2 D4 D5"],
            "line 4: these cards are read as more of the play",
        ),
        (f"{A}\nplay: D6\nsoloist: 3\n{B}\nplay: D3", ["A dealer D6", "B D3"], "line 3: soloist"),
        (f"{A}\n# Table 2\nsoloist: 3\n{B}\nplay: D3", ["A dealer", "B D3"], "line 3: soloist"),
        (f"{A}\nD6 DK D7 / S4 SJ S5 / CK CJ C6", ["A", "ending"], "read as a new deal"),
        (f"Deal,Note\n{A},rules: foster", ["A"], "Did you mean rules?"),
        (f"rule: foster\n{A}", ["error"], "did you mean rules"),
        (f"Regeln: foster\n{A}", ["error"], "unknown key 'regeln'"),
        (f"rules foster\n{A}", ["error"], "needs a colon"),
        (f"Place: the club\n{A}", ["A"], "line 1: 'Place: the club' is taken for a title"),
        (f"Torneo di terziglio\n{A}", ["A"], "taken for a title"),
        (f"P275 CAJ76 QA64 FQJ\n{B}", ["error", "B"], "is not a deal"),
        (f"asso di coppe\n{B}", ["error", "B"], "line 1"),
        (f"Deal\n{A}\n#NAME?\n{B}", ["A", "error", "B"], "the spreadsheet has put"),
        (f"rules: foster\n\nThursday\n\n{A}", ["A foster"], "line 3: 'Thursday'"),
        (f"Deal,Soloist (seat)\n{A},second", ["A"], "'Soloist (seat)' is only passed through"),
        (f"Deal,Rule set\n{A},", ["A"], "Did you mean rules?"),
        (f"Deal,Regeln\n{A},foster", ["A"], "'Regeln' is only passed through"),
        (f"Deal,Karten\n{A},D6 DK", ["A"], "'Karten' has cards"),
        (f"Deal,n\n{A},1\nDeal,Solist\n{B},2", ["A", "B"], "line 3: the column 'Solist'"),
        (f"name,deal\nAnna,{A}\n#Bice,{B}", ["A"], "line 3: this row has a deal"),
        (f"name,deal\nx,{A}\nRules: foster", ["A", "error"], "a setting among the rows"),
        (f'n,deal\n"Anna,{A}\nBice",{B}', ["error", "B"], "never closed"),
        (f'deal,soloist\n{A},"', ["error"], "no row above"),
        (f"deal,Solista\n{A},Anna\n{B},2", ["error", "B second"], "'Anna' is not a seat"),
        (f"deal,auction\n{A},play play", ["error"], "the auction is over"),
    ],
)
def test_a_doubt_is_told(text, games, words):
    found, said = read(text)
    assert found == games
    assert words in said


@pytest.mark.parametrize(
    "text",
    [f"rule: foster\n\n{A}", f"Rule set,foster\nn,deal\n1,{A}", f"Regeln;foster\nn;deal\n1;{A}"],
)
def test_a_bad_key_above_all_the_deals_refuses_the_file(text):
    with pytest.raises(InputError, match="line 1"):
        read(text)


def test_an_option_that_a_record_overrules_is_told_once():
    games, said = read(f"{A}\nplay: D6\n\n{A}\nplay: DA\n\n{A}", play="D4")
    assert games == ["A D6", "A DA", "A D4"]
    assert said.count("has its own play") == 1


def test_options_are_in_the_callers_pack_whichever_the_record_has():
    (row,) = read_text(f"{A}\npack: napoletane", play="CQ")
    assert (row.record.play, row.record.pack) == (("CQ",), Pack.ITALIAN)


def test_a_column_that_is_a_new_key_is_still_passed_through():
    (row,) = read_text(f"deal;Solista;players\n{A};Bice;Anna, Bice, Carlo")
    assert row.extra == {"Solista": "Bice", "players": "Anna, Bice, Carlo"}
    assert (row.record.soloist, row.record.name_of(Seat.DEALER)) == ("second", "Carlo")


def test_an_errors_remedy_survives_its_line():
    (row,) = read_text("3B / 2B / AB")
    assert "--pack italian" in TerminalVoice().say(row.error)


def test_each_player_may_write_only_his_own_hand():
    text = "second: 2...\nplay: SA S2 H4\n\ndealer: .5..\nplay: SK S2 H5"
    assert [str(row.record.deal) for row in read_text(text)] == ["A... 2... .4..", "K... 2... .5.."]


def test_one_game_of_an_evening(tmp_path):
    (path := tmp_path / "evening.txt").write_text(f"rules: foster\n\n{A}\nhello\n{B}\nsoloist: 2\n")
    assert read_game(path, game=3) == Record.parse(B, rules="foster", soloist="second")
    assert read_account(path, game=1).stock is None
    for game, words in ((None, "has 3 games: choose one"), (4, "no game 4"), (2, "line 4")):
        with pytest.raises(InputError, match=words):
            read_game(path, game=game)


def test_the_other_columns_of_every_header(tmp_path):
    (path := tmp_path / "two.csv").write_text(f"day,deal\n1,{A}\ndeal,table,day\n{B},2,1\n")
    assert other_columns(path) == ["day", "table"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_every_worksheet_of_a_workbook_is_read():
    data = workbook(
        Notes=[["Bring the cards"]],
        Monday=[["Club night"], [], [None, "Deal", "Soloist"], [None, A, 2.0], [None, B, '"']],
        Friday=[["Deal", "Note"], ["\n".join(B.split()), 'a "b"\tc'], ["=A2", 1]],
        Setup=[["Rules", "foster"]],
    )
    games, said = read(data)
    assert games == ["A second", "B second", "B", "error"]
    assert "worksheet 'Friday', line 3: the deal is a formula" in said
    assert "worksheet 'Setup', line 1: rules is not used" in said


def test_a_workbook_that_unpacks_too_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("calabresella.formats.workbooks._MOST_BYTES", 100_000)
    with zipfile.ZipFile(path := tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 200_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        list(read_deals(path))


VALID = [
    f"rules: foster\n\n{A}\n{B}\n{A}",
    f"soloist: second\ndeal: {A}\nplay: D6 DK D7\nS4 SJ S5\n\nrules: foster\ndeal: {B}\nsoloist: 3",
    f"{A}\nsoloist: 2\n\nplay: D6 DK\n\n{B}\nauction: pass pass play",
    "first: {}\nsecond: {}\ndealer: {}\nsoloist: 2\n\n".format(*A.split()) + "\n".join(B.split()),
    f"Regole;foster\nName;Deal;Soloist\nAnna;{A};second\nBice;{B};dealer\nCarlo;{A};first",
    f"Deal,Rules,Play\n{A},foster,D6 DK\n{B},terziglio,\nSoloist,Deal\nsecond,{A}",
    DIAGRAM,
]


def unreadable(line, rng):
    """The line with rubbish in it, which is no comment and makes no other word or card."""
    at, rubbish = rng.randrange(len(line)), rng.choice(["§", "@@", "z", "\ufffd", '"', "%1"])
    end = rng.choice([at, at + 1, at + 5, len(line)])
    return rng.choice([line[:at] + rubbish + line[end:]] * 5 + [rubbish * 4, rubbish + line[at:]])


@pytest.mark.parametrize("text", VALID, ids=range(len(VALID)))
def test_an_unreadable_line_never_changes_or_drops_an_answer_without_a_message(text):
    lines, rng = text.splitlines(), Random(text)
    answers = [row.record for row in read_text(text)]
    assert all(answers) and not read(text)[1]
    for _ in range(150):
        at = rng.choice([at for at, line in enumerate(lines) if line])
        spoilt = [*lines[:at], unreadable(lines[at], rng), *lines[at + 1 :]]
        if "Deal" in text and DITTO.search(spoilt[at]):
            continue
        try:
            rows = list(read_text("\n".join(spoilt)))
        except InputError:
            continue
        is_told = any(row.error or row.warnings for row in rows)
        assert is_told or [row.record for row in rows] == answers, spoilt[at]


def test_a_printed_game_with_names_and_colours_reads_back():
    named = DIAGRAM.replace("rules\n", "rules\nPlayers: Al (first), Bo Li (second), Cy (dealer)\n")
    for seat, name in (
        ("First ", "Al"),
        ("Second", "Bo Li"),
        ("second ", "Bo Li"),
        ("Dealer", "Cy"),
    ):
        named = named.replace(seat, name)
    for row in read_text(named.replace("♦", "\x1b[31m♦\x1b[0m") * 2):
        assert (brief(row), row.warnings) == ("A second D6 DK D7 S4 SJ S5 CK CJ", ())
        assert row.record.players == ("Al", "Bo Li", "Cy")


def test_every_bare_deal_of_a_file_gets_the_options():
    assert read(f"{A}\n{B}\n{A}", rules="foster", auction="pass play") == (
        ["A foster second", "B foster second", "A foster second"],
        "",
    )


def test_a_damaged_workbook_gets_a_clear_error():
    data = workbook(Monday=[["Deal"], [A]])
    for cut in range(4, len(data), len(data) // 10):
        with pytest.raises(InputError, match="damaged"):
            read(data[:cut])


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"Deal #1: {A}\nDeal #2: {B} # the last", ["A", "B"]),
        (f"{A}\nsoloist: #2", ["A second"]),
        (f"Table #2 on Thursday\n{A} #1", ["A"]),
        ("3: {2}\n1: {0}\n2: {1}".format(*A.split()), ["A"]),
        ("S275 HAJ76 DA64 CQJ SAK4 HK54 DKQJ5 C76 SQJ6 H2Q D327 C3AK4", ["A"]),
        (f"{A}\nplayers: Anna, Bice e Carlo\nsoloist: Carlo", ["A dealer"]),
        (f"{A}\nplay: D6 / DK / D7", ["A D6 DK D7"]),
        (f"{A}\nplay: D6 DK D7 / SA S6 ...", ["A D6 DK D7 SA S6"]),
        (f"Deals: Thursday\n{A}", ["A"]),
    ],
)
def test_numbers_and_lists_as_people_write_them(text, games):
    assert read(text)[0] == games


@pytest.mark.parametrize(
    ("text", "games", "words"),
    [
        (f"taken 14\n{A}", ["A"], "title"),
        (f"Chiama il tre di spade\n{A}", ["A"], "title"),
        (f"Players: Anna and Bice\n{A}", ["A"], "title"),
        (f"{A}\nrules: foster\n{B}\n{A}", ["A foster", "B", "A"], "between two deals"),
        (f"{A}\n\n{B}\n\nrules: foster", ["A", "B foster"], "above it only"),
        (f"{A}\nplay: D6 … D7", ["error"], "leaves out a card"),
        (f"{A}\nplay: D6,,D7", ["error"], "leaves out a card"),
        (f"{A}\nplay: D6 DK / D7", ["error"], "leaves out a card"),
        (f"Deal,Soloist\n#WERT!,2\n#ARVO!,2\n{A},1", ["error", "error", "A"], "#ARVO!"),
        (f"Deal,Cards\n{A},D6 DK D7", ["A"], "has cards"),
        (f"Deal,Seat\n{A},2", ["A"], "Did you mean soloist"),
    ],
)
def test_what_is_not_read_as_it_may_be_meant_is_told(text, games, words):
    found, said = read(text)
    assert found == games
    assert words in said


def test_an_option_that_an_auction_overrules_is_told():
    games, words = read(f"{A}\nauction: play", soloist="dealer")
    assert games == ["A"]
    assert "its own soloist" in words


def test_hands_under_unknown_names_are_refused_by_their_line():
    with pytest.raises(InputError, match="line 1: unknown key 'anna'"):
        read("Anna: {}\nBice: {}\nCarlo: {}".format(*A.split()))


def test_a_game_printed_in_italian_reads_back():
    (row,) = read_text(
        """Regole terziglio, solissimo
Giocatori: Anna (Primo), Bice (Secondo), Carlo (Mazziere)

Anna       Bice (solista)    Carlo
♠ -        ♠ 2 Q             ♠ -
♥ -        ♥ -               ♥ -
♦ K Q 6    ♦ -               ♦ A J
♣ 2        ♣ A K             ♣ Q 7

Il gioco (> esce):
Presa   Anna   Bice   Carlo  Prende  Pt   Totale
────────────────────────────────────────────────
    1  >♣2     ♣A     ♣7     Anna     4   0 :  4
    2  >♦K
"""
    )
    assert brief(row) == "ending terziglio second C2 CA C7 DK"
    assert (row.record.contract, row.record.players[1]) == ("solissimo", "Bice")
    assert not row.warnings


def test_a_cell_merged_over_rows_counts_for_each():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Thursday night"], [], ["Deal", "Soloist"], [A, "dealer"], [B], [A]):
        book.active.append(row)
    book.active.merge_cells("A1:B2")
    book.active.merge_cells("B4:B5")
    book.save(saved)
    assert read(saved.getvalue())[0] == ["A dealer", "B dealer", "A"]


def test_a_setting_beside_the_header_is_told():
    games, words = read(f"Deal,Soloist,Dealer,,Rules,foster\n{A},3,Anna")
    assert games == ["A dealer"]
    assert "'foster' is only passed through" in words
    assert "Dealer" not in words


@pytest.mark.parametrize(
    ("italian", "english", "cell"),
    [("Gioco", "Play", "S3 S3"), ("Chiamata", "Call", "S4"), ("Contratto", "Contract", "solo")],
)
def test_an_italian_column_is_read_as_strictly_as_an_english_one(italian, english, cell):
    rows = [next(read_text(f"Deal,{name}\n{A},{cell}")) for name in (italian, english)]
    assert rows[0].record == rows[1].record
    with pytest.raises(InputError):
        rows[0].record.position()


def test_a_take_that_is_not_in_the_stock_is_refused():
    (row,) = read_text(f"{A}\ntake: {Record.parse(A).deal.hands[0][0]}")
    assert "all from the stock" in row.error
