bin_PROGRAMS = linclass
linclass_LDADD = libcore.la
linclass_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h src/cli/blas.c src/cli/blas.h src/cli/command.c \
	src/cli/command.h src/cli/commands.def src/cli/console.c src/cli/console.h src/cli/help.c \
	src/cli/help.h src/cli/main.c src/cli/suggest.c src/cli/suggest.h

# What stands between a fitted model and its user: predictions, metrics, reports and its file.
libcore_la_SOURCES += \
	src/model/accessors.c src/model/metrics.c src/model/metrics.h src/model/predict.c \
	src/model/predict.h
