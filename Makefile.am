ACLOCAL_AMFLAGS = -I build-aux/m4
AM_CPPFLAGS = -I$(top_srcdir)/include
AM_CFLAGS = -std=c11 -ffp-contract=off -fvisibility=hidden $(COPY_CFLAGS) $(WARNING_CFLAGS)

bin_PROGRAMS =
bin_SCRIPTS =
check_PROGRAMS =
dist_man_MANS =
noinst_LTLIBRARIES =
AM_TESTS_ENVIRONMENT =
BUILT_SOURCES =
CLEANFILES =
DISTCLEANFILES =
EXTRA_DIST = LICENSE README.md docs quickstart run-tests \
	build-aux/build-in build-aux/build-quickly build-aux/check-in build-aux/check-includes \
	build-aux/describe-build build-aux/install-packages build-aux/progress-driver \
	build-aux/release-archive
EXTRA_PROGRAMS =
MAINTAINERCLEANFILES =
TESTS =

include include/local.mk
include language/local.mk
include lib/local.mk
include kernels/local.mk
include m4/local.mk
include redist/local.mk
include redist/automake/local.mk
include redist/cmake/local.mk
include redist/release.mk
include tools/bundle/local.mk
include tools/kernel/local.mk
include tools/opencl-helper/local.mk
include tools/probe/local.mk
include tools/trivet/local.mk
include tests/local.mk
include tests/find/local.mk
include tests/cmake/local.mk
include bench/local.mk
include docs/site/local.mk

# Last, since a family adds to the variables of the others.
include families.mk

# A folder in EXTRA_DIST brings what was built in it too.
dist-hook: dist-man-pages
	find '$(distdir)' \( -name '*.o' -o -name '*.log' -o -name '*.trs' -o -name .deps \
	    -o -name .dirstamp -o -name __pycache__ \) -prune -exec rm -rf {} +

mostlyclean-local:
	rm -rf .libs/trivet-0 lint sdk-archive.tmp tests/sdk
