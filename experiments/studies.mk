# `make studies`: experiments/studies/run holds the sweeps, and `judge` the criteria.
MESHERS := $(BUILD)/studies/disc $(BUILD)/studies/sphere
STUDY_PROGRAMS := $(BUILD)/studies/judge $(MESHERS) $(EXPERIMENT)
JUDGE_SOURCES := $(sort $(wildcard experiments/studies/*.c)) \
  experiments/cli/sweep/distance.c experiments/reproduce/stored.c

# The report is written whatever the verdict, so that it shows a miss too.
.PHONY: studies
studies: ## Run the convergence studies and add them to the report (STUDIES=name for one)
	@$(REQUIRE) build plots
	+@$(SUBMAKE) $(THUD) $(STUDY_PROGRAMS)
	@JOBS=$(JOBS) experiments/studies/run $(BUILD) data/out/studies plots/out/studies $(STUDIES); \
	  echo $$? >$(BUILD)/studies/status
	+@$(MAKE) report
	@exit $$(cat $(BUILD)/studies/status)
	@echo 'Open plots/out/index.html'

$(BUILD)/studies/judge: $(call objects,$(JUDGE_SOURCES)) $(GNUPLOT_OBJECTS) $(STATIC_LIBRARY)
	$(call link,$(GSL_LIBS))

$(MESHERS): $(BUILD)/studies/%: $(BUILD)/obj/experiments/studies/meshes/%.o
	$(call link,)

test-programs: $(if $(filter test_studies,$(or $(ONLY),test_studies)),$(STUDY_PROGRAMS))
