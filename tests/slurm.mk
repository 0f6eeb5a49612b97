# thud sweep --slurm against a real Slurm of one node, which lives in namespaces of its own.
.PHONY: test-slurm
test-slurm: ## Test sweep --slurm on a private single-node Slurm (needs root or sudo)
	@$(REQUIRE) build plots test
	+@$(SUBMAKE) $(THUD)
	@$$([ "$$(id -u)" = 0 ] || echo sudo) env BUILD='$(abspath $(BUILD))' \
	  INSTALL_PACKAGES=$(INSTALL_PACKAGES) tests/slurm/cluster tests/slurm/test_slurm.sh
