from calabresella.engine._search import WEIGHT_COUNT as WEIGHT_COUNT
from calabresella.engine._search import Searcher as Searcher
from calabresella.engine._search import prefers_bmi2 as prefers_bmi2
