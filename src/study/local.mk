libcore_la_SOURCES += \
	src/data/folds.c src/data/folds.h \
	src/study/compare.c src/study/compare.h src/study/default_c.c src/study/field.c \
	src/study/field.h src/study/fingerprint.c src/study/grid.c src/study/grid.h src/study/path.c \
	src/study/path.h src/study/plan.c src/study/plan.h src/study/schedule.c src/study/setup.c \
	src/study/split.c src/study/split.h src/data/spreads.c src/data/spreads.h \
	src/study/sweep.c src/study/sweep.h \
	src/io/compare_write.c src/io/records.c src/io/records.h src/io/sweep_file.h \
	src/io/sweep_merge.c src/io/sweep_read.c src/io/sweep_read.h src/io/sweep_text.c \
	src/io/sweep_write.c \
	src/figure/compare_curves.c src/figure/compare_kinds.c src/figure/compare_paths.c \
	src/figure/study.h src/figure/sweep_curve.c src/figure/sweep_kinds.c src/figure/sweep_path.c
linclass_SOURCES += src/cli/compare.c src/cli/results.c src/cli/study.c src/cli/study.h src/cli/sweep.c

check_PROGRAMS += tests/unit/study
dist_check_SCRIPTS += tests/cli/compare.sh tests/cli/sweep.sh tests/cli/sweep_shares.sh
EXTRA_DIST += tests/sweeps
