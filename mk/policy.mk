# The policy, the recorder and the example compiler.
