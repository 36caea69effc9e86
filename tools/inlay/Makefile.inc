# All but the subcommands is an archive, which the unit tests and the benchmark link too.
noinst_LIBRARIES = libcommand.a
ARFLAGS = cr
libcommand_a_SOURCES = %D%/host_table.h tools/modules/link_tree.c tools/modules/notice.c
command_cppflags = -iquote $(srcdir)/tools/inlay -iquote $(srcdir)/tools/modules
if STANDALONE
command_library = libcode.la
command_libs = -l:libz.a -l:liblzma.a -l:libzstd.a -l:libmd.a -l:libcapstone.a
else
command_library = libinlay.la
command_libs = -lz -llzma -lzstd -lmd -lcapstone
endif
libcommand_a_CPPFLAGS = $(AM_CPPFLAGS) $(command_cppflags) -DMODULE_FOLDER='"$(pkglibdir)"' \
	-DMANUAL_FOLDER='"$(docdir)"'

bin_PROGRAMS = inlay
inlay_SOURCES = %D%/main.c
inlay_CPPFLAGS = $(AM_CPPFLAGS) $(command_cppflags)
inlay_LDADD = libcommand.a $(command_library) -lm $(command_libs)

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
