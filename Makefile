VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

CHECKER_PACKAGES := spin gcc libc6-dev tcc
DIAGRAM_PACKAGES := plantuml graphviz fonts-noto-cjk
BROWSER_PACKAGES := chromium chromium-driver
# PlantUML needs Graphviz for all but sequence diagrams, and the tests draw class and state diagrams too.
TEST_PACKAGES := graphviz
NUSMV_PACKAGES := g++ make patch unzip flex bison zlib1g-dev
ANTLR ?= antlr4
TIERS ?= small
CHECKERS ?= spin

.PHONY: demo test agree faults fuzz try-install lint portability bench bench-others packages browser nusmv grammars stubs
.NOTPARALLEL:

# The example has a deadlock, so status 1 is the right answer.
demo: packages $(VENV)/installed
	$(VENV)/bin/hanrei check examples/printer-scanner.uml; test $$? = 1

test: packages browser $(VENV)/installed-dev nusmv lint
	@tools/install-packages $(TEST_PACKAGES) || true
	$(VENV)/bin/pytest -q -n auto

# Generated designs against an oracle, and then random formulas on every checker.
# DESIGNS=... sets how many of each, and SEED=... the first generated one.
agree: packages $(VENV)/installed-dev nusmv
	HANREI_DESIGNS=$(or $(DESIGNS),2000) $(VENV)/bin/pytest -q -n auto tests/checks/properties/test_agreement.py
	PYTHONPATH=tests $(VENV)/bin/python -m generated --designs $(or $(DESIGNS),5000) --seed $(or $(SEED),0)

# Plants each fault of tests/faults in a copy of the source. ONLY=... picks some by a word of their names.
faults: packages $(VENV)/installed-dev nusmv
	$(VENV)/bin/python tests/faults/plant.py $(ONLY)

# TARGET names a module of tests/fuzz/targets. What is found is kept in .fuzz.
fuzz: $(VENV)/installed
	$(VENV)/bin/python -m pip install -q --disable-pip-version-check -e '.[fuzz]'
	PYTHONPATH=tests $(VENV)/bin/python -m fuzz $(or $(TARGET),plantuml) --minutes $(or $(MINUTES),60)
	@! ls .fuzz/$(or $(TARGET),plantuml)/finds | grep .

try-install: packages
	tools/try-install

lint: $(VENV)/installed-dev
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports --no-cache

# Only Linux is tested, so the types stand in for the other systems.
portability: $(VENV)/installed-dev
	$(VENV)/bin/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(VENV)/bin/mypy --platform darwin --cache-dir .mypy_cache/darwin

bench: packages $(VENV)/installed $(if $(filter nusmv,$(CHECKERS)),nusmv)
	$(VENV)/bin/python bench/run.py --tiers $(TIERS) --checkers $(CHECKERS)

bench-others: packages $(VENV)/installed nusmv
	$(VENV)/bin/python bench/others.py

packages:
	@tools/install-packages $(CHECKER_PACKAGES) $(DIAGRAM_PACKAGES) \
	  || echo "Going on without them: the builtin checker needs none, and diagrams are still written as text."

browser:
	@tools/install-packages $(BROWSER_PACKAGES) \
	  || echo "Going on without Chromium: the report's tests in it are skipped, or fail under CI."

nusmv: $(VENV)/installed
	@$(VENV)/bin/python -c "import hanrei.checkers as c; exit(bool(c.load('nusmv').missing()))" \
	  || { tools/install-packages $(NUSMV_PACKAGES); \
	       echo "Building NuSMV, once; this takes a few minutes. The log is $(VENV)/nusmv.log."; \
	       tools/build-nusmv $(VENV) >$(VENV)/nusmv.log 2>&1; } \
	  || { tail $(VENV)/nusmv.log; echo "Going on without NuSMV: its tests are skipped, or fail under CI."; }

$(VENV)/bin/pip:
	tools/make-venv $(VENV)

# pip compiles no editable package, and under PYTHONDONTWRITEBYTECODE no run would either.
$(VENV)/installed: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/python -m pip install -q --disable-pip-version-check -e .
	@$(VENV)/bin/python -m compileall -q src
	@touch $@

$(VENV)/installed-dev: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/python -m pip install -q --disable-pip-version-check -e '.[dev]'
	@$(VENV)/bin/python -m compileall -q src
	@touch $@ $(VENV)/installed

grammars:
	@$(ANTLR) | grep -q 'Version 4.13.2' \
	  || { echo "Needs ANTLR 4.13.2 (conda-forge's antlr); name it with ANTLR=..."; exit 1; }
	cd src/hanrei/languages && $(ANTLR) -Dlanguage=Python3 -no-listener -o generated *.g4
	rm -f src/hanrei/languages/generated/*.interp src/hanrei/languages/generated/*.tokens

stubs: $(VENV)/installed
	$(VENV)/bin/python tools/ecore_stubs.py
