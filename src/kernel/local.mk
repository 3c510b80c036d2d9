libcore_la_SOURCES += \
	src/kernel/active_set.c src/kernel/active_set.h src/kernel/cache.c src/kernel/cache.h \
	src/kernel/check.c src/kernel/check.h src/kernel/decomposition.c src/kernel/decomposition.h \
	src/kernel/dual.c src/kernel/dual.h src/kernel/face.c src/kernel/face.h src/kernel/kernel.c \
	src/kernel/kernel.h src/kernel/low_rank.c src/kernel/low_rank.h src/kernel/newton.c \
	src/kernel/newton_system.c src/kernel/newton_system.h src/kernel/operator.c \
	src/kernel/operator.h src/kernel/problem.c src/kernel/problem.h src/kernel/single.c \
	src/kernel/single.h src/kernel/solve.c src/kernel/solve.h src/kernel/svm.c \
	src/kernel/tiles.c src/kernel/whole.c src/kernel/whole.h
