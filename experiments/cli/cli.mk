# The thud command.
THUD := $(BUILD)/thud
$(THUD): $(call objects,$(sort $(wildcard experiments/cli/*.c experiments/plot/*.c experiments/sweep/*.c))) $(STATIC_LIBRARY)
	$(call link,$(GSL_LIBS))
