libcore_la_SOURCES += \
	src/fit/basis.c src/fit/basis.h src/fit/check_gaussians.c src/fit/check_gaussians.h \
	src/fit/explain.c src/fit/findings.c src/fit/findings.h src/fit/gaussian.c \
	src/fit/gaussian.h src/fit/inference.c src/fit/kernel.c src/fit/kernel.h \
	src/fit/kernel_choice.c src/fit/kernel_choice.h src/fit/left_out.c src/fit/left_out.h \
	src/fit/linear.c src/fit/linear.h \
	src/fit/narrowing.c src/fit/narrowing.h src/fit/shrinkage.c src/fit/shrinkage.h src/fit/training.c \
	src/fit/training.h
