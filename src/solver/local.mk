libcore_la_SOURCES += \
	src/solver/active_set_svm.c src/solver/alm.c src/solver/alm_system.c src/solver/alm_system.h \
	src/solver/auto.c src/solver/auto.h src/solver/band.c src/solver/band.h src/solver/cg.c \
	src/solver/descent.c src/solver/descent.h src/solver/driver.c src/solver/driver.h \
	src/solver/dual_cd.c src/solver/face_system.c src/solver/face_system.h src/solver/fisher.c \
	src/solver/fisher_directions.c src/solver/fisher_directions.h src/solver/general_qp.c \
	src/solver/interpolation.c src/solver/interpolation.h src/solver/lbfgs.c src/solver/newton.c \
	src/solver/newton_cg.c src/solver/normal_equations.c src/solver/pegasos.c \
	src/solver/perceptron.c src/solver/perceptron.h src/solver/perceptron_variants.c \
	src/solver/pinv.c src/solver/prox_coordinates.c src/solver/prox_newton.c \
	src/solver/prox_step.c src/solver/prox_step.h src/solver/qp_result.c src/solver/qp_result.h \
	src/solver/rare_columns.c src/solver/reduction.c src/solver/reduction.h \
	src/solver/row_space.c src/solver/screening.c src/solver/sgd.c src/solver/shuffle.c \
	src/solver/shuffle.h src/solver/solve.c src/solver/solve.h src/solver/solver.h \
	src/solver/column_lasso.c src/solver/column_lasso.h src/solver/momentum.c src/solver/momentum.h \
	src/solver/dual_ridge.c \
	src/solver/stage.c src/solver/stage.h src/solver/steepest.c src/solver/table.c src/solver/table.h \
	src/solver/tall.c src/solver/tall.h src/solver/trace.c src/solver/trace.h \
	src/solver/weighted_columns.c src/solver/weighted_columns.h
