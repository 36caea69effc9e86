include %D%/dotnet/Makefile.inc
