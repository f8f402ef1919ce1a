# make          build the programs into bin/
# make deps     install what the build and the tests need (Debian, Ubuntu)
# make demo     render a sample level to build/demo.png
# make test     run the tests; SHARED names a folder of real maps to test on as well
# make lint     check format, warnings, includes, scripts and manual pages
# make bench    time the tools beside their peers
# make fuzz     fuzz each reader for FUZZ_SECONDS; JOBS names some of tests/fuzz/targets
# make install  copy it all under PREFIX, which is /usr/local; DESTDIR is heeded, as by uninstall
# make dist     pack the source into build/tilepipe-VERSION.tar.gz
# make deb      pack what install would copy into a Debian package in build/

BIN ?= bin
BUILD ?= build
CFLAGS ?= -O3 -g
SHARED ?= ../shared

# Each library as pkg-config names it, then as Debian does.
LIBRARIES := libpng:libpng-dev libjpeg:libjpeg-dev jansson:libjansson-dev expat:libexpat1-dev \
             zlib:zlib1g-dev libzstd:libzstd-dev libisal:libisal-dev libdeflate:libdeflate-dev \
             ncursesw:libncurses-dev
# The same for those that pkg-config does not know, by their headers.
HEADERS := gif_lib.h:libgif-dev csv.h:libcsv-dev
TOOL_PACKAGES := gcc libc6-dev pkg-config
TEST_PACKAGES := bats bsdutils ffmpeg git jq libsixel-bin lua5.4 netpbm parallel pigz \
                 pngcheck python3 tiled tmux zstd
TEST_PACKAGES += clang dpkg-dev fish g++ zsh
BENCH_PACKAGES := hyperfine libtcod-dev python3-scipy time

first = $(foreach pair,$1,$(firstword $(subst :, ,$(pair))))
second = $(foreach pair,$1,$(lastword $(subst :, ,$(pair))))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wcast-qual \
            -Wwrite-strings -Wstrict-prototypes -Wmissing-prototypes
LIBRARY_FLAGS := $(shell pkg-config --cflags $(call first,$(LIBRARIES)) 2>/dev/null)
# Fused arithmetic would round differently from one processor to the next.
COMPILE_FLAGS = -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -fno-trapping-math \
                -Ilib -Icmd -I$(BUILD)/art $(patsubst -I%,-isystem %,$(LIBRARY_FLAGS)) \
                $(WARNINGS) $(CPPFLAGS)
LINK_LIBRARIES := -Wl,--as-needed -pthread -lm -lgif -lcsv \
                  $(shell pkg-config --libs $(call first,$(LIBRARIES)) 2>/dev/null)

# cmd/cli/shortage.c watches these.
WRAPPED := malloc calloc realloc reallocarray aligned_alloc realpath
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -u __wrap_malloc $(WRAPPED:%=-Wl,--wrap=%) $^ $(LINK_LIBRARIES) -o $@

LIB_SOURCES := $(wildcard lib/*/*.c)
CLI_SOURCES := $(wildcard cmd/cli/*.c cmd/verbs/*.c)
MAIN_SOURCES := $(wildcard cmd/*.c)
EDITOR_SOURCES := $(wildcard cmd/mapedit/*.c)
TEST_SOURCES := $(wildcard tests/*.c tests/bench/*.c tests/fuzz/*.c)
SOURCES := $(LIB_SOURCES) $(CLI_SOURCES) $(MAIN_SOURCES) $(EDITOR_SOURCES) $(TEST_SOURCES)

PROGRAMS := $(MAIN_SOURCES:cmd/%.c=$(BIN)/%) $(BIN)/mapedit
TEST_PROGRAMS := $(filter-out %/mishap,$(TEST_SOURCES:%.c=$(BUILD)/%))
ART := $(patsubst samples/basic/%.txt,$(BUILD)/art/%.inc,$(wildcard samples/basic/*.txt)) \
       $(BUILD)/art/viewer.inc
ARCHIVES := $(BUILD)/libcli.a $(BUILD)/libtilepipe.a

.PHONY: all deps demo test lint bench fuzz clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAMS)

$(BUILD)/libraries-found:
	@command -v pkg-config >/dev/null || { echo 'pkg-config is missing: run "make deps"'; exit 1; }
	@missing=; \
	for pair in $(LIBRARIES); do \
	    pkg-config --exists $${pair%:*} || missing="$$missing $${pair#*:}"; done; \
	for pair in $(HEADERS); do \
	    $(CC) $(CPPFLAGS) -E -include $${pair%:*} -x c /dev/null >/dev/null 2>&1 || \
	    missing="$$missing $${pair#*:}"; done; \
	[ -z "$$missing" ] || { echo "Missing libraries:$$missing"; \
	    echo 'Run "make deps" on Debian or Ubuntu; elsewhere, install their equivalents.'; exit 1; }
	@mkdir -p $(@D) && touch $@

$(BUILD)/art/%.inc: samples/basic/%.txt lib/image/art.awk
	@mkdir -p $(@D)
	awk -f lib/image/art.awk $< > $@

$(BUILD)/art/viewer.inc: lib/render/viewer.html
	@mkdir -p $(@D)
	sed 's/["?\\]/\\&/g; s/.*/"&",/' $< > $@

$(BUILD)/%.o: %.c Makefile | $(BUILD)/libraries-found $(ART)
	@mkdir -p $(@D)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libtilepipe.a: $(LIB_SOURCES:%.c=$(BUILD)/%.o)
$(BUILD)/libcli.a: $(CLI_SOURCES:%.c=$(BUILD)/%.o)
$(ARCHIVES):
	rm -f $@ && $(AR) qcs $@ $^

$(BIN)/%: $(BUILD)/cmd/%.o $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK)

$(BIN)/mapedit: $(EDITOR_SOURCES:%.c=$(BUILD)/%.o) $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/tests/mishap.so: tests/mishap.c
	@mkdir -p $(@D)
	$(CC) $(COMPILE_FLAGS) -O1 -shared -fPIC $< -o $@

$(TEST_PROGRAMS): %: %.o $(ARCHIVES)
	$(LINK)

# The demo and installing do without the packages for the tests, among which is all of Tiled.
LIGHT_GOALS := demo install deb
PACKAGES = $(TOOL_PACKAGES) $(call second,$(LIBRARIES) $(HEADERS)) $(MORE_PACKAGES) \
           $(if $(filter-out deps $(LIGHT_GOALS),$(MAKECMDGOALS)),$(TEST_PACKAGES), \
                $(if $(filter $(LIGHT_GOALS),$(MAKECMDGOALS)),,$(TEST_PACKAGES))) \
           $(if $(filter deb,$(MAKECMDGOALS)),dpkg-dev) \
           $(if $(filter bench,$(MAKECMDGOALS)),$(BENCH_PACKAGES)) \
           $(if $(filter fuzz,$(MAKECMDGOALS)),clang libclang-rt-dev llvm)
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

deps:
	@missing=$$(for package in $(PACKAGES); do \
	    dpkg-query -W -f '$${Status}' $$package 2>/dev/null | grep -q 'ok installed' || \
	    echo $$package; done); \
	[ -z "$$missing" ] || { echo Installing $$missing; $(AS_ROOT) apt-get update -qq && \
	    $(AS_ROOT) env DEBIAN_FRONTEND=noninteractive \
	    apt-get install -qq -y --no-install-recommends $$missing; }

# These wait for "deps" if it is named too, and build in a new make that sees what it installed.
demo test lint bench fuzz: | $(filter deps,$(MAKECMDGOALS))

demo:
	$(MAKE) all
	$(BIN)/mapcost range start 14 --mark reach samples/keep.map | \
	    $(BIN)/maprender --overlay reach -o $(BUILD)/demo.png
	@echo 'The picture is $(BUILD)/demo.png'

PLACES = BIN='$(abspath $(BIN))' BUILD='$(abspath $(BUILD))' SHARED='$(abspath $(SHARED))'

test:
	$(MAKE) all $(TEST_PROGRAMS) $(BUILD)/tests/mishap.so
	$(PLACES) bats --tap --jobs "$$(nproc)" --no-parallelize-within-files tests | \
	    awk -f tests/summary.awk

bench:
	$(MAKE) all $(TEST_PROGRAMS)
	$(PLACES) tests/bench/run.sh $(JOBS)

FUZZ_SECONDS ?= 300
FUZZ_FLAGS := -O1 -g -w -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION \
              -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all

fuzz:
	$(MAKE) all
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_FLAGS)' $(BUILD)/fuzz/tests/fuzz/target
	$(PLACES) tests/fuzz/run.sh $(FUZZ_SECONDS) $(JOBS)

lint: $(ART)
	clang-format --dry-run -Werror $(SOURCES) $(wildcard lib/*/*.h cmd/*/*.h tests/*.h tests/*/*/*.c) \
	    samples/*/*.c
	shellcheck -x -P tests .ci/* tests/*.bats tests/*.bash tests/*.sh tests/bench/*.sh \
	    tests/fuzz/*.sh samples/*/*.sh samples/game/hooks/*
	pyflakes3 tests/*.py tests/bench/*.py tests/bench/peers/*.py
	mandoc -T lint -W warning man/*
	tests/check_includes.sh
	printf '%s\n' $(SOURCES) | xargs -P "$$(nproc)" -I {} \
	    clang-tidy --quiet {} -- $(COMPILE_FLAGS) -fno-caret-diagnostics

# The library for games, and installing

PREFIX ?= /usr/local
LIBDIR = $(PREFIX)/lib
ZSHDIR = $(PREFIX)/share/zsh/site-functions
MAINTAINER ?= tilepipe <tilepipe@tilepipe.invalid>

VERSION := $(shell sed -n 's/^.define TILEPIPE_VERSION "\(.*\)"/\1/p' lib/public/tilepipe.h)
# Until version 1, each minor version may change the layout of the public structs.
SONAME := libtilepipe.so.$(basename $(VERSION))
LIBRARY := $(BUILD)/libtilepipe.so.$(VERSION)

.PHONY: install uninstall dist deb

all: $(LIBRARY)

$(BUILD)/lib/%.o: COMPILE_FLAGS += -fPIC -fno-semantic-interposition

# What comes from the archive is hidden, so only the public header's names are exported.
$(LIBRARY): $(patsubst %.c,$(BUILD)/%.o,$(wildcard lib/public/*.c)) $(BUILD)/libtilepipe.a
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--exclude-libs,ALL $^ \
	    $(LINK_LIBRARIES) -o $@

TOOLS = $(notdir $(PROGRAMS))
PAGES = $(notdir $(wildcard man/*))
SAMPLES = $(shell find samples -name build -prune -o -type f -print)
TO_PREFIX = $(DESTDIR)$(PREFIX)
TO_LIB = $(DESTDIR)$(LIBDIR)
COMPLETIONS = "bash:$(TO_PREFIX)/share/bash-completion/completions/$$tool" \
              "zsh:$(DESTDIR)$(ZSHDIR)/_$$tool" \
              "fish:$(TO_PREFIX)/share/fish/vendor_completions.d/$$tool.fish"
PAGE = "$(TO_PREFIX)/share/man/man$${page\#\#*.}/$$page"
# Outside /usr the loader would not find the library, so a game is told where it is.
RUN_PATH = $(if $(filter /usr,$(PREFIX)),, -Wl,-rpath,$${libdir})
CHECK_PREFIX = case '$(PREFIX)' in /*) ;; *) echo 'PREFIX must begin with /' >&2; exit 1 ;; esac

install deb: | $(filter deps,$(MAKECMDGOALS))

install:
	@$(CHECK_PREFIX)
	$(MAKE) all
	install -D -t "$(TO_PREFIX)/bin" $(PROGRAMS)
	install -D -m 644 -t "$(TO_PREFIX)/include" lib/public/tilepipe.h
	install -D -m 644 -t "$(TO_LIB)" $(LIBRARY)
	ln -sf $(notdir $(LIBRARY)) "$(TO_LIB)/$(SONAME)"
	ln -sf $(SONAME) "$(TO_LIB)/libtilepipe.so"
	printf '%s\n' 'includedir=$(PREFIX)/include' 'libdir=$(LIBDIR)' | sed 's/ /\\ /g' | \
	    sed 's/@VERSION@/$(VERSION)/; s/@RUN_PATH@/$(RUN_PATH)/' - lib/public/tilepipe.pc.in | \
	    install -D -m 644 /dev/stdin "$(TO_LIB)/pkgconfig/tilepipe.pc"
	install -D -m 644 -t "$(TO_PREFIX)/share/doc/tilepipe" README.md CHANGELOG.md
	@for page in $(PAGES); do install -D -m 644 man/$$page $(PAGE) || exit; done
	@for file in $(SAMPLES); do mode=644; [ ! -x $$file ] || mode=755; \
	    install -D -m $$mode $$file "$(TO_PREFIX)/share/tilepipe/$$file" || exit; done
	@for tool in $(TOOLS); do for pair in $(COMPLETIONS); do \
	    install -D -m 644 /dev/null "$${pair#*:}" && \
	    $(BIN)/$$tool --completion "$${pair%%:*}" > "$${pair#*:}" || exit; done; done

uninstall:
	@$(CHECK_PREFIX)
	@for tool in $(TOOLS); do rm -f "$(TO_PREFIX)/bin/$$tool" || exit; \
	    for pair in $(COMPLETIONS); do rm -f "$${pair#*:}" || exit; done; done
	@for page in $(PAGES); do rm -f $(PAGE) || exit; done
	rm -f "$(TO_PREFIX)/include/tilepipe.h" "$(TO_LIB)/pkgconfig/tilepipe.pc" \
	    $(foreach name,libtilepipe.so $(SONAME) $(notdir $(LIBRARY)),"$(TO_LIB)/$(name)")
	rm -rf "$(TO_PREFIX)/share/tilepipe" "$(TO_PREFIX)/share/doc/tilepipe"

# It packs the files as they are, so it needs no git. SOURCE_DATE_EPOCH makes it repeatable.
dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/tilepipe-$(VERSION).tar.gz --transform 's,^,tilepipe-$(VERSION)/,S' \
	    --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX \
	    $(if $(SOURCE_DATE_EPOCH),--mtime=@$(SOURCE_DATE_EPOCH)) \
	    --exclude=build --exclude=__pycache__ --exclude='*~' \
	    .ci .clang-format .clang-tidy .gitignore CHANGELOG.md Makefile README.md \
	    cmd lib man samples tests

DEB_DIR = $(BUILD)

deb:
	rm -rf "$(DEB_DIR)/deb"
	$(MAKE) install DESTDIR="$(DEB_DIR)/deb/debian/tilepipe" PREFIX=/usr \
	    LIBDIR="/usr/lib/$$(dpkg-architecture -q DEB_HOST_MULTIARCH)" \
	    ZSHDIR=/usr/share/zsh/vendor-completions
	.ci/pack-deb "$(DEB_DIR)/deb" $(VERSION) "$(MAINTAINER)" "$(DEB_DIR)"
	rm -rf "$(DEB_DIR)/deb"

clean:
	rm -rf $(BIN) $(BUILD)

-include $(SOURCES:%.c=$(BUILD)/%.d)
