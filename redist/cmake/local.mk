# Build rules for redist/cmake.
