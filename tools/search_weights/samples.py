"""What each card costs to search, at the turns where the order of the cards matters.

The order matters where a player has a winning card, since the first one tried ends the search.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from calabresella.engine.threads import Worker
from calabresella.game import Rules
from tools.search_weights.questions import Question, first_lead

# The nodes to spend on endings, by their tricks. A sample of a long ending costs more nodes.
NODES = {7: 300_000, 8: 1_000_000, 9: 3_000_000, 10: 5_000_000, 11: 7_000_000, 12: 9_000_000}
_NODES_TO_START = 3
# Sampling follows one branch of a proof, and sometimes a second of at least this many nodes.
_BRANCH_WORTH_A_VISIT = 60


class Sample(NamedTuple):
    output: int
    shared: list[int]
    own: list[list[int]]
    costs: list[float]
    """For each card, the nodes until the answer if it is tried first."""


class Sampler:
    def __init__(self, seed: str, rules: Sequence[Rules]) -> None:
        self._rng, self._rules = Random(seed), rules
        self._searcher = Worker(64 << 20, lambda: None).searcher

    def samples(self) -> Iterator[Sample]:
        for tricks, nodes in NODES.items():
            enough = self._searcher.nodes + nodes
            while self._searcher.nodes < enough:
                yield from self._walk(self._near_its_value(self._ending(tricks)))

    def _ending(self, tricks: int) -> Question:
        question = first_lead(self._rng, self._rng.choice(self._rules))
        while question.tricks > tricks or question.played:
            question = question._replace(target=1)
            question = question.after(self._rng.choice(list(self._searcher.features(*question)[2])))
        return question

    def _near_its_value(self, question: Question) -> Question:
        least, most = 0, question.left
        while least < most:
            target = (least + most + 1) // 2
            bound = self._searcher.bound(*question._replace(target=target))
            least, most = (bound, most) if bound >= target else (least, bound)
        slack = int(self._rng.expovariate(0.7))
        return question._replace(target=self._rng.choice([least - slack, least + 1 + slack]))

    def _probe(self, question: Question) -> tuple[bool, int]:
        """Return whether the soloist reaches the target, and the nodes used from an empty table."""
        self._searcher.clear()
        before = self._searcher.nodes
        made = self._searcher.bound(*question) >= question.target
        return made, self._searcher.nodes - before + _NODES_TO_START

    def _walk(self, root: Question) -> Iterator[Sample]:
        """Follow the prover's cheapest card, and the loser's cards in proportion to their cost."""
        made, waiting = self._probe(root)[0], [root]
        while waiting:
            question = waiting.pop()
            if not question.is_open:
                continue
            output, shared, own = self._searcher.features(*question)
            if len(own) == 1:
                waiting += map(question.after, own)
            elif made == (question.seat == 0):
                probes = {card: self._probe(question.after(card)) for card in own}
                best, card = min((cost, c) for c, (wins, cost) in probes.items() if wins == made)
                costs = [cost + 1.2 * best * (wins != made) for wins, cost in probes.values()]
                yield Sample(output, shared, list(own.values()), costs)
                waiting.append(question.after(card))
            else:
                waiting += self._branches(question, self._rng.sample(list(own), 2))

    def _branches(self, question: Question, cards: list[int]) -> list[Question]:
        pair = [question.after(card) for card in cards]
        costs = [self._probe(one)[1] for one in pair]
        chosen = self._rng.choices([0, 1], costs)[0]
        also = costs[1 - chosen] >= _BRANCH_WORTH_A_VISIT and self._rng.random() < 0.3
        return pair if also else [pair[chosen]]
