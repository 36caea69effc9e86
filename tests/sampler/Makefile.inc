unit_sources += %D%/sample_file_test.c

# Only the .NET module asks for samples, so these need its processor.
if CORECLR
unit_sources += $(coreclr_finish_call) \
	%D%/harm_test.c \
	%D%/sampled.c %D%/sampled.h \
	%D%/spins.c %D%/spins.h \
	%D%/truth_test.c
endif
