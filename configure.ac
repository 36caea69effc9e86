AC_PREREQ([2.69])
AC_INIT([inlay], [1.2.0])
AC_CONFIG_SRCDIR([include/inlay.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall -Wno-portability dist-xz no-dist-gzip tar-ustar])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AS
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE

dnl This does not use pkg-config, so that building needs only a compiler and the libraries.
AC_CHECK_HEADER([xxhash.h], [], [AC_MSG_ERROR([xxHash is missing (Debian: libxxhash-dev)])])
AC_MSG_CHECKING([whether xxHash is 0.8.0 or later])
AC_COMPILE_IFELSE(
  [AC_LANG_PROGRAM([[#include <xxhash.h>]], [[_Static_assert(XXH_VERSION_NUMBER >= 800, "too old");]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([xxHash 0.8.0 or later is required: older releases compute different XXH3 checksums for images])])
AC_CHECK_HEADER([yaml.h], [], [AC_MSG_ERROR([libyaml is missing (Debian: libyaml-dev)])])

dnl Only the command uses these.
AC_CHECK_HEADER([zlib.h], [], [AC_MSG_ERROR([zlib is missing (Debian: zlib1g-dev)])])
AC_CHECK_HEADER([lzma.h], [], [AC_MSG_ERROR([liblzma is missing (Debian: liblzma-dev)])])
AC_CHECK_HEADER([zstd.h], [], [AC_MSG_ERROR([libzstd is missing (Debian: libzstd-dev)])])
AC_CHECK_HEADER([sha2.h], [], [AC_MSG_ERROR([libmd is missing (Debian: libmd-dev)])])
AC_CHECK_HEADER([capstone/capstone.h], [], [AC_MSG_ERROR([Capstone is missing (Debian: libcapstone-dev)])])

AM_PROG_AR
LT_INIT

AC_CHECK_FUNCS([sched_getcpu])

AC_ARG_ENABLE([simd], [AS_HELP_STRING([--disable-simd], [use portable C in place of SSE2 or NEON])])
AS_IF([test "$enable_simd" = no], [AC_DEFINE([INLAY_PORTABLE], [1], [Use no vector instructions.])])

AC_ARG_ENABLE([standalone],
  [AS_HELP_STRING([--enable-standalone], [link all libraries but the C library into the command and the modules])])
AM_CONDITIONAL([STANDALONE], [test "$enable_standalone" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
WARNINGS="-Wall -Wextra -Wconversion -Wformat=2"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

dnl INLAY_OPTIONAL(CONDITIONAL, HEADER...): something that only the tests or the benchmark use.
AC_DEFUN([INLAY_OPTIONAL], [
  inlay_found=yes
  m4_foreach_w([header], [$2], [AC_CHECK_HEADER(header, [], [inlay_found=no], [ ])
  ])
  AM_CONDITIONAL([$1], [test "$inlay_found" = yes])
])
INLAY_OPTIONAL([CRITERION], [criterion/criterion.h expat.h])
INLAY_OPTIONAL([EXPAT], [expat.h])
INLAY_OPTIONAL([LMDB], [lmdb.h])
AC_LANG_PUSH([C++])
INLAY_OPTIONAL([CXX], [memory])
INLAY_OPTIONAL([BOOST], [boost/unordered/unordered_flat_map.hpp])
INLAY_OPTIONAL([PUGIXML], [pugixml.hpp])
AC_LANG_POP([C++])

AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])

AS_CASE([$host], [x86_64-*linux* | aarch64-*linux*], [have_coreclr=$enable_shared], [have_coreclr=no])
AM_CONDITIONAL([ARM64], [test "$host_cpu" = aarch64])
AM_CONDITIONAL([CORECLR], [test "$have_coreclr" = yes])

AC_ARG_WITH([llvm], [AS_HELP_STRING([--with-llvm@<:@=VERSIONS@:>@],
  [build the LLVM module only for these versions, such as 19,22; the default is each of 18 to 22 that is found])])
AC_ARG_VAR([LLVM_CONFIG], [the llvm-config of each LLVM that is not on PATH, with spaces between them])
have_llvm=no

dnl INLAY_LLVM(VERSION): looks for that version's headers.
AC_DEFUN([INLAY_LLVM], [
  AC_MSG_CHECKING([whether to build the module for LLVM $1])
  AS_CASE([",$with_llvm,"], [,,|,yes,], [llvm_need=maybe], [*,$1,*], [llvm_need=yes], [llvm_need=no])
  llvm_headers=
  AS_IF([test "$llvm_need" != no && test "$enable_shared,$ac_cv_header_memory,$cross_compiling" = yes,yes,no], [
    for llvm_config in $LLVM_CONFIG llvm-config-$1 llvm-config; do
      AS_CASE(["$llvm_headers,$("$llvm_config" --version 2>/dev/null)"], [,$1.*], [
        llvm_headers=$("$llvm_config" --includedir)
        test -e "$llvm_headers/llvm/Pass.h" || llvm_headers=])
    done])
  AS_IF([test -n "$llvm_headers"], [have_llvm=yes; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
  AS_IF([test "$llvm_need,$llvm_headers" = yes,],
    [AC_MSG_ERROR([the module for LLVM $1 needs its headers (Debian: llvm-$1-dev), a C++ compiler and shared libraries])])
  AC_SUBST([LLVM_$1_INCLUDEDIR], [$llvm_headers])
  AM_CONDITIONAL([LLVM_$1], [test -n "$llvm_headers"])
])
INLAY_LLVM([18])
INLAY_LLVM([19])
INLAY_LLVM([20])
INLAY_LLVM([21])
INLAY_LLVM([22])
AS_IF([test "$have_llvm" = no && test "${with_llvm:-no}" != no],
  [AC_MSG_ERROR([the LLVM module needs LLVM 18 to 22 (Debian: llvm-19-dev), a C++ compiler and shared libraries])])
AM_CONDITIONAL([LLVM], [test "$have_llvm" = yes])

AC_CONFIG_FILES([Makefile inlay.pc])
AC_OUTPUT
