pkgconfig_DATA = redist/trivet.pc

# Libtool's .la files hold absolute paths, which a moved tree would outlive.
install-data-hook: finish-cuda-install
	rm -f '$(DESTDIR)$(libdir)/libtrivet.la'

# The module alone, for a library that is built apart.
.PHONY: cuda-module install-cuda-module finish-cuda-install
if CUDA_MODULE
cuda-module: cuda.la
else
cuda-module:
	@echo "There is no CUDA module in this build; configure a shared one --with-cuda." >&2; exit 1
endif

# Automake's own rule would build and install the library first.
install-cuda-module: cuda-module
	$(MKDIR_P) '$(DESTDIR)$(moduledir)'
	$(LIBTOOL) --mode=install $(INSTALL) cuda.la '$(DESTDIR)$(moduledir)'
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) finish-cuda-install

finish-cuda-install:
	rm -f '$(DESTDIR)$(moduledir)/cuda.la' '$(DESTDIR)$(moduledir)/cuda.dll.a'
if CUDART_SHIPPED
	$(MKDIR_P) '$(DESTDIR)$(moduledir)'
	test -z '$(CUDA_LICENSE_FILE)' || \
	    $(INSTALL_DATA) '$(CUDA_LICENSE_FILE)' '$(DESTDIR)$(moduledir)/libcudart-LICENSE.txt'
endif
if CUDART_BUNDLED
	$(INSTALL_DATA) '$(CUDA_RUNTIME_FILE)' '$(DESTDIR)$(moduledir)/$(CUDA_RUNTIME_SONAME)'
endif
if CUDART_ARCHIVE
	$(INSTALL_DATA) '$(CUDA_cudart_static_FILE)' '$(DESTDIR)$(moduledir)/libcudart_static.a'
endif

# Without the .la files, libtool cannot uninstall these itself.
uninstall-local:
	rm -f '$(DESTDIR)$(libdir)'/libtrivet.so* '$(DESTDIR)$(libdir)/libtrivet.a'
	rm -f '$(DESTDIR)$(libdir)'/libtrivet*.dylib '$(DESTDIR)$(libdir)/libtrivet.dll.a'
	rm -f '$(DESTDIR)$(bindir)'/libtrivet-*.dll
	rm -f '$(DESTDIR)$(moduledir)/cuda$(MODULE_SUFFIX)' '$(DESTDIR)$(moduledir)'/*cudart*
