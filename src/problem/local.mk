libcore_la_SOURCES += \
	src/problem/check.c src/problem/check.h src/problem/check_fisher.c \
	src/problem/check_smooth.c src/problem/check_svm.c src/problem/checks.h src/problem/gap.h \
	src/problem/gap_bias.c src/problem/gap_newton.c src/problem/gap_products.c \
	src/problem/hessian.c src/problem/hessian.h src/problem/hessian_softmax.c \
	src/problem/hinge.c src/problem/hinge.h \
	src/problem/loss.c src/problem/loss.h src/problem/objective.c src/problem/objective.h \
	src/problem/precondition.c src/problem/precondition.h src/problem/problem.c \
	src/problem/problem.h src/problem/qp_check.c src/problem/qp_check.h src/problem/qp_sums.c \
	src/problem/qp_sums.h src/problem/scatter.c src/problem/scatter.h src/problem/separation.c \
	src/problem/separation.h src/problem/verdict.h
