.PHONY: mutants
mutants: prove ## Plant bugs in the core, and show the clause that rejects each (MUTANT=name for one)
	@PROVE_JOBS=$(PROVE_JOBS) proofs/mutants/run $(BUILD)/mutants $(PROVE_OUT)/cache $(MUTANT)
