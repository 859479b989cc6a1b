"""Advice in words and tables, for the terminal and the page, with the asking player's figures."""

from collections.abc import Mapping

from calabresella.bot.advice import Advice, CardAdvice
from calabresella.bot.advice_plans import Plan, Question, own_plan
from calabresella.bot.estimates import Estimate, Evaluation
from calabresella.bot.inferences import Chances
from calabresella.bot.trial import LEAST_SAMPLES
from calabresella.game import NO_CALL, Bid, Card, Hand, Move, Seat, Terms
from calabresella.text import Message, Remedy, joined, msg, msg_in, number, plural
from calabresella.views.blocks import Block, Caution, Grid, Heading, Note, Right, Verdict

_WINS, _GAIN, _BEHIND = Right(msg("You win")), Right(msg("You gain")), Right(msg("Behind"))


def advice_blocks(advice: Advice) -> list[Block]:
    """Return the advice on the bid and the exchange: what to do, and then the figures."""
    first, *steps = decision(advice)
    blocks: list[Block] = [Verdict(first), *steps, _outlook(advice), ""]
    if advice.passing:
        blocks += [_bids(advice), ""]
    if any(game.question.may_be_outbid for game in advice.games):
        outbid = msg(
            "A chiamo may be outbid. Its gain allows for that, and its other figures do not."
        )
        blocks += [Note(outbid), ""]
    if len(advice.choices) > 1:
        blocks += [_choices(advice), ""]
    # Until somebody bids, the high cards are about as likely to be with one ally as the other.
    if set(advice.question.bids) - {Bid.PASS}:
        blocks += _high_cards(advice.high_cards, msg("Stock"))
    return blocks + _method(advice)


def card_blocks(advice: CardAdvice) -> list[Block]:
    """Return the advice on a card: the best, the figures of all, and what he can infer."""
    card, follows = advice.best.card, advice.observation.trick
    play = msg("Play {card}.", card=card) if follows else msg("Lead {card}.", card=card)
    blocks: list[Block] = [Verdict(best_in_words(advice.evaluation, play)), "", _cards(advice), ""]
    if facts := advice.inferences:
        blocks += [Heading(msg("What you know")), *facts, ""]
    blocks += _high_cards(advice.high_cards, msg_in("heading", "Discard"))
    return blocks + _method(advice)


def decision(advice: Advice) -> list[Message]:
    """Return what to bid and then how to exchange, a step to a sentence."""
    question = advice.question
    steps = _instructions(question, advice.best.plan)
    if question.is_playing:
        return [joined(steps)]
    if advice.bid.contract:
        said = [msg("Bid {contract}.", contract=advice.bid)]
    else:
        said = [msg("{bid:cap}.", bid=advice.bid)]
    if not advice.is_bid_clear:
        said.append(msg("These samples cannot tell this bid from the next best."))
    if advice.bid is Bid.PASS:
        steps.insert(0, msg("If you say {bid} all the same:", bid=question.bid))
    return [joined(said), *steps]


def best_in_words(found: Evaluation[Move], best: Message) -> Message:
    """Return the sentence on the `best` move, then whether it is safe and which are as good."""
    if len(found.observation.legal_cards) == 1:
        return msg("You must play {card}.", card=found.best.move)
    said = [best]
    if found.best.is_safe:
        said.append(msg("It is proved safe: you can then win however the unseen cards lie."))
    others = [each for each in found.estimates[1:] if each.is_safe >= found.best.is_safe]
    if close := [move_name(each.move) for each in others if not each.is_worse]:
        between = "; " if isinstance(found.best.move, Hand) else " "
        said.append(msg("About as good: {cards}.", cards=joined(close, between)))
    return joined(said)


def move_name(move: Move) -> Message:
    return msg_in("call", "none") if move == NO_CALL else joined([move])


def assumptions(advice: Advice) -> list[Message]:
    """Return what the figures take for granted, as clauses."""
    plays = msg("all three play as well as the bot")
    return [plays, msg("the others bid as the bot does")] if advice.passing else [plays]


def figure(mean: float, stderr: float | None, places: int, sign: str = "") -> Message:
    """Return a mean with its standard error, unless the mean is exact and so has none."""
    figures = [number(mean, f"{sign}z.{places}f")]
    return joined([*figures, number(stderr, f".{places}f")] if stderr else figures, " ± ")


def _gap(behind: float, stderr: float, places: int) -> Message:
    """Return how far a choice is behind the best, in a word if no sample tells them apart."""
    if round(behind, places) or round(stderr, places):
        return figure(behind, stderr, places)
    return msg_in("behind", "level")


def share(rate: float, is_proved: bool = False) -> str:
    """Return a chance as a percentage, which is 0% or 100% only if that is proved."""
    shown = f"{rate:.0%}"
    return shown if is_proved else {"0%": "<1%", "100%": ">99%"}.get(shown, shown)


def places_of(terms: Terms) -> int:
    """Return the decimal places that a mean payment deserves."""
    return 2 if terms.pays_stake else 1


def _instructions(question: Question, plan: Plan) -> list[Message]:
    terms, steps = question.terms, []
    if question.is_take:
        return [msg("Take {cards}.", cards=plan.take)]
    if question.is_playing:
        steps += [msg("Give {card}.", card=plan.give)] if plan.give else []
    elif plan.call and plan.give:
        steps.append(msg("Call {call} and give {give}.", call=plan.call, give=plan.give))
    elif terms.may_call:
        steps.append(msg("Call {call}.", call=plan.call) if plan.call else msg("Do not call."))
    if plan.discard:
        steps.append(msg("Discard {cards}.", cards=plan.discard))
    elif plan.put_out:
        steps.append(msg("Put out {cards}.", cards=plan.put_out))
    elif terms.exchanges:
        later = msg("When you see the stock, ask what to discard.")
        steps.append(later.mended_by(Remedy.add("stock")))
    if cards := plan.put_out_instead:
        other = msg(
            "If {call} is in the stock, put out {cards} instead.", call=plan.call, cards=cards
        )
        steps.append(other)
    return steps


def _outlook(advice: Advice) -> Message:
    best, places = advice.best, places_of(advice.question.terms)
    values = {"mean": figure(abs(best.payment), None, places), "wins": share(best.win_rate)}
    if best.payment > 0:
        return msg("You win {wins} of deals, and on average each ally pays you {mean}.", **values)
    return msg("You win {wins} of deals, and on average you pay each ally {mean}.", **values)


def _bids(advice: Advice) -> Grid:
    places = places_of(advice.question.terms)
    bids = [(game.gain, game.question.bid, share(game.best.win_rate)) for game in advice.games]
    bids = [(advice.passing, Bid.PASS, ""), *bids] if advice.passing else bids
    rows = [
        [joined([bid]), wins, figure(gain.value, gain.stderr, places, "+")]
        for gain, bid, wins in sorted(bids, key=lambda row: -row[0].value)
    ]
    return Grid([msg_in("heading", "Bid"), _WINS, _GAIN], rows, bold=[0])


def _choices(advice: Advice) -> Grid:
    """Return a row for each plan. A column that no plan needs is left out."""
    rows = [_choice(advice, choice) for choice in advice.choices]
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    cells = [[row[heading] for heading in headings] for row in rows]
    return Grid(headings, cells, bold=[0], optional=[headings.index(_BEHIND)])


def _choice(advice: Advice, choice: Estimate[Plan]) -> dict[str | Right, str]:
    question, plan = advice.question, choice.plan
    places, is_take = places_of(question.terms), question.is_take
    behind = _gap(choice.behind, choice.behind_stderr, places)
    return {
        "": msg("yours") if plan == own_plan(question) else "",
        msg_in("heading", "Call"): "" if question.is_playing else move_name(plan.call or NO_CALL),
        msg_in("heading", "Give"): joined([plan.give]) if plan.give and not is_take else "",
        msg_in("heading", "Put out"): "" if question.stock else joined(plan.put_out),
        msg_in("heading", "Take"): joined(plan.take or ()) if is_take else "",
        msg_in("heading", "Discard"): "" if is_take else joined(plan.discard or ()),
        _WINS: share(choice.win_rate),
        Right(msg("Payment")): figure(choice.payment, choice.stderr, places, "+"),
        _BEHIND: "" if choice is advice.best else behind,
    }


def _cards(advice: CardAdvice) -> Grid:
    seen, places = advice.observation, places_of(advice.observation.terms)
    points = msg("Your thirds") if seen.rules.counts_thirds else msg("Your points")
    rows = [
        [
            joined([each.card]),
            share(each.own_win_rate, each.is_safe),
            figure(each.gain, each.gain_stderr, places, "+"),
            figure(each.own_points, None, 1),
            "" if each is advice.best else _behind(advice, each, places),
        ]
        for each in advice.choices
    ]
    headings: list[str | Right] = [msg_in("heading", "Card"), _WINS, _GAIN, Right(points), _BEHIND]
    return Grid(headings, rows, bold=[0], optional=[headings.index(_BEHIND)])


def _behind(advice: CardAdvice, card: Estimate[Move], places: int) -> Message:
    """Return how much less he gains, or where that is nothing, how many points fewer he takes."""
    gain, stderr = card.gain_behind
    points = round(card.points_behind, 1)
    if not round(gain, places) and points > 0:
        return advice.observation.rules.amount(points)
    return _gap(gain, stderr, places)


def _high_cards(cards: Mapping[Card, Chances], in_no_hand: Message) -> list[Block]:
    if not cards:
        return []
    places = [at for at in (*Seat, None) if any(at in chances for chances in cards.values())]
    names = [Right(msg("{seat:cap}", seat=at) if at else in_no_hand) for at in places]
    rows = [
        [joined([card]), *(share(chances[at]) if at in chances else "" for at in places)]
        for card, chances in cards.items()
    ]
    heading = Heading(msg("Where the high cards probably lie"))
    return [heading, Grid([msg_in("heading", "Card"), *names], rows), ""]


def _method(advice: Advice | CardAdvice) -> list[Block]:
    if advice.is_exact:
        method = plural(
            "The figures are estimates: the bot played out the {count} layout that is possible.",
            "The figures are estimates: the bot played out all {count} layouts that are possible.",
            advice.samples,
        )
        return [Note(method)]
    method = msg(
        "The figures are estimates (± one standard error): the bot played out {samples:,} "
        "layouts of the unseen cards.",
        samples=advice.samples,
    )
    remedies = Remedy.change("seconds"), Remedy.change("samples")
    too_few = Caution(msg("That is too few to rely on.").mended_by(*remedies))
    return [Note(method), too_few] if advice.samples < LEAST_SAMPLES else [Note(method)]
