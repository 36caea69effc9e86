TESTS += %D%/page.sh
EXTRA_DIST += %D%/page.sh $(srcdir)/%D%/*.py
