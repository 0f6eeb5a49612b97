# proofs/prove describes the conventions. PROVE_JOBS is the number of provers that run at once.
# WP spends nearly half its time waiting on its provers, so two share a core.
PROVE_JOBS ?= $(shell echo $$((2 * $(JOBS))))
PROVE_OUT := $(BUILD)/proofs
PROVE = PROVE_JOBS=$(PROVE_JOBS) PROVE_OUT=$(PROVE_OUT)

.PHONY: prove
prove: ## Prove lib/core (FUNCTION=name for one function)
	@$(REQUIRE) prove
ifdef FUNCTION
	@$(PROVE) proofs/prove --function '$(FUNCTION)'
else
	+@$(MAKE) -s $(PROVE_OUT)/selftest.passed
	@$(PROVE) proofs/prove
	@awk -f proofs/driver/page.awk $(PROVE_OUT)/summary.tsv proofs/README.md >$(PROVE_OUT)/README.md
	@cmp -s $(PROVE_OUT)/README.md proofs/README.md || cp -v $(PROVE_OUT)/README.md proofs/README.md
endif

$(PROVE_OUT)/selftest.passed: proofs/selftest proofs/prove $(wildcard proofs/driver/*)
	@$(PROVE) proofs/selftest
	@touch $@
