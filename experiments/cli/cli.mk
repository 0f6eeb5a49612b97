# The thud command.
THUD := $(BUILD)/thud
$(THUD): $(call objects,$(sort $(wildcard experiments/cli/*.c experiments/cli/plot/*.c experiments/cli/sweep/*.c))) $(STATIC_LIBRARY)
	$(call link,$(GSL_LIBS))
