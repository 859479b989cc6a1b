"""The rules of the game, as short lessons that the learner plays."""

from collections.abc import Iterator

from calabresella.game import Card, Deal, Exchange, Position, Rules, Seat
from calabresella.text import Message, joined, msg
from calabresella.training import primer
from calabresella.training.exercise import Aim, CardExercise, ExchangeExercise, Exercise

_BARE_ACE = "32AKQJ7.32AK.A. 6.QJ7.32K6.3K76 5.654.QJ7.2AQJ5"
_MISSING_THREES = "32AKQ.2AK7.A6.4 J76.3Q6.32K.3K7 54.J5.QJ7.2AQJ6"


def lessons(rules: Rules) -> list[tuple[str, Message, tuple[Exercise, ...]]]:
    """The name, the title and the exercises of each lesson, in order."""
    return [
        ("order", msg("The order of the cards"), tuple(_order(rules))),
        ("following", msg("Following suit"), tuple(_following(rules))),
        ("points", msg("What the cards are worth"), tuple(_points(rules))),
        ("prize", msg("The last trick and the discard"), tuple(_prize(rules))),
        ("allies", msg("The two allies"), tuple(_allies(rules))),
        ("exchange", msg("The exchange"), tuple(_exchange(rules))),
    ]


def _ending(
    rules: Rules, hands: str, play: str = "", soloist: Seat = Seat.DEALER, discard: int = 0
) -> Position:
    """A short ending for an exercise, in which the first seat has led to the current trick."""
    return Deal.parse(hands).start(soloist, rules=rules, discard_points=discard).play(play.split())


def _order(rules: Rules) -> Iterator[Exercise]:
    welcome = msg(
        "Three play, in the order first, second, dealer. One leads a card, the others each add "
        "one, and the highest wins those three cards: a trick."
    )
    task = msg("Win this trick.")
    yield CardExercise(
        name="order/1",
        text=joined([welcome, primer.card_order()]),
        task=task,
        moral=msg("The ace beats the {king} and all below it.", king=Card.SK.rank),
        position=_ending(rules, "K.4.. Q.5.. A7...", "SK SQ"),
        aim=Aim.WIN,
    )
    yield CardExercise(
        name="order/2",
        text=msg("But the ace is not the top card."),
        task=task,
        moral=msg("The two beats the ace."),
        position=_ending(rules, ".A..4 .7..5 .2K..", "HA H7"),
        aim=Aim.WIN,
    )
    yield CardExercise(
        name="order/3",
        text=msg("Nor is the two."),
        task=task,
        moral=msg("Nothing beats a three: the order is three, two, ace."),
        position=_ending(rules, "..2.64 ..J.75 ..3A7.", "D2 DJ"),
        aim=Aim.WIN,
    )


def _following(rules: Rules) -> Iterator[Exercise]:
    yield CardExercise(
        name="following/1",
        text=primer.following(),
        task=msg("Play a card that the rules allow."),
        moral=msg("You had a card of the suit led, so you had to play it."),
        position=_ending(rules, "...K5 .4..7 3...4", "CK C7"),
        aim=Aim.WIN,
    )
    yield CardExercise(
        name="following/2",
        text=msg(
            "With no card of the suit led you may throw any other, but it cannot win, "
            "however high it is."
        ),
        task=msg("This trick is lost. Throw the card that you can spare."),
        moral=msg("A three would have been wasted there."),
        position=_ending(rules, "5.4.. .5..6 3..7.", "H4 H5"),
        aim=Aim.TRICK,
    )
    yield CardExercise(
        name="following/3",
        text=msg("Now the lead is yours, and you may lead any card. Look at the other hands."),
        task=msg("Lead a card that is sure to win."),
        moral=msg("Even a small card is master once the higher ones have gone."),
        position=_ending(rules, "A..7. 2..6. 5...3", soloist=Seat.FIRST),
        aim=Aim.WIN,
    )


def _points(rules: Rules) -> Iterator[Exercise]:
    yield CardExercise(
        name="points/1",
        text=joined([msg("Tricks count only for what is in them."), primer.card_points(rules)]),
        task=msg("Either card wins. Take as much as you can in this trick."),
        moral=msg("The ace is the richest card, so get it home when you can."),
        position=_ending(rules, "7.4.. J.5.. AQ...", "S7 SJ"),
        aim=Aim.TRICK,
    )
    yield CardExercise(
        name="points/2",
        text=msg("The ace is the richest card but only the third highest, so it can be caught."),
        task=msg("Give away as little as you can in this trick."),
        moral=msg("The small card was a guard for your ace."),
        position=_ending(rules, "..37. ..5.5 ..A6.", "D3 D5"),
        aim=Aim.TRICK,
    )


def _prize(rules: Rules) -> Iterator[Exercise]:
    task = msg("Take as much as you can from the last two tricks.")
    yield CardExercise(
        name="prize/1",
        text=primer.last_trick(rules),
        task=task,
        moral=msg("You lost a trick first, and kept your winner for the last."),
        position=_ending(rules, "3.4.. 5.K.. 6.7..", soloist=Seat.FIRST, discard=4),
        aim=Aim.ENDING,
    )
    yield CardExercise(
        name="prize/2",
        text=msg("Remember that you need not win a trick just because you can."),
        task=task,
        moral=msg("Two court cards were a small price for the last trick."),
        position=_ending(rules, "K5... Q6... 34...", "SK SQ", discard=3),
        aim=Aim.ENDING,
    )


def _allies(rules: Rules) -> Iterator[Exercise]:
    partners = msg("The allies add their tricks together. Here you and second are the allies.")
    yield CardExercise(
        name="allies/1",
        text=joined([primer.winning(rules), partners]),
        task=msg("Do the most for your side in this trick."),
        moral=msg("You smeared your ace on your partner's trick, where nobody can catch it."),
        position=_ending(rules, "K..2. 3..4. ..A.5", "SK S3", Seat.FIRST),
        aim=Aim.TRICK,
    )
    yield CardExercise(
        name="allies/2",
        text=msg("Before you play, see whose trick it is."),
        task=msg("Do the most for your side in this trick."),
        moral=msg("That trick was the soloist's, so you gave him nothing."),
        position=_ending(rules, "2..4. J..6. .A..7", "S2 SJ", Seat.FIRST),
        aim=Aim.TRICK,
    )


def _exchange(rules: Rules) -> Iterator[Exercise]:
    dealing = msg(
        "Each player is dealt twelve cards, and the other four are the stock. Each in turn may "
        "then pass, or offer to play alone."
    )
    calling = next(one for one in rules.contracts if rules.terms(one).may_call)
    task = msg("You are first, the soloist. Which exchange takes the most?")
    yield ExchangeExercise(
        name="exchange/1",
        text=joined([dealing, _exchanging(rules)]),
        task=task,
        moral=msg(
            "Their top cards would have caught that ace. "
            "In the discard it comes to you with the last trick."
        ),
        deal=Deal.parse(_BARE_ACE),
        rules=rules,
        contract=rules.contract_for(None),
        exchanges=tuple(map(Exchange, ("S7 D5 D4 C4", "DA D5 D4 C4", "S7 S4 D4 C4"))),
    )
    yield ExchangeExercise(
        name="exchange/2",
        text=_calling(rules),
        task=task,
        moral=msg("Call the card that makes winners of your own."),
        deal=Deal.parse(_MISSING_THREES),
        rules=rules,
        contract=calling,
        exchanges=tuple(Exchange("DA D6 D5 D4", call, "C4") for call in ("C3", "D3", "H3")),
    )


def _exchanging(rules: Rules) -> Message:
    if rules.terms().is_blind:
        return msg(
            "The first to offer is the soloist. He puts out one to four cards, then sees the "
            "stock and takes as many from it. The four cards left over are the discard."
        )
    return msg(
        "The highest offer makes the soloist: chiamo, solo or solissimo. In a solo he takes the "
        "stock and discards any four cards. In a solissimo he plays his hand as it is."
    )


def _calling(rules: Rules) -> Message:
    if rules.terms().may_call:
        return msg(
            "Before that he may call a three that he lacks. The ally who has it must hand it "
            "over, and is given another card for it."
        )
    return msg(
        "In a chiamo he first calls a card that he lacks. The ally who has it must hand it over, "
        "and is given another card for it."
    )
