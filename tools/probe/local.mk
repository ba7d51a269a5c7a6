# trivet-probe is made from the macros. The tarball carries trivet-probe.in, so
# building a release needs no autom4te.
bin_SCRIPTS += tools/probe/trivet-probe
dist_man_MANS += tools/probe/trivet-probe.1
EXTRA_DIST += tools/probe/facts-to-m4 tools/probe/trivet-probe.as tools/probe/trivet-probe.in
CLEANFILES += tools/probe/trivet-probe
MAINTAINERCLEANFILES += tools/probe/trivet-probe.in

tools/probe/trivet-probe.in: tools/probe/trivet-probe.as $(trivet_macros)
	$(AM_V_GEN)$(MKDIR_P) tools/probe && \
	$${AUTOM4TE:-autom4te} --language=m4sh --no-cache -I $(srcdir) \
	  -o $@.tmp $(srcdir)/tools/probe/trivet-probe.as && \
	mv $@.tmp $@

tools/probe/trivet-probe: tools/probe/trivet-probe.in Makefile
	$(AM_V_GEN)$(MKDIR_P) tools/probe && \
	template=$@.in && { test -f $$template || template=$(srcdir)/$@.in; } && \
	sed 's/[@]PACKAGE_VERSION@/$(PACKAGE_VERSION)/' $$template >$@.tmp && \
	chmod +x $@.tmp && mv $@.tmp $@
