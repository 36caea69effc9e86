llvm_ldflags = -module -avoid-version -shared -Wl,--version-script=$(srcdir)/%D%/module.map
llvm_cxxflags = $(AM_CXXFLAGS) -fno-exceptions -fno-rtti -fno-semantic-interposition
EXTRA_DIST += %D%/module.map %D%/preload.map

if LLVM
pkglib_LTLIBRARIES += inlay-llvm.la inlay-llvm-preload.la
noinst_LTLIBRARIES += libllvmtools.la libllvmroots.la
endif

# What each of the libraries below needs. Every process of a build loads it, so it uses only the C library.
libllvmtools_la_SOURCES = \
	%D%/file_tags.h \
	%D%/process.c %D%/process.h \
	%D%/terms.h \
	%D%/trouble.c %D%/trouble.h \
	%D%/versions.c %D%/versions.h \
	tools/modules/notice.c
libllvmtools_la_CPPFLAGS = $(module_cppflags)
libllvmtools_la_LIBADD = -ldl

inlay_llvm_la_SOURCES = %D%/plugin_info.cpp
inlay_llvm_la_CPPFLAGS = $(module_cppflags)
inlay_llvm_la_CXXFLAGS = $(llvm_cxxflags)
inlay_llvm_la_LIBADD = libllvmtools.la
inlay_llvm_la_LDFLAGS = $(llvm_ldflags)

inlay_llvm_preload_la_SOURCES = %D%/preload.c %D%/response_files.c %D%/response_files.h %D%/stand_ins.c
inlay_llvm_preload_la_CPPFLAGS = $(module_cppflags)
inlay_llvm_preload_la_LIBADD = libllvmtools.la
inlay_llvm_preload_la_LDFLAGS = -module -avoid-version -shared -Wl,--version-script=$(srcdir)/%D%/preload.map

# The part of an advisor that is the same for every version.
libllvmroots_la_SOURCES = \
	%D%/judge.cpp %D%/judge.h \
	%D%/root.cpp %D%/root.h \
	%D%/rust_names.c %D%/rust_names.h \
	%D%/session.c %D%/session.h
libllvmroots_la_CPPFLAGS = $(module_cppflags)
libllvmroots_la_CXXFLAGS = $(llvm_cxxflags)
libllvmroots_la_LIBADD = libllvmtools.la libcode.la

# all.cpp includes these.
EXTRA_DIST += \
	%D%/advisor.cpp %D%/advisor.h \
	%D%/cost_model.cpp %D%/cost_model.h \
	%D%/forced_inlines.cpp %D%/forced_inlines.h \
	%D%/inlining.cpp %D%/inlining.h \
	%D%/link_output.cpp %D%/link_output.h \
	%D%/names.cpp \
	%D%/plugin.cpp \
	%D%/remaining_calls.cpp %D%/remaining_calls.h \
	%D%/sites.cpp %D%/sites.h \
	%D%/sizes.cpp %D%/sizes.h

# An advisor is not linked with LLVM, because it must use the copy that is already in the compiler.
if LLVM_18
pkglib_LTLIBRARIES += inlay-llvm-18.la
endif
inlay_llvm_18_la_SOURCES = %D%/all.cpp
inlay_llvm_18_la_CPPFLAGS = $(module_cppflags) -isystem '$(LLVM_18_INCLUDEDIR)' -DNDEBUG -DADVISOR_LLVM=18
inlay_llvm_18_la_CXXFLAGS = $(llvm_cxxflags)
inlay_llvm_18_la_LIBADD = libllvmroots.la
inlay_llvm_18_la_LDFLAGS = $(llvm_ldflags)

if LLVM_19
pkglib_LTLIBRARIES += inlay-llvm-19.la
endif
inlay_llvm_19_la_SOURCES = %D%/all.cpp
inlay_llvm_19_la_CPPFLAGS = $(module_cppflags) -isystem '$(LLVM_19_INCLUDEDIR)' -DNDEBUG -DADVISOR_LLVM=19
inlay_llvm_19_la_CXXFLAGS = $(llvm_cxxflags)
inlay_llvm_19_la_LIBADD = libllvmroots.la
inlay_llvm_19_la_LDFLAGS = $(llvm_ldflags)

if LLVM_20
pkglib_LTLIBRARIES += inlay-llvm-20.la
endif
inlay_llvm_20_la_SOURCES = %D%/all.cpp
inlay_llvm_20_la_CPPFLAGS = $(module_cppflags) -isystem '$(LLVM_20_INCLUDEDIR)' -DNDEBUG -DADVISOR_LLVM=20
inlay_llvm_20_la_CXXFLAGS = $(llvm_cxxflags)
inlay_llvm_20_la_LIBADD = libllvmroots.la
inlay_llvm_20_la_LDFLAGS = $(llvm_ldflags)

if LLVM_21
pkglib_LTLIBRARIES += inlay-llvm-21.la
endif
inlay_llvm_21_la_SOURCES = %D%/all.cpp
inlay_llvm_21_la_CPPFLAGS = $(module_cppflags) -isystem '$(LLVM_21_INCLUDEDIR)' -DNDEBUG -DADVISOR_LLVM=21
inlay_llvm_21_la_CXXFLAGS = $(llvm_cxxflags)
inlay_llvm_21_la_LIBADD = libllvmroots.la
inlay_llvm_21_la_LDFLAGS = $(llvm_ldflags)

if LLVM_22
pkglib_LTLIBRARIES += inlay-llvm-22.la
endif
inlay_llvm_22_la_SOURCES = %D%/all.cpp
inlay_llvm_22_la_CPPFLAGS = $(module_cppflags) -isystem '$(LLVM_22_INCLUDEDIR)' -DNDEBUG -DADVISOR_LLVM=22
inlay_llvm_22_la_CXXFLAGS = $(llvm_cxxflags)
inlay_llvm_22_la_LIBADD = libllvmroots.la
inlay_llvm_22_la_LDFLAGS = $(llvm_ldflags)
