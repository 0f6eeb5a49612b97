# The thud command.
THUD := $(BUILD)/thud
$(THUD): $(call objects,$(sort $(wildcard experiments/cli/*.c experiments/cli/plot/*.c experiments/cli/sweep/*.c))) $(STATIC_LIBRARY) \
  $(call objects,lib/base/blas_start.c)
	$(call link,$(GSL_LIBS))
