libcore_la_SOURCES += \
	src/base/error.c src/base/options.c src/base/options_data.c src/base/options_figure.c \
	src/base/options_fit.c src/base/options_study.c src/base/pool.c src/base/text.c \
	src/base/threads.c src/linalg/matrix.c src/problem/kind.c
