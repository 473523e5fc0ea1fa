# make run, make test: see README.md. The other targets are in docs/architecture.md.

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
APIDIFF_VERSION = v0.0.0-20261113113407-e3970619a1a4
APIDIFF = .tools/apidiff-$(APIDIFF_VERSION)
NFPM_VERSION = v2.48.0
NFPM = .tools/nfpm-$(NFPM_VERSION)
JS_TOOLS = .ci/js/node_modules

# The commit of version 1.0.0, which every later build must get on with.
RELEASE = 9c5f1d5
RELEASE_DIR = .tools/release-$(RELEASE)

.PHONY: run build test lint e2e compat shots bench tools install package notices wine fresh

run: build
	bin/bullpen

tools:
	@.ci/install build

build: tools
	$(GO) build -tags $(TAGS) -ldflags '-s -w' -o bin/bullpen .

test: tools
	$(GO) test -tags $(TAGS) ./...

lint: tools $(LINT) $(JS_TOOLS)
	$(GO) vet -tags $(TAGS) ./...
	$(GO) vet -tags $(TAGS),probe,e2e,compat,mutants,packages ./...
	CC=$(CC) $(LINT) run
	$(JS_TOOLS)/.bin/eslint --config .ci/js/eslint.config.mjs --max-warnings 0 app/web/page
	$(JS_TOOLS)/.bin/tsc --project .ci/js
	.ci/notices | cmp - assets/notices.txt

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

e2e: build bin/bullpen-probe
	@.ci/install e2e
	$(GO) test -tags $(TAGS),e2e -count 1 -timeout 20m -parallel 4 ./app/e2e $(ARGS)
	$(GO) test -tags $(TAGS),e2e -run Thousand ./app/play
	$(GO) test -tags $(TAGS),mutants -run Planted ./net/duel

$(APIDIFF):
	GOBIN=$(CURDIR)/.tools go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)
	mv .tools/apidiff $@

$(RELEASE_DIR):
	@git cat-file -e '$(RELEASE)^{commit}' || { echo 'make compat needs a clone with its history: run git fetch --unshallow.' >&2; exit 1; }
	rm -rf $@.part && mkdir -p $@.part
	git archive $(RELEASE) | tar -x -C $@.part
	mv $@.part $@

compat: build bin/bullpen-probe $(APIDIFF) $(RELEASE_DIR)
	@.ci/install e2e
	cd $(RELEASE_DIR) && $(GO) build -buildvcs=false -tags $(TAGS) -ldflags '-s -w' -o $(CURDIR)/bin/release .
	cd $(RELEASE_DIR) && $(GO) build -buildvcs=false -tags $(TAGS),probe -ldflags '-s -w' -o $(CURDIR)/bin/release-probe .
	@# apidiff's listing reads more modules than a build does, and the tests have no network.
	for dir in . $(RELEASE_DIR); do (cd $$dir && $(GO) list -buildvcs=false bullpen/... >/dev/null) || exit; done
	APIDIFF=$(CURDIR)/$(APIDIFF) RELEASE_DIR=$(CURDIR)/$(RELEASE_DIR) TAGS=$(TAGS) \
		$(GO) test -tags $(TAGS),e2e,compat -count 1 -timeout 15m -parallel 3 -run Release ./app/e2e $(ARGS)

shots: tools
	$(GO) test -tags $(TAGS) -count 1 -run Gallery ./app/ui -shots $(CURDIR)/shots

bench: build bin/bullpen-probe
	@.ci/install e2e
	$(GO) build -tags $(TAGS) -ldflags '-s -w' -o bin/bare ./app/e2e/testdata/bare
	$(GO) test -tags $(TAGS),e2e -p 1 -run '^$$' -bench '$(or $(ONLY),.)' -benchtime 1x -timeout 60m ./...

install: build
	DESTDIR='$(DESTDIR)' BINARY=bin/bullpen ASSETS=assets assets/packaging/install '$(PREFIX)'

$(NFPM):
	GOBIN=$(CURDIR)/.tools go install github.com/goreleaser/nfpm/v2/cmd/nfpm@$(NFPM_VERSION)
	mv .tools/nfpm $@

package: build $(if $(filter Linux,$(shell uname)),$(NFPM))
	NFPM=$(CURDIR)/$(NFPM) .ci/package

# Two slow checks of the packages, which .ci/run leaves out.
PACKAGE_TEST = $(GO) test -tags $(TAGS),e2e,packages -count 1 -timeout 60m -v ./app/e2e -run

wine: package bin/bullpen-probe
	@.ci/install e2e
	@.ci/install wine
	$(PACKAGE_TEST) Wine

fresh: package bin/bullpen-probe $(RELEASE_DIR)
	@.ci/install e2e
	@.ci/install fresh
	GOFLAGS=-buildvcs=false $(MAKE) -C $(RELEASE_DIR) package
	.ci/fresh prepare $(RELEASE_DIR)/dist/*.deb
	$(PACKAGE_TEST) Fresh
