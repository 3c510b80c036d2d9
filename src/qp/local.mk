libcore_la_SOURCES += \
	src/qp/active_set.c src/qp/active_set.h src/qp/answer.c src/qp/answer.h src/qp/equilibrate.c \
	src/qp/equilibrate.h src/qp/face.c src/qp/face.h src/qp/factors.c src/qp/factors.h \
	src/qp/interior.c src/qp/interior.h src/qp/kkt.c src/qp/kkt.h src/qp/ldl.c src/qp/ldl.h \
	src/qp/ordering.c src/qp/ordering.h src/qp/program.c src/qp/program.h src/qp/ratio.c \
	src/qp/ratio.h src/qp/refine.c src/qp/refine.h src/qp/scaled.c src/qp/scaled.h \
	src/qp/state.c src/qp/state.h
