# The .NET module, with record and replay.
