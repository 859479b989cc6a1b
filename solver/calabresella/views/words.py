"""Results in the words that players use."""

from calabresella.analysis.exchange import Choice
from calabresella.game import Contract, Position, Result, Rules, Side, symbols, whole_points


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def rules_in_words(rules: Rules, contract: Contract | None = None) -> str:
    """The rules in force, which every report names."""
    name = f"{rules.name} rules" if rules.name == rules.base else f"house rules {rules.name}"
    return f"{name}, {contract}" if contract else name


def points_in_words(rules: Rules, points: int) -> str:
    """21 points, or in Terziglio 21 thirds (7 points)."""
    if rules.has_contracts:
        return f"{counted(points, 'third')} ({counted(whole_points(points), 'point')})"
    return counted(points, "point")


def result_in_words(position: Position, result: Result, *, past: bool = False) -> str:
    """What the soloist takes and who pays, as a sentence or two."""
    takes, rules = "took" if past else "takes", position.rules
    soloist, taken = position.soloist.title(), points_in_words(rules, result.points)
    if result.payment is None:
        return f"{soloist} {takes} {taken} of the {position.points_left} left."
    allies = points_in_words(rules, position.total - result.points)
    if not rules.has_contracts:
        allies = str(position.total - result.points)
    sweep = ""
    if result.cappotto:
        sweep = f" Cappotto: the {Side.SOLOIST if result.payment > 0 else Side.ALLIES} "
        sweep += f"{'wins' if result.payment > 0 else 'win'} every trick."
    return (
        f"{soloist} {takes} {taken}, the allies {allies}.{sweep} {payment_in_words(result.payment)}"
    )


def payment_in_words(from_each_ally: int) -> str:
    if from_each_ally > 0:
        return f"Each ally pays him {from_each_ally}."
    return f"He pays each ally {-from_each_ally}." if from_each_ally else "Nobody pays."


def choice_in_words(choice: Choice) -> str:
    """Such as: call ♠3 and give ♣4, put out ♠6 ♥6 and take ♥Q ♦J."""
    call, give = choice.exchange.call, choice.exchange.give
    steps = []
    if call:
        steps.append(f"call {call.symbol}" + (f" and give {give.symbol}" if give else ""))
    moves = {"put out": choice.put_out, "take": choice.take}
    swap = " and ".join(f"{verb} {symbols(cards)}" for verb, cards in moves.items() if cards)
    return ", ".join([*steps, swap or "leave the stock as it is"])


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"
