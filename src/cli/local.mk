bin_PROGRAMS = linclass
linclass_LDADD = libcore.la
linclass_SOURCES += \
	src/cli/arguments.c src/cli/arguments.h src/cli/blas.c src/cli/blas.h src/cli/command.c \
	src/cli/command.h src/cli/commands.def src/cli/console.c src/cli/console.h src/cli/fit.c src/cli/help.c \
	src/cli/help.h src/cli/main.c src/cli/outputs.c src/cli/predict.c src/cli/suggest.c src/cli/suggest.h

# What stands between a fitted model and its user: predictions, metrics, reports and its file.
libcore_la_SOURCES += \
	src/io/model_file.h src/io/model_load.c src/io/model_save.c src/io/predictions.c \
	src/io/report.c src/io/report.h src/io/report_json.c src/io/report_metrics.c \
	src/io/report_text.c src/io/text_table.c src/io/text_table.h src/io/trace_csv.c \
	src/model/accessors.c src/model/metrics.c src/model/metrics.h src/model/predict.c \
	src/model/predict.h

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

check_PROGRAMS += tests/unit/blas tests/unit/predict tests/unit/reentrancy
dist_check_SCRIPTS += \
	tests/cli/fit.sh tests/cli/manual.sh tests/cli/predict.sh tests/cli/program.sh \
	tests/cli/structure.sh
EXTRA_DIST += tests/format1
