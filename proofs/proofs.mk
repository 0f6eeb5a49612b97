# proofs/prove describes the conventions. PROVE_JOBS is the number of provers that run at once.
PROVE_JOBS ?= $(JOBS)

.PHONY: prove
prove: ## Prove lib/core (FUNCTION=name for one function)
	@$(REQUIRE) prove
	@PROVE_JOBS=$(PROVE_JOBS) PROVE_OUT=$(BUILD)/proofs proofs/prove $(if $(FUNCTION),--function $(FUNCTION))
