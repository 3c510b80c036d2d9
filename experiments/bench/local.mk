# make bench [WORKLOADS='pair-svm sweep'] [PYTHON=...] [BENCH_CACHE=...] [BENCH_FLAGS=--no-search]
PYTHON ?= python3
BENCH_CACHE ?= bench-data

bench: linclass$(EXEEXT)
	$(PYTHON) -B $(srcdir)/experiments/bench/bench.py --linclass linclass$(EXEEXT) \
	  --cache '$(BENCH_CACHE)' $(BENCH_FLAGS) $(WORKLOADS)
.PHONY: bench

EXTRA_DIST += experiments/bench
