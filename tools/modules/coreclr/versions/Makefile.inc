coreclr_version_sources = \
	%D%/dotnet_8.c \
	%D%/dotnet_9.c \
	%D%/dotnet_10.c %D%/dotnet_11.c %D%/known_versions.h \
	%D%/known_runtimes.c \
	%D%/runtime.h
