libcore_la_SOURCES += \
	src/solver/active_set.c src/solver/alm.c src/solver/alm_system.c src/solver/alm_system.h \
	src/solver/auto.c src/solver/auto.h src/solver/band.c src/solver/band.h src/solver/cg.c \
	src/solver/descent.c src/solver/descent.h src/solver/discriminant.c \
	src/solver/discriminant.h src/solver/driver.c src/solver/driver.h src/solver/dual_cd.c \
	src/solver/face_system.c src/solver/face_system.h src/solver/lbfgs.c \
	src/solver/least_squares.c src/solver/multimin.c src/solver/newton.c src/solver/newton_cg.c \
	src/solver/pegasos.c src/solver/perceptron.c src/solver/prox_newton.c src/solver/sgd.c \
	src/solver/shuffle.c src/solver/shuffle.h src/solver/solve.c src/solver/solve.h \
	src/solver/solver.h src/solver/table.c src/solver/tall.c src/solver/tall.h \
	src/solver/trace.h
