# Each target builds what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
BIOME := build/biome/bin/biome
ENGINE := pyproject.toml setup.py $(wildcard src_cy/*.* src_cy/*/* solver/calabresella/text/locale/*/*/*.po)
DEAL := "AQ6.275.QJ.2A75 2J74.AKQ.32.3K6 35.J64.AK765.QJ"

.PHONY: demo messages site test test-all test-site lint sanitize installs bench bench-peers soak clean

demo: .venv/with-product
	@printf '\n=== 1. Solving a deal, after the exchange that was really made ===\n'
	@$(BIN)/calabresella solve $(DEAL) --soloist second --call S3 --give S4 --discard "C6 S7 C4 D4"
	@printf '\n=== 2. Judging the exchange: the five best choices in the same deal ===\n'
	@$(BIN)/calabresella exchange $(DEAL) --soloist second --top 5
	@printf '\n=== 3. A teaching puzzle, proved and explained ===\n'
	@$(BIN)/calabresella puzzle make ".J.2Q. ...327 ..KJ.J" --taken 14 --discard-points 5

messages: .venv/with-test
	$(BIN)/python -m tools.translations

site: .venv/with-site
	$(BIN)/python -m tools.site

test: .venv/with-test
	$(BIN)/pytest -n auto -m "not slow"

test-all: .venv/with-test
	$(BIN)/pytest -n auto

test-site: site .venv/with-test
	$(BIN)/pytest -n auto tests/web/site --ignore tests/web/site/test_other_browsers.py

lint: .venv/with-test .venv/with-lint $(BIOME)
	$(BIOME) lint --error-on-warnings
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest $(addprefix calabresella.engine.,_search _player _puzzles)
	$(BIN)/cython-lint src_cy/*.pyx src_cy/*.pxd src_cy/*.pxi src_cy/*/*.p*
	$(BIN)/lint-imports

sanitize: .venv/with-test
	.ci/sanitize

installs: .venv/with-lint
	.ci/installs

# It times every feature. With AGAINST=commit, it builds that commit and runs the two side by side.
bench: .venv/with-bench
	$(BIN)/python -m $(if $(AGAINST),benchmarks.versus $(AGAINST),benchmarks.features)

bench-peers: .venv/with-bench
	$(BIN)/python -m benchmarks.speed

soak: .venv/with-bench
	$(BIN)/python -m benchmarks.soak

clean:
	rm -rf .venv build dist solver/*.egg-info solver/calabresella/engine/*.so

$(BIOME):
	micromamba create -qy -p $(CURDIR)/build/biome -c conda-forge biome=2.4

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/with-product: $(ENGINE) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/with-%: $(ENGINE) | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@ .venv/with-product
