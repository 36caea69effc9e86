if LLVM
pkglib_LTLIBRARIES += inlay-llvm.la inlay-llvm-19.la
endif
llvm_ldflags = -module -avoid-version -shared -Wl,--version-script=$(srcdir)/%D%/module.map
EXTRA_DIST += %D%/module.map

inlay_llvm_la_SOURCES = %D%/loader.c %D%/terms.h %D%/trouble.c %D%/trouble.h tools/modules/notice.c
inlay_llvm_la_CPPFLAGS = $(module_cppflags)
inlay_llvm_la_LIBADD = -ldl
inlay_llvm_la_LDFLAGS = $(llvm_ldflags)

# It is not linked with LLVM, because it must use the copy that is already in the compiler.
inlay_llvm_19_la_SOURCES = \
	%D%/advisor.cpp \
	%D%/judge.cpp %D%/judge.h \
	%D%/names.cpp \
	%D%/root.cpp %D%/root.h \
	%D%/session.c %D%/session.h \
	%D%/sites.cpp %D%/sites.h \
	%D%/trouble.c \
	tools/modules/notice.c
inlay_llvm_19_la_CPPFLAGS = $(module_cppflags) -isystem '$(LLVM_INCLUDEDIR)' -DNDEBUG
inlay_llvm_19_la_CXXFLAGS = $(AM_CXXFLAGS) -fno-exceptions -fno-rtti -fno-semantic-interposition
inlay_llvm_19_la_LIBADD = libcode.la
inlay_llvm_19_la_LDFLAGS = $(llvm_ldflags)
