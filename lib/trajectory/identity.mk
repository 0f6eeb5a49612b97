# The identity that trajectories store, so that a sweep can tell results of another build.
IDENTITY := $(BUILD)/generated/identity.h
GENERATED_HEADERS += $(IDENTITY)

$(IDENTITY): $(BUILD)/flags $(LIBRARY_SOURCES) $(sort $(wildcard lib/*/*.h lib/*/*/*.h))
	@mkdir -p $(@D)
	@echo "#define THUD_BUILD_IDENTITY \"$$({ $(CC) --version; cat $^; } | sha256sum | cut -c -16)\"" >$@

$(call objects,lib/trajectory/identity.c): $(IDENTITY)
