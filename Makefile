# make run, make test: see README.md. The other targets are in docs/testing.md.

# One compiler and one set of tags: any change of either rebuilds GLFW from cold,
# and clang does that five times faster than gcc.
ifeq ($(origin CC),default)
CC = $(shell command -v clang || echo cc)
endif
GO = CC=$(CC) CGO_ENABLED=1 go
TAGS = no_emoji

# Property tests are repeatable. Another seed looks further.
export RAPID_SEED ?= 1

PREFIX = /usr/local

LINT_VERSION = v2.15.0
LINT = .tools/golangci-lint-$(LINT_VERSION)
DEADCODE_VERSION = v0.53.0
DEADCODE = .tools/deadcode-$(DEADCODE_VERSION)
NFPM_VERSION = v2.48.0
NFPM = .tools/nfpm-$(NFPM_VERSION)
JS_TOOLS = .ci/js/node_modules

# Where .ci/install puts the ntfy server that it fetches.
export PATH := $(PATH):$(CURDIR)/.tools/ntfy/bin

# The sources of the releases, named by their commits. This build plays with 1.1.0, and opens what either stored.
SOURCE_1.0 = .tools/release-9c5f1d5
SOURCE_1.1 = .tools/release-65fac82

.PHONY: run build test race lint mac objc deadcode e2e e2e-hosts e2e-soak compat shots bench tools install package notices wine fresh

run: build
	bin/bullpen

tools:
	@.ci/install build

build: tools
	$(GO) build -tags $(TAGS) -ldflags '-s -w' -o bin/bullpen .

# The window's tests take the longest and keep to one core, so they start first. Others mostly wait, hence three at once.
test: tools
	$(GO) test -tags $(TAGS) -p 3 ./app/ui ./...

# It leaves out the long tests that keep to one goroutine, which make test runs: the gallery of every screen,
# the seeded damage to a profile, and any that skips itself under -short.
race: tools
	$(GO) test -tags $(TAGS) -race -short -skip 'Gallery|Harmless' -timeout 15m $$(.ci/concurrent)

lint: tools deadcode mac $(if $(shell command -v apt-get),objc) $(LINT) $(JS_TOOLS)
	$(GO) vet -tags $(TAGS) ./...
	$(GO) vet -tags $(TAGS),probe,e2e,compat,mutants,packages ./...
	CC=$(CC) $(LINT) run
	$(JS_TOOLS)/.bin/eslint --config .ci/js/eslint.config.mjs --max-warnings 0 app/web/page
	$(JS_TOOLS)/.bin/tsc --project .ci/js
	.ci/notices | cmp - assets/notices.txt

# Nothing here can compile for a Mac. So its Go is type-checked, and on Debian its Objective-C against GNUstep's headers.
mac:
	go run ./.ci/mac $(TAGS)

objc:
	@.ci/install objc
	clang -fsyntax-only -Wall -Werror -fobjc-runtime=macosx -I .ci/mac -include AppleEvents.h \
		-isystem /usr/include/GNUstep -isystem "$$(gcc -print-file-name=include)" $$(find app net -name '*.m')

# Fails on the functions that the program cannot reach, and prints them. It reads only this system's files.
deadcode: tools $(DEADCODE)
	@found=$$(CC=$(CC) CGO_ENABLED=1 $(DEADCODE) -tags $(TAGS),probe -f '{{range .Funcs}}{{println $$.Path .Name}}{{end}}' ./...) && \
		! printf '%s' "$$found" | grep -v '^[^ ]*test '

$(DEADCODE):
	GOBIN=$(CURDIR)/.tools go install golang.org/x/tools/cmd/deadcode@$(DEADCODE_VERSION)
	mv .tools/deadcode $@

notices:
	.ci/notices >assets/notices.txt

$(LINT):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .tools/golangci-lint $@

$(JS_TOOLS): .ci/js/package-lock.json
	@.ci/install lint
	cd .ci/js && npm ci --ignore-scripts --no-audit --no-fund

# The probe build differs from the release by one file, which lets a test read the window.
bin/bullpen-probe: tools
	$(GO) build -tags $(TAGS),probe -ldflags '-s -w' -o $@ .

# The hosts mostly wait, so the soak runs beside them. Its priority is low, but not so low that its links time out.
e2e: build bin/bullpen-probe
	@.ci/install e2e
	$(MAKE) --no-print-directory -j 2 e2e-hosts $(if $(ARGS),,e2e-soak)

e2e-hosts:
	@.ci/install ntfy
	$(GO) test -tags $(TAGS),e2e -count 1 -timeout 20m -parallel 4 ./app/e2e $(ARGS)

e2e-soak:
	nice -n 10 env $(GO) test -tags $(TAGS),e2e -timeout 20m -run Thousand ./app/play
	nice -n 19 env $(GO) test -tags $(TAGS),mutants -timeout 20m -run Planted ./net/duel

.tools/release-%:
	@git cat-file -e '$*^{commit}' || { echo 'This target needs a clone with its history: run git fetch --unshallow.' >&2; exit 1; }
	rm -rf $@.part && mkdir -p $@.part
	git archive $* | tar -x -C $@.part
	mv $@.part $@

bin/release-1.0: | tools $(SOURCE_1.0)
bin/release-1.1: | tools $(SOURCE_1.1)
bin/release-1.0 bin/release-1.1: bin/release-%:
	cd $(SOURCE_$*) && $(GO) build -buildvcs=false -tags $(TAGS),probe -ldflags '-s -w' -o $(CURDIR)/$@-probe .
	cd $(SOURCE_$*) && $(GO) build -buildvcs=false -tags $(TAGS) -ldflags '-s -w' -o $(CURDIR)/$@ .

compat: build bin/bullpen-probe bin/release-1.0 bin/release-1.1
	@.ci/install e2e
	@.ci/install ntfy
	TAGS=$(TAGS) $(GO) test -tags $(TAGS),e2e,compat -count 1 -timeout 15m -parallel 4 -run Release ./app/e2e $(ARGS)

shots: tools
	$(GO) test -tags $(TAGS) -count 1 -run Gallery ./app/ui -shots $(CURDIR)/shots

bench: build bin/bullpen-probe
	@.ci/install e2e
	@.ci/install ntfy
	$(GO) build -tags $(TAGS) -ldflags '-s -w' -o bin/bare ./app/e2e/testdata/bare
	$(GO) test -tags $(TAGS),e2e -p 1 -run '^$$' -bench '$(or $(ONLY),.)' -benchtime 1x -timeout 60m ./...

bin/share: build
	rm -rf $@ && $(GO) run ./app/cli/sharegen $@

install: build bin/share
	DESTDIR='$(DESTDIR)' BINARY=bin/bullpen ASSETS=assets assets/packaging/install '$(PREFIX)'

$(NFPM):
	GOBIN=$(CURDIR)/.tools go install github.com/goreleaser/nfpm/v2/cmd/nfpm@$(NFPM_VERSION)
	mv .tools/nfpm $@

package: build bin/share $(if $(filter Linux,$(shell uname)),$(NFPM))
	NFPM=$(CURDIR)/$(NFPM) .ci/package

# Two slow checks of the packages, which .ci/run leaves out.
PACKAGE_TEST = $(GO) test -tags $(TAGS),e2e,packages -count 1 -timeout 60m -v ./app/e2e -run

wine: package bin/bullpen-probe
	@.ci/install e2e
	@.ci/install wine
	$(PACKAGE_TEST) Wine

fresh: package bin/bullpen-probe $(SOURCE_1.1)
	@.ci/install e2e
	@.ci/install fresh
	GOFLAGS=-buildvcs=false $(MAKE) -C $(SOURCE_1.1) package
	.ci/fresh prepare $(SOURCE_1.1)/dist/*.deb
	$(PACKAGE_TEST) Fresh
