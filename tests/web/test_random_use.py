"""Random taps, undos, reloads and slow replies never put a page's parts out of step."""

from dataclasses import replace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from calabresella.game import BRITANNICA, FOSTER, PACK, Hand, Record, Seat
from calabresella.game.notation.cards import parse_hand
from calabresella.web.api.lines import read_lines
from tests.browser import settled
from tests.pages import QUICK_DEAL, played_game
from tests.web.random_use import cards_in, hit, query, saved, tap, use_at_random

pytestmark = pytest.mark.slow


class Undoable:
    """A model whose `state` is a dict. `earlier` has the states before, and the Undos to each."""

    def __init__(self, page, **state):
        self.page, self.state, self.earlier = page, state, []

    def change(self, presses=1, **changes):
        self.earlier.append((self.state, presses))
        self.state = self.state | changes

    def undo(self, rng):
        if self.earlier:
            self.state, presses = self.earlier.pop()
            for _ in range(presses):
                hit(self.page, "Undo")

    def reloaded(self):
        self.earlier = []


class Dealing(Undoable):
    def actions(self):
        return [self.deal_a_card] * 4 + [self.take_back, self.undo]

    def deal_a_card(self, rng):
        hands = self.state["hands"]
        if seat := next((s for s in (self.state["to"], *Seat) if len(hands[s]) < 12), None):
            tap(self.page, card := rng.choice(Hand(PACK).without(*sum(hands.values(), ()))))
            self.change(to=seat, hands=hands | {seat: hands[seat].plus(card)})

    def take_back(self, rng):
        hands, seat = self.state["hands"], rng.choice([*Seat])
        if hands[seat]:
            tap(self.page, card := rng.choice(hands[seat]))
            self.change(to=seat, hands=hands | {seat: hands[seat].without(card)})

    def check(self):
        hands, typed = self.state["hands"], self.page.get_by_label("The hands of").input_value()
        for seat in Seat:
            assert cards_in(self.page, f"[data-seat={seat}]") == [*hands[seat]]
        assert typed == query(self.page)["deal"] == " ".join(map(str, hands.values()))


def test_dealing(page, address):
    deal = "3A7.K54.2QJ.A6 2K6.3A7.K76.3K QJ5.2QJ.."
    hands = dict(zip(Seat, map(parse_hand, deal.split()), strict=True))
    url = f"{address}explore?{urlencode({'step': 'deal', 'deal': deal})}"
    use_at_random(page, url, Dealing(page, hands=hands, to=Seat.FIRST), seed=1, rounds=15)


def begins(record, beginning):
    return replace(record, play=record.play[: len(beginning.play)]) == beginning


class Exploring(Undoable):
    """`game` is the line on the table, `at` how much of it is played, and `lines` all of them."""

    def actions(self):
        moves = [self.play_a_card] * 5 + [self.back] * 2
        return [*moves, self.undo, self.other_rules, self.other_discard, self.review]

    def show(self, game, presses=1):
        lines = self.state["lines"]
        line = next((one for one in [self.state["game"], *lines] if begins(one, game)), game)
        if line.play and line not in lines:
            lines = [line if begins(line, one) else one for one in lines]
            lines += [line] * (line not in lines)
        self.change(presses, game=line, at=len(game.play), lines=lines)

    def on_the_table(self):
        return replace(self.state["game"], play=self.state["game"].play[: self.state["at"]])

    def play_a_card(self, rng):
        game = self.on_the_table()
        tap(self.page, card := rng.choice(game.position().legal_cards[:2]))
        self.show(replace(game, play=(*game.play, card)))

    def back(self, rng):
        if self.state["at"]:
            hit(self.page, "Back")
            self.state = self.state | {"at": self.state["at"] - 1}

    def other_rules(self, rng):
        game, at = self.state["game"], self.state["at"]
        game = replace(game, rules=FOSTER if game.rules == BRITANNICA else BRITANNICA)
        hit(self.page, "Deal")
        self.page.locator("main").get_by_label("Rules").select_option(game.rules.name)
        hit(self.page, "Play")
        if game not in (lines := self.state["lines"]):
            game = next((one for one in lines if one.rules == game.rules), game)
        self.show(game, presses=3)
        # Another line may be shorter, and then the table is at its end.
        settled(self.page)
        self.state["at"] = min(int(query(self.page).get("at", 36)), len(game.play))
        assert self.state["at"] in (at, len(game.play))

    def other_discard(self, rng):
        game = self.state["game"]
        old, new = ("HK", "D2") if "HK" in game.discard else ("D2", "HK")
        hit(self.page, "Exchange")
        expect(self.page.locator(".stock")).to_be_visible()
        tap(self.page, old)
        tap(self.page, new)
        settled(self.page)
        hit(self.page, "Play your exchange")
        self.show(Record.parse(QUICK_DEAL, rules=game.rules, discard=f"S4 H4 D5 {new}"), presses=4)
        settled(self.page)

    def review(self, rng):
        hit(self.page, "Review")
        game = self.state["game"]
        assert Record.parse(saved(self.page, "The record").read_text()) == game
        expect(self.page.locator(".tricks button:not(.ahead)")).to_have_count(len(game.play))
        hit(self.page, "Undo")
        settled(self.page)

    def check(self):
        game, told, now = self.state["game"], query(self.page), self.on_the_table().position()
        for seat in Seat:
            assert cards_in(self.page, f"[data-seat={seat}]") == [*now.hand(seat)]
        assert (told["rules"], told["discard"]) == (game.rules.name, " ".join(game.discard))
        listed = read_lines(told["lines"]) if "lines" in told else [told] * ("play" in told)
        assert told.get("play", "") == " ".join(game.play)
        assert [(one["rules"], one["play"]) for one in listed] == [
            (one.rules.name, " ".join(one.play)) for one in self.state["lines"]
        ]


@pytest.mark.parametrize("seed", [1, 2])
def test_exploring(page, address, seed):
    told = {"deal": QUICK_DEAL, "discard": "S4 H4 D5 HK", "play": "S7 H7 S6 D2 D7 D6"}
    game = Record.parse(**told)
    model = Exploring(page, game=game, at=6, lines=[game])
    use_at_random(page, f"{address}explore?{urlencode(told)}", model, seed, rounds=15)


class Entering(Undoable):
    """The dealer enters a real game. Now and then he taps a wrong card, and mends it later."""

    game = played_game()

    def actions(self):
        return [self.next_card] * 4 + [self.slip, self.undo]

    def next_card(self, rng):
        if (count := self.state["count"]) < len(self.game.play):
            tap(self.page, self.game.play[count])
            self.change(count=count + 1)

    def slip(self, rng):
        settled(self.page)
        count = self.state["count"]
        offered = self.page.locator("button[data-card]").evaluate_all(
            "all => all.map(one => one.dataset.card)"
        )
        if wrong := [card for card in offered if card != self.game.play[count]]:
            tap(self.page, rng.choice(wrong))
            self.page.locator(".tricks button").nth(count).dispatch_event("click")
            tap(self.page, self.game.play[count])
            self.change(presses=3, count=count + 1)

    def check(self):
        play = self.game.play[: self.state["count"]]
        assert query(self.page).get("play", "") == " ".join(play)
        expect(self.page.locator(".tricks button")).to_have_count(len(play))
        held = self.game.deal.hand(Seat.DEALER)
        if len(play) < len(self.game.play):
            assert cards_in(self.page, ".seat") == [*held.without(*play)]


@pytest.mark.parametrize(("name", "seed"), [("game?", 6), ("advice?about=card&", 19)])
def test_entering_a_game(page, address, seed, name):
    hand = " ".join(Entering.game.deal.hand(Seat.DEALER))
    url = f"{address}{name}{urlencode({'rules': 'terziglio', 'seat': 'dealer', 'hand': hand})}"
    use_at_random(page, url, Entering(page, count=0), seed, rounds=8)
