ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(GSL_CFLAGS) $(JANSSON_CFLAGS) $(ZLIB_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wconversion -Wshadow -fvisibility=hidden $(OPENMP_CFLAGS)

# The program and the tests link the objects themselves: the tests reach hidden functions, and the
# program starts without looking for a shared library of its own.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
nodist_libcore_la_SOURCES =
libcore_la_LIBADD = $(GSL_LIBS) $(JANSSON_LIBS) $(ZLIB_LIBS)

lib_LTLIBRARIES = liblinclass.la
liblinclass_la_SOURCES =
liblinclass_la_LIBADD = libcore.la
# nodelete: the library's idle threads outlive a dlclose().
liblinclass_la_LDFLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^lc_' \
	-Wl,-z,nodelete
include_HEADERS = src/linclass.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = linclass.pc

linclass_SOURCES =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md bootstrap docs experiments/data
check_PROGRAMS =
dist_check_SCRIPTS =

include src/local.mk
include experiments/local.mk
include experiments/bench/local.mk
include tests/local.mk
