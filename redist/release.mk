# What a release makes, and the records of its interface.
EXTRA_DIST += redist/abi redist/conan redist/conda redist/debian redist/trivet.rpmlintrc \
	redist/trivet.spec

sdk_name = $(PACKAGE)-sdk-$(VERSION)$(SDK_VARIANT)-$(host_cpu)-$(host_os)
CLEANFILES += $(sdk_name).tar.gz

.PHONY: sdk-archive
sdk-archive:
	@test '$(prefix)' != /usr || { echo "sdk-archive: a build for /usr cannot be moved;" \
	    "configure with another --prefix" >&2; exit 1; }
	@test '$(CUDART_CHOICE)' != system || { echo "sdk-archive: with --with-cudart=system it would" \
	    "need a toolkit; configure without that" >&2; exit 1; }
if WINDOWS_DLL
	@test -n '$(LLVM_DLLTOOL)' || { echo "sdk-archive: it would have no trivet.lib for Visual Studio;" \
	    "install llvm-dlltool, and configure again" >&2; exit 1; }
endif
	@case '$(PREFIX_TO_BIN) $(PREFIX_TO_LIB) $(PREFIX_TO_INCLUDE)' in *..*) echo "sdk-archive:" \
	    "bindir, libdir and includedir must lie under the prefix" >&2; exit 1;; esac
	$(AM_V_at)rm -rf sdk-archive.tmp && $(MKDIR_P) sdk-archive.tmp
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) install-strip DESTDIR='$(abs_builddir)/sdk-archive.tmp/stage' >/dev/null
	$(AM_V_GEN)sdk=sdk-archive.tmp/$(sdk_name) && mv 'sdk-archive.tmp/stage$(prefix)' $$sdk && \
	    cp -R $(srcdir)/LICENSE $(srcdir)/README.md $(srcdir)/docs $(srcdir)/examples $$sdk && \
	    chmod -R u=rwX,go=rX $$sdk && \
	    tar -czf $$sdk.tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	        $${SOURCE_DATE_EPOCH:+--mtime=@$$SOURCE_DATE_EPOCH} -C sdk-archive.tmp $(sdk_name) && \
	    mv $$sdk.tar.gz . && rm -rf sdk-archive.tmp && echo "Wrote $(sdk_name).tar.gz"

.PHONY: check-abi update-abi
check-abi update-abi: all
	$(AM_V_at)CC='$(CC)' $(SHELL) $(srcdir)/redist/abi/baseline $@ .libs/libtrivet.so
