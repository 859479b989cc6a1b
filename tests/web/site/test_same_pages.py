"""The main tests of the served pages, run again on the site."""

import re

import pytest

from tests.web.test_explorer_page import (  # noqa: F401
    test_a_deal_from_typing_it_to_the_last_trick_and_back,
    test_a_deal_is_entered_by_clicking_or_at_random,
    test_cards_carry_their_values_and_the_address_holds_the_position,
    test_ones_own_exchange_shows_its_cost,
)
from tests.web.test_job_pages import (  # noqa: F401
    test_a_deal_of_a_match_is_played_out_scored_and_reviewed,
    test_a_pasted_game_is_reviewed_varied_and_saved,
    test_advice_on_the_next_card_comes_into_view,
    test_the_course_asks_until_he_is_right_and_keeps_his_place,
)

pytestmark = pytest.mark.slow


def with_file_names(page):
    """On the site, the page `game` is the file `game.html`."""
    goto = page.goto
    page.goto = lambda address: goto(re.sub(r"(/cards/\w+)(?=\?|$)", r"\1.html", address))
    return page


@pytest.fixture
def page(page):
    return with_file_names(page)


@pytest.fixture
def sized(phone):
    return with_file_names(phone)
