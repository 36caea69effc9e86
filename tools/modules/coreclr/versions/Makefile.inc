coreclr_version_sources = \
	%D%/dotnet_8.c \
	%D%/dotnet_9.c \
	%D%/dotnet_10.c \
	%D%/known_runtimes.c \
	%D%/runtime.h
