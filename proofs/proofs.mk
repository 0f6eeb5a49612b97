# proofs/prove describes the conventions. PROVE_JOBS is the number of provers that run at once.
# WP spends more than half its time asleep between polls of its provers, so three share a core.
PROVE_JOBS ?= $(shell echo $$((3 * $(JOBS))))
PROVE_OUT := $(BUILD)/proofs
PROVE = PROVE_JOBS=$(PROVE_JOBS) PROVE_OUT=$(PROVE_OUT)

.PHONY: prove proofs-page
prove: ## Prove lib/core (FUNCTION=name for one function)
	@$(REQUIRE) prove
ifdef FUNCTION
	@$(PROVE) proofs/prove --function '$(FUNCTION)'
else
	@proofs/page
	+@$(MAKE) -s $(PROVE_OUT)/selftest.passed
	@$(PROVE) proofs/prove
endif

proofs-page: ## Copy the theorems of proofs/theorems into proofs/README.md
	@proofs/page --update

$(PROVE_OUT)/selftest.passed: proofs/selftest proofs/prove proofs/page $(wildcard proofs/driver/*)
	@$(PROVE) proofs/selftest
	@touch $@
