# The benchmark suite.
