"""Advice in the words that players use."""

from calabresella.analysis.dealing import Place
from calabresella.bot.advice import Advice, Plan
from calabresella.bot.advice.estimates import ENOUGH_SAMPLES
from calabresella.bot.advice.question import Question
from calabresella.bot.cards import CardAdvice
from calabresella.game import Bid, Seat, Terms
from calabresella.text import Message, Remedy, joined, msg, msg_in, number, plural, series


def figure(mean: float, stderr: float | None, places: int, sign: str = "") -> Message:
    """A mean with its standard error, which an exact one lacks."""
    figures = [number(mean, f"{sign}z.{places}f")]
    return joined(figures if stderr is None else [*figures, number(stderr, f".{places}f")], " ± ")


def gap(behind: float, stderr: float | None, places: int) -> Message:
    """How far a choice is behind the best, in a word if no sample tells them apart."""
    if round(behind, places) or round(stderr or 0, places):
        return figure(behind, stderr, places)
    return msg_in("behind", "level")


def places_of(terms: Terms) -> int:
    """The decimal places that a mean payment deserves."""
    return 2 if terms.pays_stake else 1


def assumptions(question: Question) -> list[Message]:
    terms = question.game.terms
    if question.stock or not terms.exchanges:
        seen = msg("the play afterwards is with open cards")
    elif terms.is_blind:
        seen = msg("the play afterwards, and what you take, are with open cards")
    else:
        seen = msg("the play afterwards, and what you discard, are with open cards")
    assumed = [
        seen,
        msg("passing is counted as zero"),
        msg("earlier passes say nothing about the other hands"),
    ]
    if terms.may_call and not terms.is_blind and not question.stock:
        assumed.append(msg("you give the same card whatever the stock holds"))
    return assumed


def real_assumptions(advice: Advice) -> list[Message]:
    """Those of the figures for a real table."""
    assumed = [msg("all three play as well as the bot")]
    if advice.passing is not None:
        assumed += [
            msg("if you pass the others bid as the bot does"),
            msg("earlier passes say nothing about the other hands"),
        ]
        if advice.question.game.terms.pays_stake:
            assumed.append(msg("nobody outbids you"))
    return assumed


def verdict(advice: Advice) -> Message:
    """For a real table."""
    game = advice.games[0]
    best, places = game.best, places_of(game.question.game.terms)
    mean = figure(abs(best.real_payment), best.real_stderr or None, places)
    values = {"mean": mean, "wins": f"{best.real_win_rate:.0%}"}
    if advice.bid is Bid.PASS and best.real_payment > 0:
        outlook = msg(
            "At a real table each ally would pay you {mean}, but passing pays more.", **values
        )
    elif advice.bid is Bid.PASS:
        outlook = msg(
            "At a real table you would pay each ally {mean}, and win {wins} of deals.", **values
        )
    elif best.real_payment > 0:
        outlook = msg(
            "At a real table each ally pays you {mean}, and you win {wins} of deals.", **values
        )
    else:
        outlook = msg(
            "At a real table you pay each ally {mean}, and win {wins} of deals.", **values
        )
    if advice.passing is None:
        return outlook
    if advice.bid.contract:
        sentences = [msg("Bid {contract}.", contract=advice.bid), outlook]
    else:
        sentences = [msg("{bid:cap}.", bid=advice.bid), outlook]
    if advice.bid is not Bid.PASS and best.real_payment <= 0:
        sentences.append(msg("Passing costs more."))
    if not advice.is_bid_clear:
        sentences.append(msg("These samples cannot tell this bid from the next best."))
    return joined(sentences)


def instructions(question: Question, plan: Plan) -> list[Message]:
    """What he does, a step to a sentence."""
    terms = question.game.terms
    if not terms.exchanges:
        return []
    if plan.take is not None and terms.is_blind:
        return [msg("Take {cards}.", cards=plan.take)]
    return _trade(question, plan) + _parting(question, plan)


def comparisons(advice: Advice) -> list[Message]:
    close = [place for place, choice in enumerate(advice.choices, 1) if not choice.is_worse]
    if len(close) < 2:
        return []
    return [msg("Choices {numbers} cannot be told apart.", numbers=series(close))]


def method(advice: Advice) -> Message:
    if advice.is_exact:
        return plural(
            "The figures are exact means over all {count} possible deal.",
            "The figures are exact means over all {count} possible deals.",
            advice.samples,
        )
    if advice.compared > len(advice.choices):
        said = msg(
            "The figures are estimates (± one standard error) from {samples} deals, "
            "which had no part in narrowing a shortlist of {plans}.",
            samples=advice.samples,
            plans=advice.compared,
        )
    else:
        said = msg(
            "The figures are estimates (± one standard error) from {samples} deals.",
            samples=advice.samples,
        )
    return joined([said, too_few()]) if advice.samples < ENOUGH_SAMPLES else said


def too_few() -> Message:
    remedies = Remedy.change("seconds"), Remedy.change("samples")
    return msg("That is too few to rely on.").mended_by(*remedies)


def card_verdict(advice: CardAdvice) -> Message:
    card = advice.best.card
    if len(advice.cards) == 1:
        return msg("You must play {card}.", card=card)
    if advice.observation.trick:
        said = msg("Play {card}.", card=card)
    else:
        said = msg("Lead {card}.", card=card)
    if close := [each.card for each in advice.cards[1:] if not each.is_worse]:
        return joined([said, msg("It cannot be told apart from {cards}.", cards=series(close))])
    return said


def card_method(advice: CardAdvice) -> Message:
    meaning = msg("They are the soloist's, and take the later play to be with open cards.")
    if advice.is_exact:
        exact = plural(
            "The figures are from the {count} layout that fits what you have seen.",
            "The figures are means over all {count} layouts that fit what you have seen.",
            advice.layouts,
        )
        return joined([exact, meaning])
    sampled = msg(
        "The figures are estimates (± one standard error) from {samples} of the "
        "{layouts:,} layouts that fit what you have seen.",
        samples=advice.samples,
        layouts=advice.layouts,
    )
    return joined([sampled, meaning, *[too_few()] * (advice.samples < ENOUGH_SAMPLES)])


def _trade(question: Question, plan: Plan) -> list[Message]:
    if question.is_playing:
        return [msg("Give {card}.", card=plan.give)] if plan.give else []
    if plan.call and plan.give:
        return [msg("Call {call} and give {give}.", call=plan.call, give=plan.give)]
    if plan.call:
        return [msg("Call {call}.", call=plan.call)]
    return [msg("Do not call.")] if question.game.terms.may_call else []


def _parting(question: Question, plan: Plan) -> list[Message]:
    if plan.take is not None:
        return [msg("Discard {cards}.", cards=question.discard_in(plan))]
    if not question.game.terms.is_blind:
        return [msg("When you see the stock, ask what to discard.").mended_by(Remedy.add("stock"))]
    steps = [msg("Put out {cards}.", cards=plan.put_out)]
    for place, cards in plan.exceptions:
        values = {"call": plan.call, "cards": cards}
        if place is Place.STOCK:
            steps.append(msg("If {call} is in the stock, put out {cards} instead.", **values))
        else:
            seat = Seat(place)
            steps.append(msg("If {seat} had {call}, put out {cards} instead.", seat=seat, **values))
    return steps
