"""The kinds of fact in an explanation, each with its sentence. `writer` fills in the values.

Only the sentence of a promise may say that something happens whatever is played.
"""

from typing import Any, ClassVar

from calabresella.text.message import Template


class Sentence:
    """A kind of fact and its words. A puzzle file stores its name in `About`, as `tag`."""

    by_tag: ClassVar[dict[str, "Sentence"]] = {}

    def __init__(self, english: str) -> None:
        self.template = Template(english)

    def __set_name__(self, owner: type, name: str) -> None:
        self.tag = name.lower()
        self.by_tag[self.tag] = self

    def __reduce__(self) -> tuple[Any, ...]:
        # Kinds are compared by identity, so one that comes from another process is not copied.
        return getattr, (About, self.tag.upper())


class About:
    """Every kind of fact, in the words that are said to the soloist."""

    # How many points are needed.
    NEED = Sentence("You need {first} of the {amount} left.")
    NEED_LAST_TRICK = Sentence(
        "You need {first} of the {amount} left, so the last trick is essential."
    )
    CASHING = Sentence(
        "You need {first} of the {amount} left, and cashing {cards} is good for only {third}."
    )
    # What is wrong with the tempting card.
    ONLY_STOPPER = Sentence(
        "{card} is your only card that beats {held_other}, so it is too soon to part with it."
    )
    SITS_OVER_ACE = Sentence(
        "{card} is your only card that beats {held_other}: if you spend it on a small card, the "
        "ace is master."
    )
    SPENDS_TOP_CARD = Sentence(
        "{card} is wasted on small cards now: you need it later, against {held_other}."
    )
    GUARD = Sentence("{card} is a guard: without it {held_other} is exposed to {cards}.")
    DRAWS_GUARD = Sentence(
        "Leading {card} draws a guard from {held_other}, and leaves it exposed to {cards}."
    )
    ENTRY = Sentence("{card} is your entry: you need it later, to get the lead back for {cards}.")
    ENTRY_FOR_LAST = Sentence(
        "{card} is your entry: you need it later, to get the lead back in time for the last trick."
    )
    FOR_LAST_TRICK = Sentence(
        "{card} is worth more at the end than now: it is your card for the last trick."
    )
    EXIT_CARD = Sentence("{card} is your exit: you need it later, to hand the lead to {holder}.")
    LINK = Sentence(
        "{card} is your link with your partner: you need it later, to lead to {held_other}."
    )
    FUTURE_WINNER = Sentence("{card} is not idle: you need it later, for a trick in {suit}.")
    OFFERS_TRICK = Sentence("{card} offers {held_other} a cheap trick.")
    OFFERS_ACE = Sentence("{card} offers {held_other} a trick, and so its way home.")
    OPENS_SUIT = Sentence(
        "Leading {card} opens {suit} for the other side, to the good of {held_other}: it is better "
        "for you if they lead that suit."
    )
    GIVES_POINTS = Sentence("{card} puts points within reach of {held_other}.")
    EXPOSED = Sentence("If you hold on to {card}, it is exposed to {cards}.")
    CROWDED_OUT = Sentence(
        "If you hold on to {card}, you may get no second chance to score it: it lies under "
        "{cards}, and you may have to throw it on the other side's tricks."
    )
    STRANDED = Sentence(
        "If you hold on to {card}, you may get no second chance to score it: nobody has to lead "
        "{suit} for you."
    )
    SQUEEZES_PARTNER = Sentence(
        "Your partner cannot follow to {card}, and it is too soon for him to part with {other}."
    )
    LETS_UNBLOCK = Sentence(
        "Cashing {card} gives {holder} the chance to get rid of {other}, the very card with which "
        "you want him to take the lead."
    )
    LETS_SMEAR = Sentence(
        "{card} gives {holder} the chance to smear {other} on his partner's trick."
    )
    WRONG_HAND = Sentence(
        "{card} risks leaving the lead in the wrong hand: it is {held_other} that is waiting to be "
        "cashed."
    )
    WRONG_LEADER = Sentence(
        "{card} risks leaving the lead in the wrong hand: the next lead should come towards "
        "{held_other}, not away from it."
    )
    BLOCKS = Sentence(
        "If you hold on to {card}, it blocks the suit: it is in the way of {held_other}."
    )
    UNWANTED_TRICK = Sentence(
        "If you hold on to {card}, it may take a trick that you do not want, and leave you to lead "
        "{other_suit} yourself."
    )
    STUCK_ON_LEAD = Sentence(
        "The danger after {card} is having to lead {other_suit} yourself, to {held_other}."
    )
    GIVES_LEAD = Sentence(
        "{card} lets the other side have the lead too soon, with {cards} to come."
    )
    CRASHES = Sentence(
        "Cashing {card} draws {held_other} with it, and spends two good cards on one trick."
    )
    TOO_GOOD = Sentence(
        "{card} is too good for this trick: keep it, to try for another trick in {suit}."
    )
    WHY_NOT = Sentence("Why not {card}?")
    CAN_WAIT = Sentence(
        "{card} can wait, as {other} cannot: in the example your side scores it all the same."
    )
    # What the right card is for.
    BANK = Sentence("Play {card} now, while it can take the trick and bank its own points.")
    SMEAR = Sentence("Smear {card} on your partner's trick while you have the chance.")
    SMEAR_AHEAD = Sentence(
        "Smear {card} now: your partner plays after you, and has {other} for this trick."
    )
    DRIVE_OUT = Sentence("Play {card} first, to drive out {held_other} and set up {cards}.")
    SET_UP = Sentence("Play {card} first, to set up {cards}.")
    KNOCK_OUT = Sentence(
        "Play {card}, to draw {held_other} now, before it can do its work later in the play."
    )
    STRIP = Sentence(
        "Cash {card} first, to take away {held_other}, his safe exit, before you give him the lead."
    )
    REACH_PARTNER = Sentence("Lead {card} to {held_other}, to put your partner on lead.")
    LEAD_THROUGH = Sentence(
        "Lead {card} through {held_other}, for a finesse: your partner plays last with {cards}."
    )
    FINESSE = Sentence(
        "Finesse {card}: {holder}, who holds {cards}, has already played to this trick."
    )
    DUCK = Sentence("Duck with {card}, and give up this trick.")
    LEAVE_TO_PARTNER = Sentence("Play {card}, and leave the trick to {held_other}.")
    OVERTAKE = Sentence("Overtake your partner with {card}, to have the lead yourself.")
    UNBLOCK = Sentence("Unblock: play {card} now, to clear the way for {held_other}.")
    GET_RID = Sentence("Get rid of {card} now, and keep the lower card.")
    DROP = Sentence("Cash {card} first: {held_other} is bare, and has to follow.")
    CASH_NOW = Sentence("Cash {card} first, while you have the lead.")
    LOSE_NOW = Sentence("Give up a trick with {card}, and leave the other suits alone.")
    SPARE = Sentence("Throw {card}, which you can spare.")
    SPARE_HIGH = Sentence("Throw {card}: high as it is, you can do without it.")
    SPARE_BEHIND = Sentence("Throw {card}: you still have {other} to look after {suit}.")
    SPARE_DEAD = Sentence(
        "Throw {card}: high as it is, nobody else has a {suit:one} to lead to it."
    )
    SACRIFICE = Sentence("Let {card} go, points and all: that is the smaller loss.")
    FORCE = Sentence("Play high with {card}, to try to draw {other}.")
    PROMOTE = Sentence("Play high with {card}, to try to draw {other} and promote {cards}.")
    TAKE = Sentence("Take the trick with {card}.")
    TAKE_CHEAPLY = Sentence("{card} is enough for this trick.")
    TAKE_HIGH = Sentence("Take the trick with {card}, and keep the lower card.")
    PLAY = Sentence("Play {card}.")
    CASH = Sentence("Cash {card} first.")
    DRAW = Sentence("Lead {card}: {held_other} is bare, and has to follow.")
    EXIT = Sentence("Exit with {card}.")
    LOSE_WITH_STOPPER = Sentence(
        "Lose a trick with {card} now, while you still have {other} to take the lead back when "
        "{other_suit} are led."
    )
    PARTNER_CASHES = Sentence(
        "Lead {card} to {held_other}: your partner needs the lead, to cash {cards}."
    )
    PARTNER_LEADS = Sentence(
        "Lead {card} to {held_other}: you want your partner to lead back towards your {cards}."
    )
    KEEP_ACE = Sentence(
        "Throw {card} and keep {other}: the ace is as good for tricks here, and worth more."
    )
    TAKE_TO_CASH = Sentence("Take the trick with {card}, to get in first with {cards}.")
    # What the whole plan aims at.
    THROW_IN_AWAY = Sentence(
        "The idea is a throw-in: you want {holder} on lead with no safe card left, to play "
        "{other_suit} away from {other}."
    )
    THROW_IN_TO = Sentence(
        "The idea is a throw-in: you want {who} on lead, to play {other_suit} to {held_other}."
    )
    SQUEEZE = Sentence(
        "The idea is a squeeze: in the next example, {card} makes {holder} give up {parts}."
    )
    WAY_BACK = Sentence("Keep {card} as an entry, to get back in for the {other_suit}.")
    ROOM_TO_SMEAR = Sentence(
        "What counts is that your partner's tricks give you the chance to smear {cards}."
    )
    A_GUARD = Sentence("a guard of {card}")
    A_WINNER = Sentence("his master {card}")
    A_SMALL_CARD = Sentence("one of his {suit}")
    A_LAST_CARD = Sentence("his last {suit:one}")
    # Why an exchange is right or wrong.
    BURY = Sentence(
        "Bury {card}: it is out of reach in the discard, whose points go with the last trick."
    )
    KEEP_LENGTH = Sentence(
        "{card} looks idle, but {suit} are your long suit. Once the others have run out, even "
        "its smallest card may be good for a trick, and for what they throw on it."
    )
    LET_GO = Sentence("Discard {card} instead: it has less to do in the play.")
    TEMPTING_CALL = Sentence(
        "It leaves {other} with {holder}, and after calling {card} no give and no discard "
        "reaches {first}."
    )
    RIGHT_CALL = Sentence("Call {card}, in the hope of tricks from {cards} as well.")
    ENTRY_CALL = Sentence("Call {card}, for a trick in {suit} and an entry to your hand.")
    SAFE_IN_HAND = Sentence("{card} has less need of burying: in the example it takes a trick.")
    STOPPING_CALL = Sentence("Call {card}, as a stopper against {holder}'s {suit}.")
    DISCARD_MAKES = Sentence("Discarding {cards} makes only {first} with best play.")
    CALL_MAKES = Sentence("Calling {card} makes only {first} with best play.")
    NO_CALL_MAKES = Sentence("Not calling makes only {first} with best play.")
    ANSWER_MAKES = Sentence("The right choice makes {first} with best play.")
    # Promises, each of which rests on a proved claim.
    THREAT = Sentence("After {card} the allies can {deeds} whatever you do, and you fall short.")
    PROMISE = Sentence("Whatever they do, you can then {deeds}, and reach {target}.")
    SAFE_AT_ONCE = Sentence("{card} is then safe, and whatever they do you can reach {target}.")
    OTHER_CARD = Sentence(
        "If {who} plays {card} instead, you can {deeds}, and reach {target} whatever follows."
    )
    OTHER_PLAY = Sentence(
        "If the play goes {line} instead, you can {deeds}, and reach {target} whatever follows."
    )
    # Exact values, where no event could be proved.
    FAILS = Sentence("After {card} best play makes only {first}.")
    SUCCEEDS = Sentence("With best play you then make {first}.")
    BEST_PLAY = Sentence("With best play on both sides it would be {first} instead of {second}.")
    # Examples, and their steps.
    EXAMPLE = Sentence("For example, {parts}.")
    EXAMPLE_OF_CARE = Sentence("The rest still needs care. For example, {parts}.")
    EXAMPLE_IF = Sentence(
        "If in that line {who} throws {card} instead of {other}, then for example {parts}."
    )
    LEADS_LAST = Sentence("{who} leads {card}, and {held_other} takes the last trick")
    CASHES = Sentence("{who} cashes {cards}")
    HOLDS = Sentence("{who} leads {card}, which holds")
    TAKES_TRICK = Sentence("{held} takes this trick")
    LEADS_TO = Sentence("{who} leads {card} to {held_other}")
    LEADS_THROUGH = Sentence("{who} leads {card} through {cards} to {held_other}")
    DRIVES_OUT = Sentence("{held} drives out {held_other}")
    PUTS_IN = Sentence("{who} exits with {card} to {held_other}")
    ENDPLAYED = Sentence("{who} has no good lead left, and plays {card} to {held_other}")
    TAKES_LAST = Sentence("{held} takes the last trick")
    TAKES_REST = Sentence("{who} takes the rest with {cards}")
    FALLS = Sentence("{held} falls")
    THROWS = Sentence("{who} throws {cards}")
    THROWS_KEEPING = Sentence("{who} throws {card} rather than {other}")
    UNGUARDS = Sentence("{who} unguards {other} by throwing {card}")
    SMEARS = Sentence("{who} adds {cards}")
    DUCKS = Sentence("{who} ducks, keeping {other}")
    GIVES_UP = Sentence("{who} sacrifices {card} to keep {other}")
    PLAYS_KEEPING = Sentence("{who} plays {card} rather than {other}")
    # These sentences say which tricks and points the better of two lines of play gains.
    MORE_TRICKS = Sentence(
        "Your tricks in {suit} rise from {fewer} in the first line to {more} in the second."
    )
    FEWER_TRICKS = Sentence(
        "The allies' tricks in {suit} fall from {more} in the first line to {fewer} in the second."
    )
    GAIN = Sentence("Between these lines you gain {parts}: you make {first} instead of {second}.")
    CARD_POINTS = Sentence("{card} ({first})")
    OTHER_POINTS = Sentence("{cost} in lesser cards")
    LAST_TRICK_POINTS = Sentence("the last trick ({first})")


PROMISES = frozenset(
    {About.THREAT, About.PROMISE, About.SAFE_AT_ONCE, About.OTHER_CARD, About.OTHER_PLAY}
)

FOR_ALLIES = {
    About.THREAT: Template(
        "After {card} the soloist can {deeds} whatever you do, and reach {target}."
    ),
    About.PROMISE: Template("Whatever he does, you can then {deeds}, and keep him below {target}."),
    About.SAFE_AT_ONCE: Template(
        "{card} is then safe, and whatever he does you can keep him below {target}."
    ),
    About.OTHER_CARD: Template(
        "If {who} plays {card} instead, you can {deeds}, and he falls short whatever follows."
    ),
    About.OTHER_PLAY: Template(
        "If the play goes {line} instead, you can {deeds}, and he falls short whatever follows."
    ),
    About.FAILS: Template("After {card} he makes {first} with best play."),
    About.SUCCEEDS: Template("With best play you then hold him to {first}."),
    About.GAIN: Template(
        "Between these lines you gain {parts}: he makes {first} instead of {second}."
    ),
}
"""The sentences that differ when the learner plays the allies."""

YOUR_CLAUSES = {
    About.CASHES: Template("you cash {cards}"),
    About.HOLDS: Template("you lead {card}, which holds"),
    About.LEADS_TO: Template("you lead {card} to {held_other}"),
    About.LEADS_THROUGH: Template("you lead {card} through {cards} to {held_other}"),
    About.PUTS_IN: Template("you exit with {card} to {held_other}"),
    About.ENDPLAYED: Template("you have no good lead left, and play {card} to {held_other}"),
    About.LEADS_LAST: Template("you lead {card}, and {held_other} takes the last trick"),
    About.TAKES_REST: Template("you take the rest with {cards}"),
    About.THROWS: Template("you throw {cards}"),
    About.THROWS_KEEPING: Template("you throw {card} rather than {other}"),
    About.UNGUARDS: Template("you unguard {other} by throwing {card}"),
    About.SMEARS: Template("you add {cards}"),
    About.GIVES_UP: Template("you sacrifice {card} to keep {other}"),
    About.DUCKS: Template("you duck, keeping {other}"),
    About.PLAYS_KEEPING: Template("you play {card} rather than {other}"),
}
"""The steps of an example that differ when the learner makes the play."""
