# The scripts that the command carries: a row of {name, bytes} for each plots/*.gp.
PLOT_SCRIPTS := $(sort $(wildcard plots/*.gp))
EMBEDDED_SCRIPTS := $(BUILD)/generated/plot_scripts.h
GENERATED_HEADERS += $(EMBEDDED_SCRIPTS)

$(EMBEDDED_SCRIPTS): $(PLOT_SCRIPTS)
	@mkdir -p $(@D)
	@for script in $^; do \
	  echo "{\"$$(basename $$script .gp)\", (const unsigned char[]){"; \
	  od -An -v -tu1 $$script | sed 's/[0-9][0-9]*/&,/g'; \
	  echo '0}},'; \
	done >$@
$(call objects,experiments/plot/scripts.c): $(EMBEDDED_SCRIPTS)
GNUPLOT_OBJECTS := $(call objects,experiments/plot/gnuplot.c experiments/plot/scripts.c)
