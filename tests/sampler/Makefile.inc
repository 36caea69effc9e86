unit_sources += %D%/sample_file_test.c

# Only the .NET module asks for samples, and only on x64.
if CORECLR
if !ARM64
unit_sources += $(coreclr_finish_call) \
	%D%/forbid_perf.h \
	%D%/harm_test.c \
	%D%/sampled.c %D%/sampled.h \
	%D%/spins.c %D%/spins.h \
	%D%/truth_test.c

# The same through the command, on .NET.
TESTS += tests/dotnet/sampling.sh
check_PROGRAMS += tests/sampler/without_perf
tests_sampler_without_perf_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
check_LTLIBRARIES += tests/dotnet/native_guest.la
tests_dotnet_native_guest_la_SOURCES = tests/dotnet/native_guest.c
tests_dotnet_native_guest_la_LDFLAGS = $(test_module_flags)
endif
endif
