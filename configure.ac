AC_PREREQ([2.69])
AC_INIT([linclass], [0.1.0])
AC_CONFIG_SRCDIR([src/linclass.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG

PKG_CHECK_MODULES([GSL], [gsl >= 2.7])
PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([ZLIB], [zlib])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([cmocka is missing: make check needs it])])
AC_SEARCH_LIBS([csv_parse], [csv], [], [AC_MSG_ERROR([libcsv is missing (Debian: libcsv-dev)])])
AC_SEARCH_LIBS([iconv_open], [iconv], [], [AC_MSG_ERROR([iconv is missing])])
AC_SEARCH_LIBS([dladdr], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [AC_MSG_ERROR([POSIX threads are missing])])

# Of OpenMP only the vector loops are used, which need no run-time library.
AC_SUBST([OPENMP_CFLAGS], [-fopenmp-simd])

# Link order decides which BLAS GSL calls. libgsl itself needs gslcblas, whose Gram matrix is 36
# times slower, so OpenBLAS must follow -lgsl directly and --as-needed must not drop it.
AC_CHECK_LIB([openblas], [cblas_dgemm],
  [GSL_LIBS=`$PKG_CONFIG --define-variable=GSL_CBLAS_LIB=-lopenblas --libs gsl`
   AC_SUBST([KEEP_OPENBLAS], [-Wl,--push-state,--no-as-needed,-lopenblas,--pop-state])
   AC_DEFINE([HAVE_OPENBLAS], [1], [Define if GSL is linked with OpenBLAS.])],
  [AC_MSG_WARN([OpenBLAS is missing: large fits will be many times slower on gslcblas])])

# glibc has a vector log1p since 2.35.
AC_CHECK_LIB([mvec], [_ZGVdN4v_log1p],
  [LIBS="-lmvec $LIBS"
   AC_DEFINE([HAVE_VECTOR_MATH], [1], [Define if libmvec has exp and log1p.])], [], [-lm])

AC_MSG_CHECKING([whether vector instructions can be chosen at run time])
AC_LINK_IFELSE([AC_LANG_PROGRAM(
    [[__attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
      static int twice(int x) { return 2 * x; }]], [[return twice(0);]])],
  [AC_MSG_RESULT([yes])
   AC_DEFINE([HAVE_TARGET_CLONES], [1], [Define if the compiler can dispatch on the CPU.])],
  [AC_MSG_RESULT([no])])

AC_CONFIG_FILES([Makefile linclass.pc:src/linclass.pc.in])
AC_OUTPUT
