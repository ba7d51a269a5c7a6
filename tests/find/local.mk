# Build rules for tests/find.
