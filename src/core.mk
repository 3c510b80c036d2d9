libcore_la_SOURCES += \
	src/base/clock.h src/base/error.c src/base/error.h src/base/option.h src/base/options.c \
	src/base/options.h src/base/options_data.c src/base/options_data.h \
	src/base/options_figure.c src/base/options_figure.h src/base/options_fit.c \
	src/base/options_fit.h src/base/options_study.c src/base/options_study.h src/base/pool.c \
	src/base/pool.h src/base/random.h src/base/text.c src/base/text.h src/base/threads.c \
	src/base/threads.h \
	src/linalg/basis.c src/linalg/basis.h src/linalg/block.h src/linalg/block_avx512.c \
	src/linalg/block_dense.c src/linalg/block_sparse.c src/linalg/cg.c src/linalg/cg.h \
	src/linalg/cholesky.c src/linalg/cholesky.h src/linalg/clip.c src/linalg/clip.h \
	src/linalg/columns.c src/linalg/columns.h src/linalg/dense_tiles.h src/linalg/design.c \
	src/linalg/design.h src/linalg/design_row.c src/linalg/factor.c src/linalg/factor.h \
	src/linalg/factor_safety.c src/linalg/factor_safety.h \
	src/linalg/gram.c src/linalg/gram.h src/linalg/matrix.c src/linalg/matrix.h \
	src/linalg/panel.h src/linalg/panel_avx512.c src/linalg/qr.c src/linalg/qr.h \
	src/linalg/shorten.c src/linalg/sigmoid.c src/linalg/sigmoid.h src/linalg/simd.h \
	src/linalg/sort.c src/linalg/sort.h src/linalg/vector.c src/linalg/vector.h \
	src/qp/elastic.c src/qp/elastic.h src/qp/elastic_set.c src/qp/elastic_set.h \
	src/data/scaling.c src/data/scaling.h \
	src/problem/check.c src/problem/check.h src/problem/check_smooth.c src/problem/check_svm.c \
	src/problem/gap.h src/problem/gap_bias.c src/problem/gap_newton.c src/problem/gap_products.c \
	src/problem/hessian.c src/problem/hessian.h src/problem/hinge.c src/problem/hinge.h \
	src/problem/kind.c src/problem/kind.h src/problem/loss.c src/problem/precondition.c \
	src/problem/precondition.h src/problem/problem.c src/problem/problem.h \
	src/problem/separation.c src/problem/separation.h src/problem/verdict.h \
	src/solver/active_set.c src/solver/alm.c src/solver/alm_system.c src/solver/alm_system.h \
	src/solver/auto.c src/solver/auto.h src/solver/band.c src/solver/band.h src/solver/cg.c \
	src/solver/descent.c src/solver/descent.h src/solver/discriminant.c \
	src/solver/discriminant.h src/solver/driver.c src/solver/driver.h src/solver/dual_cd.c \
	src/solver/face_system.c src/solver/face_system.h \
	src/solver/lbfgs.c src/solver/least_squares.c src/solver/multimin.c src/solver/newton.c \
	src/solver/newton_cg.c src/solver/pegasos.c src/solver/perceptron.c \
	src/solver/prox_newton.c src/solver/sgd.c src/solver/shuffle.c src/solver/shuffle.h \
	src/solver/solve.c src/solver/solve.h src/solver/solver.h src/solver/table.c \
	src/solver/tall.c src/solver/tall.h src/solver/trace.h \
	src/model/explain.c src/model/findings.c src/model/findings.h src/model/fit.c \
	src/model/fit.h src/model/inference.c src/model/model.h src/model/part.c src/model/part.h \
	src/model/training.c src/model/training.h

check_PROGRAMS += tests/unit/fitting tests/unit/hard_cases tests/unit/problems \
	tests/unit/gram tests/unit/pseudoinverse tests/unit/smooth_properties tests/unit/svm_properties
