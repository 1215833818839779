AC_PREREQ([2.69])
AC_INIT([nldp], [1.2.0])
AC_CONFIG_SRCDIR([src/base/error.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects -Wall])
AM_MAINTAINER_MODE
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#if !defined __clang__ && __GNUC__ < 9
    #error
    #endif]])], [], [AC_MSG_ERROR([GCC 9 or later, or Clang, is needed; docs/installing.md says how to get one])])
AC_PROG_AWK
AC_PROG_LN_S
AM_PROG_AR
AC_PROG_RANLIB

PKG_CHECK_MODULES([DEPS], [gsl libsodium zlib libxxhash jansson libutf8proc libarchive expat ncursesw])

# ReadStat reads the files of Stata and SPSS. It is optional, and Debian's has no pkg-config file.
AC_ARG_WITH([readstat],
  [AS_HELP_STRING([--without-readstat], [do not read the files of Stata and SPSS])])
have_readstat=no
AS_IF([test "$with_readstat" != no], [
  saved_CPPFLAGS=$CPPFLAGS CPPFLAGS="$CPPFLAGS $DEPS_CFLAGS"
  saved_LIBS=$LIBS LIBS="$DEPS_LIBS $LIBS"
  AC_CHECK_HEADER([readstat.h], [AC_CHECK_LIB([readstat], [readstat_parse_dta], [have_readstat=yes])])
  CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS])
AS_IF([test $have_readstat = yes], [DEPS_LIBS="$DEPS_LIBS -lreadstat"],
  [test "$with_readstat" = yes], [AC_MSG_ERROR([ReadStat is missing; on Debian it is libreadstat-dev])],
  [AC_DEFINE([WITHOUT_READSTAT], [1], [Define if the files of Stata and SPSS cannot be read.])
   AC_MSG_NOTICE([building without ReadStat (libreadstat-dev), so Stata and SPSS files will be refused])])

# macOS's libreadline is libedit, which has no pkg-config file and few of the functions.
PKG_CHECK_MODULES([READLINE], [readline], [], [READLINE_LIBS=-lreadline])
CPPFLAGS="$CPPFLAGS $(echo " $READLINE_CFLAGS" | sed 's/ -D[[^ ]]*//g')" LIBS="$READLINE_LIBS $LIBS"
AC_CHECK_FUNC([rl_check_signals], [],
  [AC_MSG_ERROR([GNU Readline 8.0 or later is needed; docs/installing.md says how to get it])])

# OpenBLAS is loaded when it is first used, not linked.
AC_ARG_VAR([OPENBLAS_LIBRARY], [the name by which dlopen finds OpenBLAS])
AS_IF([test -z "$OPENBLAS_LIBRARY"], [
  PKG_CHECK_VAR([OPENBLAS_FOLDER], [openblas], [libdir])
  for name in libopenblas.so.0 libopenblas.0.dylib; do
    test -e "$OPENBLAS_FOLDER/$name" && OPENBLAS_LIBRARY=${OPENBLAS_FOLDER%/}/$name
  done])
# Fedora's OpenBLAS has no pkg-config file, and lies where dlopen looks anyway.
AS_IF([test -z "$OPENBLAS_LIBRARY"], [
  AC_CHECK_LIB([openblas], [openblas_set_num_threads], [OPENBLAS_LIBRARY=libopenblas.so.0],
    [AC_MSG_ERROR([OpenBLAS is missing; on Debian it is libopenblas-dev])])])
AC_DEFINE_UNQUOTED([OPENBLAS_LIBRARY], ["$OPENBLAS_LIBRARY"], [How dlopen finds OpenBLAS.])
AC_SEARCH_LIBS([dlopen], [dl])

# The source is written to POSIX. What goes beyond it only makes nldp faster. The exceptions are
# SIGWINCH and the counts of cores and pages, which macOS hides without _DARWIN_C_SOURCE.
AC_ARG_ENABLE([extensions],
  [AS_HELP_STRING([--disable-extensions], [use nothing of the C library that POSIX lacks])])
AS_IF([test "$enable_extensions" = no], [
  FEATURES="-D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE"
  DEPS_CFLAGS=$(echo " $DEPS_CFLAGS" | sed 's/ -D_[[A-Z]]*_SOURCE[[^ ]]*//g')], [
  FEATURES="-D_GNU_SOURCE -D_DARWIN_C_SOURCE"
  AC_SEARCH_LIBS([pthread_setaffinity_np], [pthread])
  AC_CHECK_FUNCS([mallopt sched_getcpu pthread_setaffinity_np])])
AC_SUBST([FEATURES])
# GNU libiconv's header renames the functions, so the test must include it.
saved_CPPFLAGS=$CPPFLAGS CPPFLAGS="$CPPFLAGS $DEPS_CFLAGS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[return !iconv_open("", "");]])], [],
  [LIBS="$LIBS -liconv"])
CPPFLAGS=$saved_CPPFLAGS
AC_SEARCH_LIBS([sqrt], [m])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
  [AC_MSG_WARN([cmocka is missing, and 'make check' needs it])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
