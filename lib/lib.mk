# The library, and the rule that compiles every C file of the project.
VERSION := $(shell sed -n 's/^\#define THUD_VERSION "\(.*\)"/\1/p' lib/include/thud/version.h)
SONAME := libthud.so.$(firstword $(subst ., ,$(VERSION)))
STATIC_LIBRARY := $(BUILD)/libthud.a
SHARED_LIBRARY := $(BUILD)/libthud.so.$(VERSION)

CFLAGS ?= -O3 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
  -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla
# The arithmetic that was proved. These come after CFLAGS so that a user's flags cannot undo them.
ARITHMETIC := -fno-fast-math -ffp-contract=off -fno-math-errno

package_flags = $(shell pkg-config $(1) 2>/dev/null)
SYSTEM_INCLUDES := $(patsubst -I%,-isystem %,$(call package_flags,--cflags hdf5 inih) \
  -I/usr/include/suitesparse)
THUD_CPPFLAGS := -D_GNU_SOURCE -Ilib/include -Ilib -I. -I$(BUILD)/generated $(SYSTEM_INCLUDES)
THUD_CFLAGS = -std=c11 $(WARNINGS) $(CFLAGS) $(VARIANT_FLAGS) $(ARITHMETIC) \
  -pthread -fopenmp -fPIC -fvisibility=hidden -fno-semantic-interposition
LIBRARY_LIBS := $(call package_flags,--libs hdf5 inih) -lcholmod -lopenblas -fopenmp -lm
GSL_LIBS := -lgsl

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
LIBRARY_SOURCES := $(sort $(wildcard lib/*/*.c lib/*/*/*.c))

# Rewritten only when the flags change, which then rebuilds every object.
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(CC) $(CPPFLAGS) $(THUD_CFLAGS)' | cmp -s - $@ || echo '$(CC) $(CPPFLAGS) $(THUD_CFLAGS)' >$@
.PHONY: FORCE

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(THUD_CPPFLAGS) $(CPPFLAGS) $(THUD_CFLAGS) -MMD -MP -c $< -o $@

$(STATIC_LIBRARY): $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

# $(call link,LIBS) is the recipe of every program. CFLAGS stay out of it: -ffast-math at link time
# would flush subnormal numbers to zero in the whole process.
link = @mkdir -p $(@D); echo "ld $@"; \
  $(CC) $(VARIANT_FLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) \
  -Wl,--as-needed $(1) $(LIBRARY_LIBS)

$(SHARED_LIBRARY): $(call objects,$(LIBRARY_SOURCES))
	$(call link,-shared -Xlinker -soname=$(SONAME) -Xlinker --no-undefined)
