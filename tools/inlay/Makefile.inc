# All but the subcommands is an archive, which the unit tests and the benchmark link too.
noinst_LIBRARIES = libcommand.a
ARFLAGS = cr
libcommand_a_SOURCES = %D%/host_table.h tools/modules/notice.c
command_cppflags = -iquote $(srcdir)/tools/inlay -iquote $(srcdir)/tools/modules
command_libs = -lz -llzma -lzstd -lnettle -lcapstone
libcommand_a_CPPFLAGS = $(AM_CPPFLAGS) $(command_cppflags) -DMODULE_FOLDER='"$(pkglibdir)"'

bin_PROGRAMS = inlay
inlay_SOURCES = %D%/main.c
inlay_CPPFLAGS = $(AM_CPPFLAGS) $(command_cppflags)
inlay_LDADD = libcommand.a libinlay.la -lm $(command_libs)

include %D%/base/Makefile.inc
include %D%/dialects/Makefile.inc
include %D%/model/Makefile.inc
include %D%/compare/Makefile.inc
include %D%/run/Makefile.inc
include %D%/hosts/Makefile.inc
include %D%/analysis/Makefile.inc
include %D%/search/Makefile.inc
include %D%/report/Makefile.inc
include %D%/cli/Makefile.inc
include %D%/commands/Makefile.inc
