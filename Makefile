# Without make, run `python make.py run`, `test` or `install`.
PYTHON ?= python3
PORT ?= 8000

.PHONY: run test install

run:
	@$(PYTHON) make.py run --port $(PORT)

test install:
	@$(PYTHON) make.py $@
