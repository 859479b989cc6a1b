"""Random games for property tests."""

from dataclasses import replace

from hypothesis import strategies as st

from calabresella.game import (
    BRITANNICA,
    FOSTER,
    PACK,
    TERZIGLIO,
    Contract,
    Deal,
    Hand,
    Points,
    Record,
    Seat,
)
from calabresella.game.house_rules import rules_from_dict

named_rules = st.sampled_from([BRITANNICA, FOSTER, TERZIGLIO])


@st.composite
def house_rules(draw):
    base = draw(named_rules)
    stakes = st.tuples(*[st.integers(1, 50)] * 3) if base.has_contracts else st.just(base.stakes)
    return replace(
        base,
        name="club.toml",
        points=Points(tuple(draw(st.lists(st.integers(0, 9), min_size=40, max_size=40)))),
        last_trick=draw(st.integers(0, 9)),
        discard_counts=draw(st.booleans()),
        soloist_leads=draw(st.booleans()),
        stakes=draw(stakes),
    )


@st.composite
def club_rules(draw):
    """A named rule set with any of the settings on which clubs differ."""
    settings = {"base": draw(st.sampled_from(["terziglio"] * 3 + ["britannica", "foster"]))}
    settings |= {"give_shown": draw(st.booleans()), "discard_to_soloist": draw(st.booleans())}
    if settings["base"] == "terziglio":
        leaders = st.sampled_from(["first", "soloist"])
        settings |= {
            "opening_lead": {contract.value: draw(leaders) for contract in Contract},
            "cappotto_is": draw(st.sampled_from(["tricks", "points"])),
            "calls": draw(st.sampled_from(["highest", "any"])),
            "stock_shown": draw(st.booleans()),
        }
    return rules_from_dict(settings, "club.toml")


any_rules = named_rules | house_rules()


@st.composite
def records(draw, tricks=range(1, 13), rules=any_rules, finished=False):
    """A legal game, whole or begun: an ending, or a full deal with or without its exchange."""
    rng, size, rules = (
        draw(st.randoms(use_true_random=True)),
        draw(st.sampled_from(tricks)),
        draw(rules),
    )
    cards = rng.sample(PACK, len(PACK))
    record = Record(
        deal=Deal(tuple(Hand(cards[seat * size : (seat + 1) * size]) for seat in range(3))),
        rules=rules,
        contract=rng.choice([None, *Contract]) if rules.has_contracts else None,
        soloist=rng.choice(list(Seat)),
    )
    if size < 12:
        taken = rules.points.of(cards[3 * size + 4 :][: rng.randrange(36 - 3 * size + 1)])
        record = replace(
            record,
            leader=rng.choice([None, *Seat]),
            taken=rng.choice([None, taken, taken]),
            discard_points=rules.points.of(cards[3 * size : 3 * size + 4]),
        )
    elif record.contract is not Contract.SOLISSIMO and rng.random() < 0.7:
        record = with_random_exchange(record, rng)
    return with_random_play(record, rng, 3 * size if finished else rng.randint(0, 3 * size))


def with_random_exchange(record, rng):
    allowed = record.exchange_rules
    call = rng.choice([None, *allowed.calls])
    give = rng.choice(allowed.gives) if call else None
    discard = record.deal.stock
    while discard == record.deal.stock:
        discard = Hand(rng.sample(allowed.pool(call, give), 4))
    return replace(record, call=call or rng.choice([None, "none"]), give=give, discard=discard)


def with_random_play(record, rng, count):
    position, play = record.start(), []
    for _ in range(count):
        play.append(rng.choice(position.legal_cards))
        position = position.play(play[-1])
    return replace(record, play=tuple(play))
