# The manual pages of section 3, and the site.
reference_sources = $(pkginclude_HEADERS) docs/site/Doxyfile docs/site/conf.py \
	docs/site/reference.py

# Makes the folder $$made with the builder $$builder. The extensions fill the empty source folder.
run_sphinx = rm -rf $$made $$made.tmp && $(MKDIR_P) $$made.tmp/source && \
	TRIVET_BUILDER=$$builder TRIVET_VERSION='$(VERSION)' DOXYGEN='$(DOXYGEN)' \
	PYTHONDONTWRITEBYTECODE=1 $(SPHINX_BUILD) -q $(SPHINXFLAGS) -b $$builder \
	    -c $(srcdir)/docs/site -d $$made.tmp/trees $$made.tmp/source $$made && \
	rm -rf $$made.tmp

html-local:
	@test '$(DOXYGEN)' != no && test '$(SPHINX_BUILD)' != no || { echo "html: install Doxygen," \
	    "and Sphinx with Breathe, MyST and Furo, and then configure again" >&2; exit 1; }
	$(AM_V_GEN)builder=html made=html && $(run_sphinx) && echo "Open html/index.html"

if MAKE_MAN_PAGES
man_pages = man3
noinst_DATA = man3.stamp
CLEANFILES += man3.stamp
man3.stamp: $(reference_sources)
	$(AM_V_GEN)builder=man made=man3 && $(run_sphinx) && touch $@
else
man_pages = $(srcdir)/redist/man3
endif

.PHONY: dist-man-pages

# Automake's own rules would need a list of every function.
if HAVE_MAN_PAGES
install-data-local: $(noinst_DATA)
	$(MKDIR_P) '$(DESTDIR)$(mandir)/man3'
	$(INSTALL_DATA) $(man_pages)/*.3 '$(DESTDIR)$(mandir)/man3'

uninstall-hook: $(noinst_DATA)
	for page in $(man_pages)/*.3; do rm -f '$(DESTDIR)$(mandir)/man3/'"$${page##*/}"; done

dist-man-pages: $(noinst_DATA)
	$(MKDIR_P) '$(distdir)/redist/man3'
	cp $(man_pages)/*.3 '$(distdir)/redist/man3'
else
dist-man-pages:
	@echo "dist: this tarball has no manual pages of section 3, which need Doxygen, Sphinx" \
	    "and Breathe" >&2
endif

clean-local:
	rm -rf html html.tmp man3 man3.tmp
