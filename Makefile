PYTHON ?= python3
MAKEFLAGS += --no-print-directory

# P reaches the shell as a variable, so that no character in it means anything to make or sh.
override P := $(value P)
export P
PROBLEM = $${P:+-- "$$P"}
JUDGE = @$(PYTHON) -m judge
CAN_MAKE_VENV = $(PYTHON) -c 'import judge' && { $(PYTHON) -c 'import ensurepip, venv' 2>/dev/null \
	|| { echo 'this needs the venv module: on Debian or Ubuntu, install python3-venv' >&2; false; }; }

# A problem is linted once it has a test file of its own; your other problems are your affair.
LINTED = $(patsubst tests/problems/test_%.py,problems/%,$(wildcard tests/problems/test_*.py))

.PHONY: help judge try add new paste listen stress test lint bench

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-7s %s\n", $$1, $$2}' Makefile
	@echo 'P= names the problem and ARGS= passes options: make judge P=big2 ARGS=-v'

judge: ## judge every problem's cases, or those of P=
	$(JUDGE) run $(ARGS) $(PROBLEM)

try: ## run the solution of P= on an input that you paste or pipe
	$(JUDGE) run --input - $(ARGS) $(PROBLEM)

add: ## add a case to P=
	$(JUDGE) add $(ARGS) $(PROBLEM)

new: ## start the problem folder P=
	$(JUDGE) new $(ARGS) $(PROBLEM)

paste: ## check the solution of P=, then copy it to the clipboard
	$(JUDGE) paste $(ARGS) $(PROBLEM)

listen: ## import problems from Competitive Companion, into the contest P=
	$(JUDGE) listen $(ARGS) $(PROBLEM)

stress: ## compare the solution of P= with its brute force
	$(JUDGE) stress $(ARGS) $(PROBLEM)

test: .venv/has-test ## run the tests (sets up .venv)
	@.venv/bin/python -m pytest --numprocesses=auto --dist=worksteal $(ARGS)

lint: .venv/has-lint ## run ruff and mypy --strict
	.venv/bin/ruff check judge tests $(LINTED)
	.venv/bin/ruff format --check judge tests $(LINTED)
	@for source in judge $(LINTED); do .venv/bin/mypy --strict $$source || exit; done

bench: ## measure speed against online-judge-tools (a few minutes)
	@$(CAN_MAKE_VENV)
	@$(PYTHON) tests/bench.py $(ARGS)

.venv/has-%: pyproject.toml
	@test -x .venv/bin/pip || { $(CAN_MAKE_VENV) && $(PYTHON) -m venv .venv; }
	.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
