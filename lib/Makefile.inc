# The code is a convenience library, so that tests and the modules can link it whole.
noinst_LTLIBRARIES = libcode.la
libcode_la_SOURCES =
libcode_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/lib
libcode_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-semantic-interposition -fno-plt
if STANDALONE
libcode_la_LIBADD = -l:libyaml.a
else
libcode_la_LIBADD = -lyaml
endif

lib_LTLIBRARIES = libinlay.la
libinlay_la_SOURCES =
libinlay_la_LIBADD = libcode.la
libinlay_la_LDFLAGS = -version-info 3:0:2 -no-undefined -Wl,--version-script=$(srcdir)/lib/libinlay.map
EXTRA_libinlay_la_DEPENDENCIES = lib/libinlay.map
EXTRA_DIST += lib/libinlay.map lib/libinlay.abi

include %D%/base/Makefile.inc
include %D%/table/Makefile.inc
include %D%/format/Makefile.inc
include %D%/engine/Makefile.inc
include %D%/policy/Makefile.inc
