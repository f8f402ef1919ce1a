# A game's levels, from their sources into build/. The tools must be on the PATH.
#
# make           check, preview and compile every level; -j is safe
# make check     only check them, by rules.json; CHECK_FLAGS go to mapcheck
# make previews  only draw them, even those that fail the check
#
# A level is drawn by hand as levels/NAME.map, or generated: levels/NAME.gen has mapgen's arguments,
# and levels/NAME.paint the mappaint verbs that finish it.

DRAWN := $(wildcard levels/*.map)
GENERATED := $(patsubst levels/%.gen,build/%.map,$(wildcard levels/*.gen))
NAMES := $(basename $(notdir $(DRAWN) $(GENERATED)))

map_of = $(filter %/$1.map,$(DRAWN) $(GENERATED))

# Notes the tilesets, templates and images that the target came from, for the next run.
NOTE_NEEDS = mapinfo --deps --target $@ $< -o $@.d

.PHONY: all check previews clean
.DELETE_ON_ERROR:
.SECONDEXPANSION:

all: previews $(NAMES:%=build/%.mapb)
check: $(NAMES:%=build/%.checked)
previews: $(NAMES:%=build/%.png)

$(GENERATED): build/%.map: levels/%.gen levels/%.paint Makefile | build
	xargs mapgen < $< | mappaint -s levels/$*.paint -o $@
	mapinfo --deps $@ -o $@.d

$(NAMES:%=build/%.checked): build/%.checked: $$(call map_of,$$*) rules.json Makefile | build
	mapcheck --strict --rules rules.json $(CHECK_FLAGS) $<
	$(NOTE_NEEDS)
	@touch $@

build/%.png: $$(call map_of,$$*) Makefile | build
	maprender $< --scale 2 -o $@
	$(NOTE_NEEDS)

# What the game loads. Its tilesets are inside it, and only their pictures are not.
build/%.mapb: $$(call map_of,$$*) build/%.checked
	mapconv --embed $< -o $@

build:
	mkdir -p $@

clean:
	rm -rf build

-include $(wildcard build/*.d)
