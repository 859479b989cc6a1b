"""What the course says of each theme, in the order in which it teaches them."""

from calabresella.puzzles.model import Theme
from calabresella.text import msg

IDEAS = {
    Theme.LAST_TRICK: msg(
        "The last trick is often the richest of the game. Before you take a trick, ask who will "
        "hold the winning card at the end: it can pay to give up points now."
    ),
    Theme.BANK: msg(
        "When two of your cards would win the trick, the richer one may never get another "
        "chance. Win with it now, and its points are safe."
    ),
    Theme.ACE_GUARD: msg(
        "An ace falls to the three or the two unless you have a guard to play instead. Count "
        "their higher cards and keep as many guards, or get the ace home first."
    ),
    Theme.ACE_CAPTURE: msg(
        "A three or a two is best spent on an ace. See how many guards the ace has, and keep "
        "your top card until they have gone."
    ),
    Theme.SMEAR: msg(
        "When your partner is sure to win the trick, it is a safe home for points that you could "
        "not save by yourself."
    ),
    Theme.KEEP_GUARD: msg(
        "When you cannot follow suit, the cheapest card is not always the one to throw. Ask which "
        "suit will be led at the end, and keep what you will need there."
    ),
    Theme.DUCK: msg(
        "You need not win a trick just because you can. A high card that is held back may later "
        "take a richer trick, or the last."
    ),
    Theme.EXIT: msg(
        "If you must lose a trick anyway, choose when. Lose it while your winners can still get "
        "the lead back, and cash them at the end."
    ),
    Theme.SECOND_HAND_HIGH: msg(
        "It is natural to play low when an opponent has still to play. But then he may win "
        "cheaply, or with an ace: a high card makes him pay for the trick."
    ),
    Theme.LONG_SUIT: msg(
        "Small cards win once nobody else has their suit. Drive out the higher cards early, and "
        "keep a winner elsewhere as your entry."
    ),
    Theme.ENTRY: msg(
        "It matters which ally wins a trick, because he leads to the next. Give the lead to the "
        "one who has winners to cash, or who can lead through the soloist."
    ),
    Theme.UNBLOCK: msg(
        "Your own high card can stop your partner's suit, by winning a trick that he needs. Play "
        "it early, and keep a low one to lead to him."
    ),
    Theme.FINESSE: msg(
        "A card need not be the highest to win. If the higher one sits in a hand that has "
        "already played to the trick, it can do no harm."
    ),
    Theme.THROW_IN: msg(
        "Some suits cost points to whoever leads them. Take away an opponent's safe cards, give "
        "him a trick, and he has to lead such a suit himself."
    ),
    Theme.SQUEEZE: msg(
        "An opponent who guards two things must find a card to throw on each of your winners. "
        "Play them all, watch what he lets go, and take that."
    ),
    Theme.BURY: msg(
        "The discard goes with the last trick. If you can win that, an ace that would be caught "
        "in your hand is safer in the discard."
    ),
    Theme.SHAPE: msg(
        "A worthless card is not always a useless one. It may be the guard of an honour, or the "
        "end of a long suit, so choose the suit that you shorten."
    ),
    Theme.RIGHT_CALL: msg(
        "A call adds a card to your hand and takes one from an ally. Ask what each call does for "
        "the rest of your suit, and what it takes from the defence."
    ),
}
