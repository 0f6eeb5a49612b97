# Reads thud's files with programs that we did not write. INTEROP_PYTHON names an interpreter that
# has h5py, meshio and vtk already; otherwise they are installed under the build folder.
INTEROP_ENVIRONMENT := $(BUILD)/interop
INTEROP_PYTHON ?= $(INTEROP_ENVIRONMENT)/bin/python

.PHONY: interop
interop: ## Read the output with VTK, h5py and meshio
	@$(REQUIRE) build
	+@$(SUBMAKE) $(THUD) $(filter $(INTEROP_ENVIRONMENT)/%,$(INTEROP_PYTHON))
	THUD='$(abspath $(THUD))' $(INTEROP_PYTHON) -B -W ignore::DeprecationWarning tests/interop/test_readers.py

# Debian 12's VTK is too old for VTKHDF over time.
$(INTEROP_ENVIRONMENT)/bin/python:
	@rm -rf $(INTEROP_ENVIRONMENT)
ifeq ($(INSTALL_PACKAGES),yes)
	@set -e; trap 'rm -rf $(INTEROP_ENVIRONMENT)' EXIT; if command -v micromamba >/dev/null; then \
	  (set -x; micromamba create -y -q -p '$(abspath $(INTEROP_ENVIRONMENT))' -c conda-forge \
	    'vtk-base>=9.3' h5py meshio); \
	else \
	  $(REQUIRE) interop; \
	  (set -x; python3 -m venv $(INTEROP_ENVIRONMENT); $@ -m pip install -q 'vtk>=9.3' h5py meshio); \
	fi; trap - EXIT
else
	@echo 'Missing: a Python with vtk, h5py and meshio. Name one with INTEROP_PYTHON.' >&2; false
endif
