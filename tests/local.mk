# A unit test is one file in tests/unit; a command-line test is one script in tests/cli.
check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/check.c tests/support/check.h
LDADD = tests/libsupport.la libcore.la $(CMOCKA_LIBS)

TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export LINCLASS='$(abs_builddir)/linclass' SOURCE_DIR='$(abs_srcdir)' \
	BUILD_DIR='$(abs_builddir)';
EXTRA_DIST += tests/cases tests/support/check.sh
