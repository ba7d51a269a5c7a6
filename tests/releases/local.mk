shell_tests += tests/releases/releases.sh
EXTRA_DIST += tests/releases

# clang-tidy reads the programs, which include their release's generated headers.
.PHONY: frozen-headers
lint-headers: frozen-headers
frozen-headers:
	$(AM_V_at)for archive in $(srcdir)/tests/releases/*/frozen.tar.gz; do \
	    tar -xzf $$archive --wildcards --no-wildcards-match-slash 'frozen/*.h' || exit; \
	done
CLEANFILES += frozen/*.h
