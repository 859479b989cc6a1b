import pytest

from calabresella.game import Pack
from calabresella.text import joined
from calabresella.views.advice import figure
from calabresella.views.phrases import signed
from calabresella.views.voices import CardVoice, PageVoice, harmless, stored_explanation

PROSE = "♦K beats ♥Q, so follow clubs → clubs.toml"


@pytest.mark.parametrize(
    ("voice", "restated"),
    [
        (CardVoice(), PROSE),
        (CardVoice(ascii=True), "DK beats HQ, so follow clubs -> clubs.toml"),
        (CardVoice(Pack.ITALIAN), "RD beats CC, so follow bastoni → clubs.toml"),
    ],
)
def test_a_stored_explanation_is_restated_for_the_pack_and_the_terminal(voice, restated):
    assert voice.say(stored_explanation(PROSE)) == restated
    assert voice.say(PROSE) == voice.verbatim(PROSE)


def test_only_a_page_sets_a_true_minus_sign():
    figures = joined([figure(-1.25, 0.5, 2, "+"), signed(-4), signed(0), signed(4), "Anna-Pia"])
    assert CardVoice().say(figures) == "-1.25 ± 0.50 -4 0 +4 Anna-Pia"
    assert PageVoice().say(figures) == "\N{MINUS SIGN}1.25 ± 0.50 \N{MINUS SIGN}4 0 +4 Anna-Pia"


def test_names_lose_only_their_accents_on_an_ascii_terminal():
    assert CardVoice(ascii=True).verbatim("Niccolò") == "Niccolo"


def test_control_characters_are_made_harmless():
    assert harmless("a\x1b[2J\r\nb\x9b") == "a?[2J  b?"
