"""The sentence for each kind of fact. `writer` fills in the values.

Only the sentence of a promise may say that something happens whatever is played.
"""

from calabresella.puzzles.facts import About
from calabresella.text.message import Template

SENTENCES = {
    About.NEED: Template("You need {first} of the {amount} left."),
    About.NEED_LAST_TRICK: Template(
        "You need {first} of the {amount} left, so the last trick is essential."
    ),
    About.CASHING: Template(
        "You need {first} of the {amount} left, and cashing {cards} is good for only {third}."
    ),
    About.ONLY_STOPPER: Template(
        "{card} is your only card that beats {held_other}, so it is too soon to part with it."
    ),
    About.SITS_OVER_ACE: Template(
        "{card} is your only card that beats {held_other}: if you spend it on a small card, the "
        "ace is master."
    ),
    About.SPENDS_TOP_CARD: Template(
        "{card} is wasted on small cards now: you need it later, against {held_other}."
    ),
    About.GUARD: Template("{card} is a guard: without it {held_other} is exposed to {cards}."),
    About.DRAWS_GUARD: Template(
        "Leading {card} draws a guard from {held_other}, and leaves it exposed to {cards}."
    ),
    About.ENTRY: Template(
        "{card} is your entry: you need it later, to get the lead back for {cards}."
    ),
    About.ENTRY_FOR_LAST: Template(
        "{card} is your entry: you need it later, to get the lead back in time for the last trick."
    ),
    About.FOR_LAST_TRICK: Template(
        "{card} is worth more at the end than now: it is your card for the last trick."
    ),
    About.EXIT_CARD: Template(
        "{card} is your exit: you need it later, to hand the lead to {holder}."
    ),
    About.LINK: Template(
        "{card} is your link with your partner: you need it later, to lead to {held_other}."
    ),
    About.FUTURE_WINNER: Template("{card} is not idle: you need it later, for a trick in {suit}."),
    About.OFFERS_TRICK: Template("{card} offers {held_other} a cheap trick."),
    About.OFFERS_ACE: Template("{card} offers {held_other} a trick, and so its way home."),
    About.OPENS_SUIT: Template(
        "Leading {card} opens {suit} for the other side, to the good of {held_other}: it is better "
        "for you if they lead that suit."
    ),
    About.GIVES_POINTS: Template("{card} puts points within reach of {held_other}."),
    About.EXPOSED: Template("If you hold on to {card}, it is exposed to {cards}."),
    About.CROWDED_OUT: Template(
        "If you hold on to {card}, you may get no second chance to score it: it lies under "
        "{cards}, and you may have to throw it on the other side's tricks."
    ),
    About.STRANDED: Template(
        "If you hold on to {card}, you may get no second chance to score it: nobody has to lead "
        "{suit} for you."
    ),
    About.SQUEEZES_PARTNER: Template(
        "Your partner cannot follow to {card}, and it is too soon for him to part with {other}."
    ),
    About.LETS_UNBLOCK: Template(
        "Cashing {card} gives {holder} the chance to get rid of {other}, the very card with which "
        "you want him to take the lead."
    ),
    About.LETS_SMEAR: Template(
        "{card} gives {holder} the chance to smear {other} on his partner's trick."
    ),
    About.WRONG_HAND: Template(
        "{card} risks leaving the lead in the wrong hand: it is {held_other} that is waiting to be "
        "cashed."
    ),
    About.WRONG_LEADER: Template(
        "{card} risks leaving the lead in the wrong hand: the next lead should come towards "
        "{held_other}, not away from it."
    ),
    About.BLOCKS: Template(
        "If you hold on to {card}, it blocks the suit: it is in the way of {held_other}."
    ),
    About.UNWANTED_TRICK: Template(
        "If you hold on to {card}, it may take a trick that you do not want, and leave you to lead "
        "{other_suit} yourself."
    ),
    About.STUCK_ON_LEAD: Template(
        "The danger after {card} is having to lead {other_suit} yourself, to {held_other}."
    ),
    About.GIVES_LEAD: Template(
        "{card} lets the other side have the lead too soon, with {cards} to come."
    ),
    About.CRASHES: Template(
        "Cashing {card} draws {held_other} with it, and spends two good cards on one trick."
    ),
    About.TOO_GOOD: Template(
        "{card} is too good for this trick: keep it, to try for another trick in {suit}."
    ),
    About.WHY_NOT: Template("Why not {card}?"),
    About.CAN_WAIT: Template(
        "{card} can wait, as {other} cannot: in the example your side scores it all the same."
    ),
    About.BANK: Template("Play {card} now, while it can take the trick and bank its own points."),
    About.SMEAR: Template("Smear {card} on your partner's trick while you have the chance."),
    About.SMEAR_AHEAD: Template(
        "Smear {card} now: your partner plays after you, and has {other} for this trick."
    ),
    About.DRIVE_OUT: Template("Play {card} first, to drive out {held_other} and set up {cards}."),
    About.SET_UP: Template("Play {card} first, to set up {cards}."),
    About.KNOCK_OUT: Template(
        "Play {card}, to draw {held_other} now, before it can do its work later in the play."
    ),
    About.STRIP: Template(
        "Cash {card} first, to take away {held_other}, his safe exit, before you give him the lead."
    ),
    About.REACH_PARTNER: Template("Lead {card} to {held_other}, to put your partner on lead."),
    About.LEAD_THROUGH: Template(
        "Lead {card} through {held_other}, for a finesse: your partner plays last with {cards}."
    ),
    About.FINESSE: Template(
        "Finesse {card}: {holder}, who holds {cards}, has already played to this trick."
    ),
    About.DUCK: Template("Duck with {card}, and give up this trick."),
    About.LEAVE_TO_PARTNER: Template("Play {card}, and leave the trick to {held_other}."),
    About.OVERTAKE: Template("Overtake your partner with {card}, to have the lead yourself."),
    About.UNBLOCK: Template("Unblock: play {card} now, to clear the way for {held_other}."),
    About.GET_RID: Template("Get rid of {card} now, and keep the lower card."),
    About.CASH_NOW: Template("Cash {card} first, while you have the lead."),
    About.SPARE: Template("Throw {card}, which you can spare."),
    About.SACRIFICE: Template("Let {card} go, points and all: that is the smaller loss."),
    About.FORCE: Template("Play high with {card}, to try to draw {other}."),
    About.PROMOTE: Template("Play high with {card}, to try to draw {other} and promote {cards}."),
    About.TAKE: Template("Take the trick with {card}."),
    About.TAKE_CHEAPLY: Template("{card} is enough for this trick."),
    About.TAKE_HIGH: Template("Take the trick with {card}, and keep the lower card."),
    About.PLAY: Template("Play {card}."),
    About.CASH: Template("Cash {card} first."),
    About.DRAW: Template("Lead {card}: {held_other} is bare, and has to follow."),
    About.DROP: Template("Cash {card} first: {held_other} is bare, and has to follow."),
    About.EXIT: Template("Exit with {card}."),
    About.LOSE_NOW: Template("Give up a trick with {card}, and leave the other suits alone."),
    About.LOSE_WITH_STOPPER: Template(
        "Lose a trick with {card} now, while you still have {other} to take the lead back when "
        "{other_suit} are led."
    ),
    About.PARTNER_CASHES: Template(
        "Lead {card} to {held_other}: your partner needs the lead, to cash {cards}."
    ),
    About.PARTNER_LEADS: Template(
        "Lead {card} to {held_other}: you want your partner to lead back towards your {cards}."
    ),
    About.SPARE_HIGH: Template("Throw {card}: high as it is, you can do without it."),
    About.SPARE_BEHIND: Template("Throw {card}: you still have {other} to look after {suit}."),
    About.SPARE_DEAD: Template(
        "Throw {card}: high as it is, nobody else has a {suit:one} to lead to it."
    ),
    About.KEEP_ACE: Template(
        "Throw {card} and keep {other}: the ace is as good for tricks here, and worth more."
    ),
    About.TAKE_TO_CASH: Template("Take the trick with {card}, to get in first with {cards}."),
    About.THROW_IN_AWAY: Template(
        "The idea is a throw-in: you want {holder} on lead with no safe card left, to play "
        "{other_suit} away from {other}."
    ),
    About.THROW_IN_TO: Template(
        "The idea is a throw-in: you want {who} on lead, to play {other_suit} to {held_other}."
    ),
    About.SQUEEZE: Template(
        "The idea is a squeeze: in the next example, {card} makes {holder} give up {parts}."
    ),
    About.WAY_BACK: Template("Keep {card} as an entry, to get back in for the {other_suit}."),
    About.ROOM_TO_SMEAR: Template(
        "What counts is that your partner's tricks give you the chance to smear {cards}."
    ),
    About.BURY: Template(
        "Bury {card}: it is out of reach in the discard, whose points go with the last trick."
    ),
    About.KEEP_LENGTH: Template(
        "{card} looks idle, but {suit} are your long suit. Once the others have run out, even "
        "its smallest card may be good for a trick, and for what they throw on it."
    ),
    About.LET_GO: Template("Discard {card} instead: it has less to do in the play."),
    About.TEMPTING_CALL: Template(
        "It leaves {other} with {holder}, and after calling {card} no give and no discard "
        "reaches {first}."
    ),
    About.RIGHT_CALL: Template("Call {card}, in the hope of tricks from {cards} as well."),
    About.STOPPING_CALL: Template("Call {card}, as a stopper against {holder}'s {suit}."),
    About.ENTRY_CALL: Template("Call {card}, for a trick in {suit} and an entry to your hand."),
    About.SAFE_IN_HAND: Template(
        "{card} has less need of burying: in the example it takes a trick."
    ),
    About.MORE_TRICKS: Template(
        "Your tricks in {suit} rise from {fewer} in the first line to {more} in the second."
    ),
    About.FEWER_TRICKS: Template(
        "The allies' tricks in {suit} fall from {more} in the first line to {fewer} in the second."
    ),
    About.DISCARD_MAKES: Template("Discarding {cards} makes only {first} with best play."),
    About.CALL_MAKES: Template("Calling {card} makes only {first} with best play."),
    About.NO_CALL_MAKES: Template("Not calling makes only {first} with best play."),
    About.ANSWER_MAKES: Template("The right choice makes {first} with best play."),
    About.BEST_PLAY: Template(
        "With best play on both sides it would be {first} instead of {second}."
    ),
    About.EXAMPLE: Template("For example, {parts}."),
    About.EXAMPLE_OF_CARE: Template("The rest still needs care. For example, {parts}."),
    About.EXAMPLE_IF: Template(
        "If in that line {who} throws {card} instead of {other}, then for example {parts}."
    ),
}

FOR_SOLOIST = {
    About.THREAT: Template(
        "After {card} the allies can {deeds} whatever you do, and you fall short."
    ),
    About.PROMISE: Template("Whatever they do, you can then {deeds}, and reach {target}."),
    About.SAFE_AT_ONCE: Template(
        "{card} is then safe, and whatever they do you can reach {target}."
    ),
    About.OTHER_CARD: Template(
        "If {who} plays {card} instead, you can {deeds}, and reach {target} whatever follows."
    ),
    About.OTHER_PLAY: Template(
        "If the play goes {line} instead, you can {deeds}, and reach {target} whatever follows."
    ),
    About.FAILS: Template("After {card} best play makes only {first}."),
    About.SUCCEEDS: Template("With best play you then make {first}."),
    About.GAIN: Template(
        "Between these lines you gain {parts}: you make {first} instead of {second}."
    ),
}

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

CLAUSES = {
    About.CASHES: Template("{who} cashes {cards}"),
    About.HOLDS: Template("{who} leads {card}, which holds"),
    About.TAKES_TRICK: Template("{held} takes this trick"),
    About.LEADS_TO: Template("{who} leads {card} to {held_other}"),
    About.LEADS_THROUGH: Template("{who} leads {card} through {cards} to {held_other}"),
    About.DRIVES_OUT: Template("{held} drives out {held_other}"),
    About.PUTS_IN: Template("{who} exits with {card} to {held_other}"),
    About.ENDPLAYED: Template("{who} has no good lead left, and plays {card} to {held_other}"),
    About.TAKES_LAST: Template("{held} takes the last trick"),
    About.TAKES_REST: Template("{who} takes the rest with {cards}"),
    About.LEADS_LAST: Template("{who} leads {card}, and {held_other} takes the last trick"),
    About.FALLS: Template("{held} falls"),
    About.THROWS: Template("{who} throws {cards}"),
    About.THROWS_KEEPING: Template("{who} throws {card} rather than {other}"),
    About.UNGUARDS: Template("{who} unguards {other} by throwing {card}"),
    About.SMEARS: Template("{who} adds {cards}"),
    About.GIVES_UP: Template("{who} sacrifices {card} to keep {other}"),
    About.DUCKS: Template("{who} ducks, keeping {other}"),
    About.PLAYS_KEEPING: Template("{who} plays {card} rather than {other}"),
    About.A_GUARD: Template("a guard of {card}"),
    About.A_WINNER: Template("his master {card}"),
    About.A_SMALL_CARD: Template("one of his {suit}"),
    About.A_LAST_CARD: Template("his last {suit:one}"),
    About.OTHER_POINTS: Template("{cost} in lesser cards"),
    About.CARD_POINTS: Template("{card} ({first})"),
    About.LAST_TRICK_POINTS: Template("the last trick ({first})"),
}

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
