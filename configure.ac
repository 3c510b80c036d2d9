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

given_gsl_libs=$GSL_LIBS
PKG_CHECK_MODULES([GSL], [gsl >= 2.7])
PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([ZLIB], [zlib])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([cmocka is missing: make check needs it])])
AC_SEARCH_LIBS([csv_parse], [csv])
AM_CONDITIONAL([NO_LIBCSV], [test "$ac_cv_search_csv_parse" = no])
AC_SEARCH_LIBS([dladdr], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [AC_MSG_ERROR([POSIX threads are missing])])

# LC_IF_LINKS(what, flags, program, if so, if not)
AC_DEFUN([LC_IF_LINKS],
  [AC_MSG_CHECKING([$1])
   lc_libs=$LIBS
   LIBS="$2 $LIBS"
   AC_LINK_IFELSE([$3], [lc_links=yes], [lc_links=no])
   LIBS=$lc_libs
   AC_MSG_RESULT([$lc_links])
   AS_IF([test $lc_links = yes], [$4], [$5])])

# GNU libiconv's header renames its functions, so only a program that includes it can tell.
AC_DEFUN([LC_USES_ICONV], [AC_LANG_PROGRAM([[#include <iconv.h>]], [[return !iconv_open("", "");]])])
LC_IF_LINKS([for iconv in the C library], [], [LC_USES_ICONV], [],
  [LC_IF_LINKS([for iconv in -liconv], [-liconv], [LC_USES_ICONV], [LIBS="-liconv $LIBS"],
     [AC_MSG_ERROR([iconv is missing])])])

# Of OpenMP only the vector loops are used, which need no run-time library. Clang would warn of each
# loop that one of the instruction sets cannot vectorise.
AC_SUBST([OPENMP_CFLAGS], [-fopenmp-simd])
LC_IF_LINKS([for -Wno-pass-failed], [-Werror -Wpass-failed], [AC_LANG_SOURCE([int main(void) {}])],
  [OPENMP_CFLAGS="$OPENMP_CFLAGS -Wno-pass-failed"])

# Link order decides which BLAS GSL calls. libgsl itself may need gslcblas, whose Gram matrix is 36
# times slower, so a fast BLAS must follow -lgsl directly.
AS_IF([test -z "$given_gsl_libs"],
  [for blas in openblas blis gslcblas; do
     GSL_LIBS="`$PKG_CONFIG --libs-only-L gsl` -lgsl -l$blas -lm"
     LC_IF_LINKS([for CBLAS in -l$blas], [$GSL_LIBS], [AC_LANG_CALL([], [cblas_dgemm])], [break])
   done
   AS_IF([test $blas = gslcblas],
     [AC_MSG_WARN([OpenBLAS is missing: large fits will be many times slower on gslcblas])])])
LC_IF_LINKS([whether GSL links with a BLAS], [$GSL_LIBS],
  [AC_LANG_PROGRAM([[char cblas_dgemm(void), gsl_blas_dgemm(void);]],
     [[return cblas_dgemm() + gsl_blas_dgemm();]])],
  [], [AC_MSG_ERROR([GSL_LIBS must name GSL and then a CBLAS, as in '-lgsl -lblis -lm': $GSL_LIBS])])
LC_IF_LINKS([whether the BLAS is OpenBLAS], [$GSL_LIBS], [AC_LANG_CALL([], [openblas_get_config])],
  [AC_DEFINE([HAVE_OPENBLAS], [1], [Define if GSL is linked with OpenBLAS.])],
  [LC_IF_LINKS([whether the BLAS is BLIS], [$GSL_LIBS],
     [AC_LANG_CALL([], [bli_thread_set_num_threads])],
     [AC_DEFINE([HAVE_BLIS], [1], [Define if GSL is linked with BLIS.])])])

# A program that names GSL before linclass must load our BLAS before GSL loads its own.
LC_IF_LINKS([for --push-state], [-Wl,--push-state,--no-as-needed,--pop-state], [AC_LANG_PROGRAM()],
  [KEEP_BLAS="-Wl,--push-state,--no-as-needed $GSL_LIBS -Wl,--pop-state"])
AC_SUBST([KEEP_BLAS])

# The library's idle threads outlive a dlclose().
LC_IF_LINKS([for -z nodelete], [-Wl,-z,nodelete], [AC_LANG_PROGRAM()],
  [AC_SUBST([STAY_LOADED], [-Wl,-z,nodelete])])

AC_CHECK_FUNCS([mallopt sched_getaffinity _Unwind_Backtrace])

AC_ARG_ENABLE([avx512], [AS_HELP_STRING([--disable-avx512], [leave the AVX-512 kernels out])])
AC_DEFUN([LC_KERNEL_FOR], [AC_LANG_PROGRAM(
  [[#include <immintrin.h>
    __attribute__((target("$1"))) static int twice(int x) { return 2 * x; }]],
  [[return __builtin_cpu_supports("$1") ? twice(0) : 0;]])])
LC_IF_LINKS([whether AVX2 can be chosen at run time], [], [LC_KERNEL_FOR([avx2])],
  [AC_DEFINE([HAVE_AVX2], [1], [Define to build kernels for AVX2.])])
AS_IF([test "$enable_avx512" != no],
  [LC_IF_LINKS([whether AVX-512 can be chosen at run time], [], [LC_KERNEL_FOR([avx512vnni])],
     [AC_DEFINE([HAVE_AVX512], [1], [Define to build kernels for AVX-512.])])])

# libtool passes on only -l and -L from libcore.la, and GSL_LIBS may hold more, such as an rpath.
LIBS="$GSL_LIBS $LIBS"

AC_CONFIG_FILES([Makefile linclass.pc:src/linclass.pc.in])
AC_OUTPUT
