# The fragments that users copy into their own projects.
automake_fragmentdir = $(datadir)/trivet
dist_automake_fragment_DATA = redist/automake/trivet-cuda.am redist/automake/trivet-kernels.am
