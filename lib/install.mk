# Installation, and the source tarball.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

MANUAL := $(BUILD)/thud.1
EXAMPLES := $(DESTDIR)$(DATADIR)/thud
TARBALL := $(BUILD)/thud-$(VERSION).tar.gz

$(MANUAL): experiments/cli/manual $(THUD)
	@$^ >$@

.PHONY: install dist
install: ## Install the command, libraries, headers, examples and man page (PREFIX, DESTDIR)
	@$(REQUIRE) build
	+@$(SUBMAKE) $(THUD) $(PUBLIC_LIBRARY) $(SHARED_LIBRARY) $(MANUAL)
	install -D -t "$(DESTDIR)$(BINDIR)" $(THUD)
	install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)/thud" lib/include/thud/*.h
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(PUBLIC_LIBRARY) $(SHARED_LIBRARY)
	ln -sf $(notdir $(SHARED_LIBRARY)) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libthud.so"
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/man/man1" $(MANUAL)
	install -D -m 644 -t "$(EXAMPLES)/meshes" data/meshes/*.msh
	@for scene in experiments/scenes/*.ini; do \
	  sed 's|\.\./\.\./data/meshes/|../meshes/|' $$scene | \
	    install -D -m 644 /dev/stdin "$(EXAMPLES)/scenes/$${scene##*/}" || exit; \
	done
	@printf '%s\n' "prefix=$(PREFIX)" "libdir=$(LIBDIR)" "includedir=$(INCLUDEDIR)" '' \
	  'Name: thud' 'Description: Contact simulation that comes with its proofs' \
	  'Version: $(VERSION)' 'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -lthud -lm' \
	  'Libs.private: $(LIBRARY_LIBS) -pthread' | \
	  install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/thud.pc"
	$(if $(filter /usr/%,$(DESTDIR)$(LIBDIR)),$(if $(DESTDIR),,-ldconfig))

dist: ## Pack the sources as build/thud-VERSION.tar.gz
	@mkdir -p $(BUILD)
	@tar --create --gzip --file $(TARBALL) --transform 's|^|thud-$(VERSION)/|S' \
	  --sort=name --owner=0 --group=0 --numeric-owner \
	  --exclude=data/out --exclude=plots/out --exclude=__pycache__ --exclude=.mypy_cache \
	  $(wildcard Makefile README.md lib experiments proofs data plots tests .ci .clang-* .gitignore .tools)
	@echo $(TARBALL)
