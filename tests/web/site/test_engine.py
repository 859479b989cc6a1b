import subprocess
import sys

import pytest

from tools.site import engine, node, toolchain

pytestmark = pytest.mark.slow

PROGRAM = """
from random import Random
from calabresella import BRITANNICA, FOSTER, Deal, Seat, Solver

rng, solver = Random(17), Solver(1, 32)
for rules in [BRITANNICA, FOSTER] * 50:
    position = Deal.random(rng).start(rng.choice(list(Seat)), rules=rules)
    print(solver.value(position), solver.nodes)
"""
PUZZLES = """
from calabresella import TERZIGLIO, Side, Solver
from calabresella.engine.puzzles import RandomGame
from calabresella.puzzles.making.own import make_puzzle
from calabresella.puzzles.stored import to_json

solver = Solver(1, 32)
for seed in range(60):
    game = RandomGame(TERZIGLIO, None, seed)
    for line in game.puzzles(range(3, 8), list(Side), solver)[:1]:
        print(ascii(to_json(make_puzzle(game.start.play(line), solver=solver))))
"""


def test_webassembly_finds_proves_and_explains_the_same_puzzles(built):
    native = subprocess.check_output([sys.executable, "-c", PUZZLES], text=True).splitlines()
    assert len(set(native)) >= 10
    assert node.output_of(PUZZLES, built).splitlines() == native


def test_webassembly_finds_the_same_values_with_the_same_nodes(built):
    native = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True).splitlines()
    assert len(set(native)) == 100
    assert node.output_of(PROGRAM, built).splitlines() == native


def test_the_build_fails_if_pyodide_is_built_with_another_emscripten(tmp_path, monkeypatch):
    (tmp_path / "pyodide-lock.json").write_text('{"info": {"platform": "emscripten_6_0_1"}}')
    monkeypatch.setattr(toolchain, "pyodide", lambda: tmp_path)
    with pytest.raises(SystemExit, match=r"6\.0\.1"):
        engine.check_fit()


def test_the_build_fails_if_the_engine_needs_a_function_that_pyodide_lacks(
    built, tmp_path, monkeypatch
):
    renamed = engine.compiled()[0].read_bytes().replace(b"PyLong_FromLong", b"PyLong_FromNone")
    (tmp_path / "engine.so").write_bytes(renamed)
    monkeypatch.setattr(engine, "compiled", lambda: [tmp_path / "engine.so"])
    with pytest.raises(SystemExit, match="PyLong_FromNone"):
        engine.check_fit()
