"""Each catalogue has every message, and what is made from it reads as that language."""

from string import Formatter

import pytest

from calabresella.game import Card, Seat
from calabresella.puzzles.files import book, safety_book
from calabresella.puzzles.model import Theme
from calabresella.text import msg, plural
from calabresella.text.language import LANGUAGES, catalogue
from calabresella.training.feedback import lesson
from calabresella.views.voices import CardVoice
from tests.text.english import english_in
from tools import translations

each_language = pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))


@pytest.fixture(scope="module")
def wanted():
    return [message for message in translations.messages() if message.id]


@pytest.fixture
def italian():
    return CardVoice(catalogue=catalogue("it"))


def named_values(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@each_language
def test_every_message_is_translated(code, wanted):
    known = translations.read(code)
    found = [(message.id, known.get(message.id, message.context)) for message in wanted]
    lacking = [
        english
        for english, message in found
        if message is None or message.fuzzy or not all(translations.forms(message.string))
    ]
    assert len(wanted) > 1000
    assert lacking == [], "run `make messages`, and translate these"


@each_language
def test_a_translation_has_the_named_values_of_its_english(code):
    differing = [
        (message.id, form)
        for message in translations.read(code)
        for form in translations.forms(message.string)
        if message.id and form
        if named_values(form) not in map(named_values, translations.forms(message.id))
    ]
    assert differing == []


def test_english_is_found_in_english_and_not_in_italian(italian):
    said = msg("{seat:cap} leads {card}.", seat=Seat.DEALER, card=Card.S3)
    assert english_in(said) == ["dealer", "leads"]
    assert italian.say(said) == "Mazziere esce con ♠3."
    assert english_in(italian.say(said)) == []


def test_a_count_takes_its_plural(italian):
    said = [italian.say(plural("{count} point", "{count} points", count)) for count in (0, 1, 2)]
    assert said == ["0 punti", "1 punto", "2 punti"]


def test_a_preposition_joins_an_article_but_not_a_name(italian):
    def held_by(who):
        return msg("{who}'s {card}", who=who, card=Card.SA)

    assert italian.say(held_by(msg("the soloist"))) == "♠A del solista"
    assert italian.say(held_by(msg("your partner"))) == "♠A del tuo compagno"
    named = italian.naming(["il Rosso", "Anna", "Pia"])
    assert named.say(held_by(Seat.FIRST)) == "♠A di il Rosso"


def test_a_theme_is_read_by_its_italian_name(italian):
    names = [italian.say(theme.in_words("")) for theme in Theme]
    assert "compressione" in names
    assert list(map(Theme.parse, names)) == list(Theme)


@pytest.mark.parametrize("shelf", [book, safety_book])
@pytest.mark.parametrize(
    ("rules", "step"),
    [
        ("foster", 20),
        pytest.param("foster", 1, marks=pytest.mark.slow),
        pytest.param("britannica", 1, marks=pytest.mark.slow),
    ],
)
def test_shipped_puzzles_are_explained_in_italian(italian, shelf, rules, step):
    told = [italian.say(lesson(puzzle)) for puzzle in shelf(rules)[::step]]
    assert told
    assert english_in("\n".join(told)) == []
    assert [text for text in told if " di il " in text or " a il " in text] == []
