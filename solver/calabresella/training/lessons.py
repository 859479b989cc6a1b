"""The rules of the game, as short lessons that the learner plays.

A lesson may use only the words that it or an earlier one has taught. Progress files hold the names
of the steps, so a name must not pass to another idea.
"""

from collections.abc import Iterator
from functools import partial

from calabresella.game import Bid, Card, Contract, Deal, Position, Rank, Rules, Seat, Suit
from calabresella.game.notation.cards import parse_hand
from calabresella.puzzles.words import last_trick_worth
from calabresella.text import Message, joined, msg, series
from calabresella.training import primer
from calabresella.training.exercise import Aim, CardExercise, ChoiceExercise, Exercise, Taught


def lessons(rules: Rules) -> list[tuple[str, Message, tuple[Exercise, ...]]]:
    """The name, the title and the exercises of each lesson, in order."""
    return [
        ("order", msg("The order of the cards"), tuple(_order(rules))),
        ("following", msg("Following suit"), tuple(_following(rules))),
        ("points", msg("What the cards are worth"), tuple(_points(rules))),
        ("prize", msg("The last trick"), tuple(_prize(rules))),
        ("allies", msg("One against two"), tuple(_allies(rules))),
        ("exchange", msg("The exchange"), tuple(_exchange(rules))),
        ("auction", msg("The auction"), tuple(_auction(rules))),
    ]


def _ending(
    rules: Rules, hands: str, play: str = "", soloist: Seat = Seat.DEALER, discard: int = 0
) -> Position:
    """A short ending for an exercise, in which the first seat has led to the current trick."""
    return Deal.parse(hands).start(soloist, rules=rules, discard_points=discard).play(play.split())


def _order(rules: Rules) -> Iterator[Exercise]:
    welcome = msg(
        "Three play: first, second and dealer, who gives out the cards. One leads, by putting a "
        "card in the middle, and the others add one each. The highest wins all three: a trick."
    )
    courts = [Rank.KING, Rank.QUEEN, Rank.KNAVE]
    ranks = series([Rank.ACE, *courts])
    letters = msg("The letters stand for {ranks}. Never mind the signs yet.", ranks=ranks)
    exercise = partial(CardExercise, task=msg("Win this trick."), aim=Aim.WIN, taught=Taught.TRICKS)
    yield exercise(
        name="order/1",
        text=joined([welcome, primer.card_order(), letters]),
        moral=msg(
            "The ace beats the three court cards, which are {courts}.", courts=series(courts)
        ),
        position=_ending(rules, "K.4.. Q.5.. A7...", "SK SQ"),
    )
    yield exercise(
        name="order/2",
        text=msg("The cards that you hold are your hand. The ace is high, but not the highest."),
        moral=msg("The two beats the ace."),
        position=_ending(rules, ".A..4 .7..5 .2K..", "HA H7"),
    )
    yield exercise(
        name="order/3",
        text=msg("While you learn, all hands are face up. In a real game you see only your own."),
        moral=msg("Nothing beats a three: the order is three, two, ace."),
        position=_ending(rules, "..2.64 ..J.75 ..3A7.", "D2 DJ"),
    )


def _following(rules: Rules) -> Iterator[Exercise]:
    aces = series(joined([suit, Card.of(suit, Rank.ACE)]) for suit in Suit)
    suits = msg("The 40 cards come in four suits, each with its sign: {suits}.", suits=aces)
    exercise = partial(CardExercise, aim=Aim.WIN, taught=Taught.TRICKS)
    yield exercise(
        name="following/1",
        text=joined([suits, primer.following()]),
        task=msg("Play a card that the rules allow."),
        moral=msg("You had a card of the suit led, so you had to play it."),
        position=_ending(rules, "...K5 .4..7 3...4", "CK C7"),
    )
    yield exercise(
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
    yield exercise(
        name="following/3",
        text=msg("Whoever wins a trick leads to the next, with any card. Look at the other hands."),
        task=msg("Lead a card that is sure to win."),
        moral=msg("A card that nobody can beat any more is master, or a winner, however low."),
        position=_ending(rules, "A..7. 2..6. 5...3", soloist=Seat.FIRST),
    )


def _points(rules: Rules) -> Iterator[Exercise]:
    exercise = partial(CardExercise, aim=Aim.TRICK, taught=Taught.POINTS)
    yield exercise(
        name="points/1",
        text=joined([msg("Tricks count only for what is in them."), primer.card_points(rules)]),
        task=msg("Either card wins. Take as much as you can in this trick."),
        moral=msg("The ace is the richest card, so put it in a trick that you win."),
        position=_ending(rules, "7.4.. J.5.. AQ...", "S7 SJ"),
    )
    yield exercise(
        name="points/2",
        text=msg("The ace is the richest card but only the third highest, so it can be caught."),
        task=msg("Give away as little as you can in this trick."),
        moral=msg("A low card that protects a better one like this is called a guard."),
        position=_ending(rules, "..37. ..5.5 ..A6.", "D3 D5"),
    )


def _prize(rules: Rules) -> Iterator[Exercise]:
    task = msg("Take as much as you can from the last two tricks.")
    exercise = partial(CardExercise, task=task, aim=Aim.ENDING, taught=Taught.LAST_TRICK)
    yield exercise(
        name="prize/1",
        text=primer.last_trick(rules),
        moral=msg("You lost a trick first, and kept your winner for the last."),
        position=_ending(rules, "3.4.. 5.K.. 6.7..", soloist=Seat.FIRST),
    )
    ending = _ending(rules, "K5... Q6... 34...", "SK SQ", discard=3)
    advice = msg("You need not win a trick just because you can.")
    yield exercise(
        name="prize/2",
        text=joined([primer.discard(rules), last_trick_worth(ending), advice]),
        moral=msg("Two court cards were a small price for the last trick."),
        position=ending,
    )


def _allies(rules: Rules) -> Iterator[Exercise]:
    partners = msg("Here you are an ally, and second is your partner: your tricks count together.")
    task = msg("Do the most for your side in this trick.")
    exercise = partial(CardExercise, task=task, aim=Aim.TRICK)
    yield exercise(
        name="allies/1",
        text=joined([primer.winning(rules), partners]),
        moral=msg("To drop a rich card on your partner's trick like this is to smear it."),
        position=_ending(rules, "K..2. 3..4. ..A.5", "SK S3", Seat.FIRST),
    )
    leader = Seat.FIRST if rules.opening_leader(Seat.DEALER) is Seat.FIRST else msg("the soloist")
    opening = msg("As a rule, the one who leads to a game's first trick is {who}.", who=leader)
    yield exercise(
        name="allies/2",
        text=joined([opening, msg("Before you play, see whose trick it is.")]),
        moral=msg("That trick was the soloist's, so you gave him nothing."),
        position=_ending(rules, "2..4. J..6. .A..7", "S2 SJ", Seat.FIRST),
    )
    yield exercise(
        name="allies/3",
        text=msg(
            "In a real game each ally plays for himself. But in some puzzles you choose the cards "
            "of both, each at his turn."
        ),
        task=msg("You have led for first. Now play second's card, and take as much as you can."),
        moral=msg("In such a puzzle, always look whose turn it is."),
        position=_ending(rules, "5.4.. A6... K.3..", "S5"),
        plays_both=True,
    )


def _exchange(rules: Rules) -> Iterator[Exercise]:
    dealing = msg("Each player gets twelve cards. The other four are set aside: the stock.")
    if rules.terms().is_blind:
        exchanging = msg(
            "Before the play the soloist exchanges. He puts out one to four cards, then sees the "
            "stock and takes as many. The four left over are the discard."
        )
        calling = msg("Before he exchanges, the soloist may call a three that he lacks.")
    else:
        exchanging = msg(
            "Before the play the soloist exchanges: he picks up the stock, and chooses any four "
            "cards as the discard."
        )
        calling = msg("Often the soloist first calls a card: he names one that he lacks.")
    discards = map(parse_hand, ("7..25.7", "7..5.74", "7.32..4"))
    yield ChoiceExercise(
        name="exchange/1",
        text=joined([dealing, exchanging]),
        task=msg("You are the soloist. Which discard has no three, two or ace?"),
        moral=msg("Keep the cards that win tricks, and discard those that would lose them."),
        hand=parse_hand("32AK.32AK.3.327"),
        stock=parse_hand("7..25.4"),
        options=tuple(msg("Discard {cards}", cards=cards) for cards in discards),
        right=1,
    )
    giving = msg("The ally who has it must hand it over, and the soloist gives him another.")
    yield ChoiceExercise(
        name="exchange/2",
        text=joined([calling, giving]),
        task=msg("You are the soloist. Which three helps your long suit?"),
        moral=msg("Call the card that makes winners of your own."),
        hand=parse_hand("32A.2AKQJ7.4.54"),
        options=tuple(msg("Call {cards}", cards=card) for card in (Card.C3, Card.D3, Card.H3)),
        right=2,
    )


def _auction(rules: Rules) -> Iterator[Exercise]:
    bids = tuple(
        msg("{thing:cap}", thing=bid) for bid in (Bid.PASS, *map(Bid.to_play, rules.contracts))
    )
    task = msg("Threes, twos and aces make a hand strong. What do you say with this one?")
    exercise = partial(ChoiceExercise, task=task, options=bids)
    yield exercise(
        name="auction/1",
        text=msg(
            "One game, from giving out the cards to the last trick, is a deal. It begins with the "
            "auction: each in turn bids to be the soloist, or declines: he passes. If all pass, "
            "nobody plays."
        ),
        moral=msg("With no three and no two you would win few tricks, so you pass."),
        hand=parse_hand("K64.J75.Q54.765"),
        options=(bids[0], msg("Bid to be the soloist")),
        right=0,
    )
    yield exercise(
        name="auction/2",
        text=_bids(rules),
        moral=msg("This hand is strong, and a called three makes it much stronger."),
        hand=parse_hand("32AK.2AK6.Q4.J7"),
        right=1,
    )
    if rules.has_contracts:
        yield exercise(
            name="auction/3",
            text=_stakes(rules),
            moral=msg("Nobody can beat any of these cards, so you play for the highest stake."),
            hand=parse_hand("32A.32A.32A.32A"),
            right=3,
        )


def _bids(rules: Rules) -> Message:
    if not rules.has_contracts:
        return msg(
            "The first to bid is the soloist. At the end each ally pays him as much as he is "
            "ahead in points. If he is behind, he pays each of them."
        )
    return msg(
        "The highest bid makes the soloist. With chiamo, the lowest, he calls a card and takes the "
        "stock. With solo he only takes the stock. With solissimo, the highest, he does neither."
    )


def _stakes(rules: Rules) -> Message:
    stakes = series(
        msg("{stake} for a {contract}", stake=rules.terms(one).rules.stake(one), contract=one)
        for one in Contract
    )
    return msg(
        "Each player has a score, which runs on from deal to deal. If the soloist wins, each ally "
        "pays him the stake from it: {stakes}. If he loses, he pays it to each. It is higher still "
        "when one side takes everything, which is a cappotto.",
        stakes=stakes,
    )
