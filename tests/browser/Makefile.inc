TESTS += %D%/page.sh
EXTRA_DIST += %D%/page.sh %D%/dotnet.sh %D%/Marks.cs $(srcdir)/%D%/*.py
