# A unit test is one file in tests/unit; a command-line test is one script in tests/cli.
check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/check.c tests/support/check.h \
	tests/support/files.c tests/support/files.h \
	tests/support/sample.c tests/support/sample.h
LDADD = tests/libsupport.la libcore.la $(CMOCKA_LIBS)

include tests/lists/core.mk
include tests/lists/qp.mk
include tests/lists/read.mk
include tests/lists/study.mk
include tests/lists/figure.mk
include tests/lists/safety.mk

TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export LINCLASS='$(abs_builddir)/linclass' SOURCE_DIR='$(abs_srcdir)' \
	BUILD_DIR='$(abs_builddir)';
EXTRA_DIST += tests/cases tests/faults tests/support/check.sh

# The checks that take minutes, or need data that are not bundled. Exit code 77 is a skip.
EXTRA_DIST += tests/long
LONG_TESTS = *
check-long: all
	@$(AM_TESTS_ENVIRONMENT) code=0; \
	for test in $(abs_srcdir)/tests/long/$(LONG_TESTS).sh; do \
	  bash "$$test"; \
	  case $$? in 0) echo "PASS: $${test##*/}";; 77) echo "SKIP: $${test##*/}";; \
	    *) echo "FAIL: $${test##*/}"; code=1;; esac; \
	done; exit $$code
.PHONY: check-long

EXTRA_DIST += tests/installed.sh
installcheck-local:
	$(AM_TESTS_ENVIRONMENT) LINCLASS='$(bindir)/linclass' CC='$(CC)' LIBDIR='$(libdir)' \
	  bash $(srcdir)/tests/installed.sh

EXTRA_DIST += tests/fuzz
fuzz:
	$(srcdir)/tests/fuzz/run.sh
.PHONY: fuzz
