# Build rules for tools/probe.
