libcore_la_SOURCES += \
	src/qp/active_set.c src/qp/active_set.h src/qp/answer.c src/qp/answer.h src/qp/elastic.c \
	src/qp/elastic.h src/qp/elastic_set.c src/qp/elastic_set.h src/qp/factors.c src/qp/factors.h \
	src/qp/equilibrate.c src/qp/equilibrate.h src/qp/refine.c src/qp/refine.h src/qp/program.c src/qp/program.h src/qp/ratio.c \
	src/qp/ratio.h src/qp/scaled.c src/qp/scaled.h src/qp/state.c src/qp/state.h
