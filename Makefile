# A thin front for CMake that first installs what is missing. See docs/building.md.
PRESET ?= release
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: all benchmarks configure demo package test tsan format lint clean
.NOTPARALLEL:

all: configure
	cmake --build --preset $(PRESET) --parallel $(JOBS) --target highvane_program highvane_shared

benchmarks: configure
	cmake --build --preset $(PRESET) --parallel $(JOBS) --target benchmarks

configure:
	@scripts/setup $(if $(filter test,$(MAKECMDGOALS)),--test)
	cmake --preset $(PRESET) --log-level=WARNING

demo: all
	build/$(PRESET)/bin/highvane render demo:town -o demo.png --set msaa=4 --set shadow_size=2048 --set shadow_taps=4
	@echo "Wrote demo.png"

package: all
	cpack --config build/$(PRESET)/CPackConfig.cmake

test: configure
	cmake --build --preset $(PRESET) --parallel $(JOBS)
	ctest --preset $(PRESET) --parallel $(JOBS)

tsan:
	$(MAKE) test PRESET=tsan

format:
	@scripts/setup --lint
	scripts/format

lint:
	@scripts/setup --lint
	scripts/format --check
	shellcheck .ci/run scripts/* tests/repository/*.sh
	JOBS=$(JOBS) scripts/lint

clean:
	rm -rf build demo.png
