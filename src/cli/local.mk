bin_PROGRAMS = linclass
linclass_LDADD = libcore.la
linclass_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h src/cli/blas.c src/cli/blas.h src/cli/command.c \
	src/cli/command.h src/cli/commands.def src/cli/console.c src/cli/console.h src/cli/help.c \
	src/cli/help.h src/cli/main.c src/cli/suggest.c src/cli/suggest.h
