from calabresella.engine._search import LEAST_TABLE as LEAST_TABLE
from calabresella.engine._search import MOST_TABLE as MOST_TABLE
from calabresella.engine._search import TURN_FEATURES as TURN_FEATURES
from calabresella.engine._search import WEIGHT_COLUMNS as WEIGHT_COLUMNS
from calabresella.engine._search import WEIGHT_ROWS as WEIGHT_ROWS
from calabresella.engine._search import Searcher as Searcher
from calabresella.engine._search import prefers_avx2 as prefers_avx2
