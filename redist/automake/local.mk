# Build rules for redist/automake.
