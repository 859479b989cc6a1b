import pickle
from gettext import NullTranslations

from calabresella.game import Card, IllegalError, Pack, Seat, Suit
from calabresella.text import Remedy, Voice, joined, msg, plural, series
from calabresella.views.voices import CardVoice, TerminalVoice

LEAD = msg(
    "{seat:cap} leads {cards} in {suit}.", seat=Seat.DEALER, cards=[Card.HK], suit=Suit.HEARTS
)


class Backwards(NullTranslations):
    def gettext(self, message):
        return " ".join(reversed(message.removesuffix(".").split()))


def test_a_message_is_its_english():
    assert LEAD == "Dealer leads ♥K in hearts."


def test_only_one_thing_is_singular():
    said = [plural("{count} trick", "{count} tricks", count) for count in (0, 1, 1.0, 1.5, 10**6)]
    assert said == ["0 tricks", "1 trick", "1 trick", "1.5 tricks", "1000000 tricks"]


def test_a_series_has_its_joint_before_the_last_item():
    said = [series("abc"[:length], either=True) for length in (1, 2, 3)]
    assert said == ["a", "a or b", "a, b or c"]


def test_the_words_are_chosen_last_even_after_pickling():
    sent = pickle.loads(pickle.dumps(joined([LEAD, LEAD])))
    assert (
        CardVoice(Pack.ITALIAN).say(sent) == "Dealer leads RC in coppe. Dealer leads RC in coppe."
    )
    assert Voice(catalogue=Backwards()).say(LEAD) == "hearts in ♥K leads Dealer"


def test_a_users_text_stays_as_he_wrote_it():
    title = "{the} king of hearts, ♥K"
    assert CardVoice(Pack.ITALIAN).say(msg("Title: {title}", title=title)) == f"Title: {title}"


def test_only_a_front_end_says_how_to_mend_an_error():
    error = IllegalError(msg("no card is given.")).mended_by(Remedy.add("give")).within("line 2")
    assert str(error) == Voice().say(error.message) == "line 2: no card is given."
    assert TerminalVoice().say(error.message) == "line 2: no card is given. Add --give."
