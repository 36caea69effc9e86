pkglib_LTLIBRARIES =
module_cppflags = $(AM_CPPFLAGS) -iquote $(srcdir)/tools/modules
EXTRA_DIST += %D%/attributes.h %D%/file_stamp.h %D%/link_tree.h %D%/notice.h %D%/protocol.h

include %D%/coreclr/Makefile.inc
include %D%/llvm/Makefile.inc
