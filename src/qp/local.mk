libcore_la_SOURCES += \
	src/io/qp_read.c src/io/qp_report.c src/model/qp_result.c src/model/qp_result.h \
	src/model/qp_solve.c src/problem/qp_check.c src/problem/qp_check.h \
	src/problem/qp_sums.c src/problem/qp_sums.h src/qp/active_set.c \
	src/qp/active_set.h src/qp/answer.c src/qp/answer.h src/qp/factors.c src/qp/factors.h \
	src/qp/gradient.c src/qp/gradient.h \
	src/qp/program.c src/qp/program.h src/qp/ratio.c src/qp/ratio.h src/qp/scaled.c \
	src/qp/scaled.h src/qp/state.c src/qp/state.h
linclass_SOURCES += src/cli/qp.c

check_PROGRAMS += tests/unit/qp_check tests/unit/qp_random tests/unit/qp_solve
dist_check_SCRIPTS += tests/cli/qp.sh
