# The benchmark suite.
unit_sources += bench/file_scan.c bench/file_scan.h tests/unit/file_scan_test.c
