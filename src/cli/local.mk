bin_PROGRAMS = linclass
dist_bin_SCRIPTS = src/cli/linclass-sbatch
linclass_LDADD = libcore.la
linclass_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h src/cli/blas.c src/cli/blas.h src/cli/command.c \
	src/cli/check.c src/cli/heap.c src/cli/heap.h \
	src/cli/command.h src/cli/commands.def src/cli/compare.c src/cli/console.c src/cli/console.h \
	src/cli/fit.c src/cli/generate.c src/cli/help.c src/cli/help.h src/cli/main.c \
	src/cli/outputs.c src/cli/plot.c src/cli/predict.c src/cli/qp.c src/cli/results.c \
	src/cli/study.c src/cli/study.h src/cli/suggest.c src/cli/suggest.h src/cli/sweep.c

man1_MANS = linclass.1
linclass.1: linclass$(EXEEXT) src/cli/manpage.sh
	$(AM_V_GEN)$(SHELL) $(srcdir)/src/cli/manpage.sh ./linclass$(EXEEXT) >$@.tmp && mv $@.tmp $@

completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/src/cli/completion.bash '$(DESTDIR)$(completiondir)/linclass'
uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/linclass'

CLEANFILES += linclass.1
EXTRA_DIST += src/cli/completion.bash src/cli/manpage.sh
