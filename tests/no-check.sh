#!/bin/sh
# Stands in for the C suite in a build that cannot run it, so that its absence is not a pass.
echo 'not ok 1 - the C suite needs Check; install the package "check" and run configure again'
echo '1..1'
