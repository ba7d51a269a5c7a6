EXTRA_DIST += tools/bundle/trivet-bundle.in
CLEANFILES += tools/bundle/trivet-bundle

if ELF
bin_SCRIPTS += tools/bundle/trivet-bundle
dist_man_MANS += tools/bundle/trivet-bundle.1
bundle_partsdir = $(pkgdatadir)/bundle
dist_bundle_parts_DATA = \
	tools/bundle/audit.sh \
	tools/bundle/binary.sh \
	tools/bundle/elf.awk \
	tools/bundle/fixed-paths.sh \
	tools/bundle/follow.sh \
	tools/bundle/inputs.sh \
	tools/bundle/libraries.sh \
	tools/bundle/licenses.sh \
	tools/bundle/loading.sh \
	tools/bundle/needs.sh \
	tools/bundle/opened.sh \
	tools/bundle/output.sh \
	tools/bundle/patch.sh \
	tools/bundle/pe.awk \
	tools/bundle/plan.sh \
	tools/bundle/record.sh \
	tools/bundle/search.sh \
	tools/bundle/support.sh \
	tools/bundle/symbols.awk \
	tools/bundle/tree.sh
dist_pkgdata_DATA = LICENSE redist/redistributable.txt
endif

tools/bundle/trivet-bundle: tools/bundle/trivet-bundle.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	sed -e 's|[@]PACKAGE_VERSION@|$(PACKAGE_VERSION)|' -e 's|[@]BIN_TO_PKGDATA@|$(BIN_TO_PKGDATA)|' \
	    $(srcdir)/$@.in >$@.tmp && \
	chmod +x $@.tmp && mv $@.tmp $@
