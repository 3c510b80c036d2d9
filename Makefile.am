ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(GSL_CFLAGS) $(JANSSON_CFLAGS) $(ZLIB_CFLAGS)
# Products and sums are fused only where linalg/simd.h asks for it, whatever the compiler's habit.
AM_CFLAGS = -std=c11 -Wall -Wextra -Wconversion -Wshadow -fvisibility=hidden -ffp-contract=off \
	$(OPENMP_CFLAGS)

# The program and the tests link the objects themselves: the tests reach hidden functions, and the
# program starts without looking for a shared library of its own.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
nodist_libcore_la_SOURCES =
libcore_la_LIBADD = $(GSL_LIBS) $(JANSSON_LIBS) $(ZLIB_LIBS)

lib_LTLIBRARIES = liblinclass.la
liblinclass_la_SOURCES =
liblinclass_la_LIBADD = libcore.la
liblinclass_la_LDFLAGS = -version-info 1:0:1 -no-undefined -export-symbols-regex '^lc_' $(STAY_LOADED)
include_HEADERS = src/linclass.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = linclass.pc

linclass_SOURCES =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md bindings bootstrap docs experiments/data
check_PROGRAMS =
dist_check_SCRIPTS =

if NO_LIBCSV
AM_CPPFLAGS += -I$(srcdir)/src/file/no_libcsv
libcore_la_SOURCES += src/file/no_libcsv/csv.c src/file/no_libcsv/csv.h
endif

# Other compilers, BLAS libraries, processors and systems: see docs/portability.md.
EXTRA_DIST += tests/matrix
matrix:
	$(srcdir)/tests/matrix/run.sh
.PHONY: matrix

# R installs a package by building it in place.
dist-hook:
	chmod -R u+w $(distdir)/bindings && cd $(distdir)/bindings/r && ./cleanup

include src/local.mk
include experiments/local.mk
include experiments/bench/local.mk
include tests/local.mk
