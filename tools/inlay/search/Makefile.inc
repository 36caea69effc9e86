include %D%/bisect/Makefile.inc
include %D%/check/Makefile.inc
include %D%/timing/Makefile.inc
include %D%/output/Makefile.inc
include %D%/tune/Makefile.inc
