"""What a person sees of a match against the bots."""

from calabresella.bot.match import BotMatch
from calabresella.bot.review import HiddenReview, HiddenVerdict, Judgement
from calabresella.game import Hand, Seat
from calabresella.game.observation import Observation, Stage
from calabresella.text import joined, msg, msg_in
from calabresella.views import match as told
from calabresella.views import phrases
from calabresella.views.blocks import Heading, Note, Verdict
from calabresella.views.hidden import own_blocks, wiser_move
from calabresella.views.terminal.diagram import draw_deal, draw_hands, draw_tricks
from calabresella.views.terminal.play import CARD_HELP, show_trick
from calabresella.views.terminal.screen import Screen
from calabresella.views.terminal.typed import TYPED

COMMANDS = msg("You may also type hint, retry, seen, score, save FILE, help or quit.")
BETWEEN_DEALS = msg("You may also type retry, seen, score, save FILE, export FILE, help or quit.")
HELP = (
    *CARD_HELP,
    ("S6 D5", msg("Several cards, to put out, take or discard.")),
    (TYPED["hint"], msg("What is wise from your seat. It sees no more than you do.")),
    (TYPED["seen"], msg("The bids, the exchange and the tricks so far.")),
    (TYPED["score"], msg("The score of the match.")),
    (TYPED["retry"], msg("Try your last move again, or after a deal an error. The score stays.")),
    (msg("save FILE"), msg("Keep the game in this file from now on.")),
    (msg("export FILE"), msg("Write the finished deals as records, for review and report.")),
    (TYPED["quit"], msg("Stop.")),
)
_MARKS = {HiddenVerdict.ERROR: "?", HiddenVerdict.LUCKY: "?!"}


def show_opening(screen: Screen, match: BotMatch) -> None:
    opening = msg(
        "You play two bots ({strength}), under {rules}.",
        strength=match.strength,
        rules=phrases.rules_in_words(match.rules),
    )
    screen.show(screen.quote(opening), COMMANDS)


def show_deal_begun(screen: Screen, match: BotMatch) -> None:
    screen.show("")
    values = {"number": match.number, "length": match.length, "seat": match.seat}
    if match.retry:
        screen.rule(msg("A second try, which does not count"))
    elif match.length == 1:
        screen.rule(msg("You are {seat}", **values))
    elif match.length:
        screen.rule(msg("Deal {number} of {length}: you are {seat}", **values))
    else:
        screen.rule(msg("Deal {number}: you are {seat}", **values))
    if not match.is_deal_over:
        show_seen(screen, match.observation)


def show_seen(screen: Screen, seen: Observation) -> None:
    screen.show(*told.recap(seen))
    for number, (winner, _) in enumerate(told.tricks_won(seen)):
        plays = seen.plays[len(Seat) * number : len(Seat) * (number + 1)]
        line = msg(
            "Trick {number}: {cards}. {winner:cap} won.",
            number=number + 1,
            cards=joined(map(joined, plays), ", "),
            winner=winner,
        )
        screen.show(line)


def show_turn(screen: Screen, seen: Observation) -> None:
    hands: dict[str, Hand] = {msg("Your hand"): seen.hand}
    if seen.stage is Stage.TAKE and seen.stock:
        hands[msg_in("heading", "Stock")] = seen.stock
    screen.show("", draw_hands(screen, hands))
    if seen.stage is Stage.PLAY:
        show_trick(screen, seen.leader, seen.trick)


def show_review(screen: Screen, hidden: HiddenReview) -> None:
    """After a deal, show all the cards, and judge the person's choices by what he had seen."""
    review, record = hidden.review, hidden.review.record
    marks = {each.play.card: _MARKS[each.verdict] for each in hidden.remarkable if each.is_worse}
    screen.show("", draw_deal(screen, record.deal, record.soloist), "")
    if record.exchange and (note := phrases.exchange_note(record)):
        screen.show(note, "")
    key = [Note(msg("? is an error, and ?! one that happened to cost nothing."))] if marks else []
    screen.show(draw_tricks(screen, review.start, record.play, marks), *key, "")
    screen.show(Verdict(phrases.result_in_words(review.start, review.result, past=True)))
    par = phrases.points_in_words(record.rules, review.opening.points)
    screen.show(msg("With open cards and best play he would have taken {points}.", points=par), "")
    screen.show(*own_blocks(hidden))


def show_retries(screen: Screen, errors: list[Judgement]) -> None:
    if errors:
        screen.show(
            "", msg("To take an error back and play on, with no change to the score, type:")
        )
    for number, error in enumerate(errors, 1):
        what = wiser_move(error.seen, error.move, error.wise[0])
        screen.show(joined([joined([TYPED["retry"], number]), what], "  "))


def show_score(screen: Screen, match: BotMatch) -> None:
    screen.show("", told.score_grid(match, latest=6), "")


def show_ending(screen: Screen, match: BotMatch) -> None:
    own, *others = match.score
    if own > max(others):
        ending = msg("The match is over, and you have won it.")
    elif own == max(others):
        ending = msg("The match is over, and you share first place.")
    else:
        ending = msg("The match is over, and a bot has won it.")
    screen.show(Heading(ending))
    if match.day:
        screen.line(told.shared_line(match))
