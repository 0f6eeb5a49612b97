# `make reproduce`, first half: scenes to HDF5 files, and those to claims. plots/ draws them.
EXPERIMENT := $(BUILD)/reproduce/experiment
CLAIMS := $(BUILD)/reproduce/claims
DRAW := $(BUILD)/reproduce/draw
reproduce_objects = $(call objects,$(patsubst %,experiments/reproduce/%.c,stored $(1)))

$(EXPERIMENT): $(call reproduce_objects,experiment ball_experiments gradient) $(STATIC_LIBRARY)
	$(call link,$(GSL_LIBS))
$(CLAIMS): $(call reproduce_objects,claims ball_claims block_claims) $(STATIC_LIBRARY)
	$(call link,)
$(DRAW): $(call reproduce_objects,draw) $(GNUPLOT_OBJECTS) $(STATIC_LIBRARY)
	$(call link,)
test-programs: $(if $(filter test_reproduce,$(or $(ONLY),test_reproduce)), \
  $(EXPERIMENT) $(CLAIMS) $(DRAW))

# The chapter's ball in other situations, and what each changes in ball.ini.
BALL_CASES := ball-impact ball-rising ball-cutoff ball-long-tick ball-coarse
overrides_ball-impact := 'ball.position=0 0.2' 'ball.velocity=1.5 -4' time.steps=10
overrides_ball-rising := 'ball.position=0 0.2' 'ball.velocity=0 2' time.steps=50
overrides_ball-cutoff := 'ball.position=0 0.2' 'ball.velocity=0 -0.2' time.steps=1
overrides_ball-long-tick := time.dt=2.5 time.steps=1
overrides_ball-coarse := time.dt=0.1 time.steps=40
overrides_clamp := $(overrides_ball-coarse)

stored = $(patsubst %,data/out/%.h5,$(1))
SCENE_RUNS := $(call stored,ball hand block $(EXAMPLE_NAMES))
BALL_RUNS := $(call stored,$(BALL_CASES))
BALL_EXPERIMENTS := $(call stored,projection rk4 root clamp)
EXPERIMENT_RUNS := $(BALL_EXPERIMENTS) $(call stored,gradient)
CHECKS := $(patsubst %.h5,%.check,$(SCENE_RUNS) $(BALL_RUNS))
MEASURED := $(call stored,ball hand block) $(BALL_RUNS) $(EXPERIMENT_RUNS)

$(SCENE_RUNS): data/out/%.h5: experiments/scenes/%.ini
$(call stored,$(EXAMPLE_NAMES)): data/out/%.h5: data/meshes/%.msh
$(BALL_RUNS) $(BALL_EXPERIMENTS): experiments/scenes/ball.ini experiments/reproduce.mk
$(call stored,gradient): experiments/scenes/block.ini

# The command carries the plot scripts, which change no run. So a run depends on the code that
# computes it, and only waits for the command.
RUN_CODE := $(STATIC_LIBRARY) $(call objects,$(wildcard experiments/cli/*.c))

$(SCENE_RUNS) $(BALL_RUNS): data/out/%.h5: $(RUN_CODE) | $(THUD)
	@mkdir -p $(@D); echo "run $@"
	@$(THUD) run $(filter %.ini,$^) $(overrides_$*) -o $@ >data/out/$*.log 2>&1 || \
	  { cat data/out/$*.log >&2; false; }

$(EXPERIMENT_RUNS): data/out/%.h5: $(EXPERIMENT)
	@mkdir -p $(@D); echo "run $@"
	@rm -f $@; $(EXPERIMENT) $* $(filter %.ini,$^) $@ $(overrides_$*)

$(CHECKS): %.check: %.h5 $(RUN_CODE) | $(THUD)
	@echo "check $<"
	@$(THUD) check $< >$@ || { cat $@; false; }

data/out/claims.tsv: data/claims.tsv $(MEASURED) $(CLAIMS)
	@$(CLAIMS) $< data/out --tsv >$@

report-page: $(CHECKS)

# The report is written first, so that it shows a miss too.
.PHONY: reproduce verdicts
reproduce: report ## Regenerate every number and figure of both documents, in plots/out/index.html
	+@$(SUBMAKE) verdicts
	@echo 'Open plots/out/index.html'

verdicts: $(CLAIMS) $(MEASURED) $(CHECKS)
	@$(CLAIMS) data/claims.tsv data/out
