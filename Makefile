PYTHON ?= python3
BIN := .venv/bin
HEART := hulls inequalities cycle warp bumps

.PHONY: video test bench docs setup

video: setup
	$(BIN)/xoranim render $(HEART) -q m
	$(BIN)/xoranim gif $(HEART)

test: setup
	sh tools/system-packages.sh tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

bench: setup
	$(BIN)/python -m benchmarks $(CASES)

docs: setup
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.gallery

setup: .venv/installed

# PyPI's torch for Linux brings gigabytes of CUDA. The CPU build comes from pip's usual sources if they have it,
# and else from PyTorch's own index; failing both, the plain pin in requirements.txt decides.
TORCH_CPU := $(BIN)/pip install -q --no-deps $(shell grep '^torch==' requirements.txt)+cpu

.venv/installed: requirements.txt pyproject.toml
	sh tools/system-packages.sh build
	$(PYTHON) -m venv .venv
	[ "$$(uname)" != Linux ] || $(TORCH_CPU) 2>/dev/null \
		|| $(TORCH_CPU) --index-url https://download.pytorch.org/whl/cpu || echo "No CPU build of torch was found."
	$(BIN)/pip install -q -r requirements.txt
	$(BIN)/pip install -q --no-deps --no-build-isolation -e .
	touch $@
