// Command mac type-checks the game's packages as a Mac would build them, with no Apple SDK.
// What they take from C is not checked. Its one argument is the build tags.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A listing is what go list says of a package.
type listing struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
	DepOnly           bool // it is not the game's own
}

// list returns the game's packages and all that they import, each after its imports.
func list(tags string) (all []listing, err error) {
	//nolint:gosec // the tags are the Makefile's
	cmd := exec.CommandContext(context.Background(), "go", "list", "-deps", "-json", "-tags", tags, "./...")
	cmd.Env = append(os.Environ(), "GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=1")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var l listing
		if err := decoder.Decode(&l); err != nil {
			return nil, err
		}
		all = append(all, l)
	}
	return all, nil
}

// An importer finds a package's imports among those checked before it.
type importer struct {
	checked map[string]*types.Package
	renamed map[string]string
}

func (i importer) Import(path string) (*types.Package, error) {
	if renamed, ok := i.renamed[path]; ok {
		path = renamed
	}
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	return i.checked[path], nil
}

// check returns a package's types, and its errors if it is the game's own.
func check(l listing, positions *token.FileSet, checked map[string]*types.Package) (*types.Package, error) {
	var files []*ast.File
	for _, name := range slices.Concat(l.GoFiles, l.CgoFiles) {
		file, err := parser.ParseFile(positions, filepath.Join(l.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	var faults []error
	config := types.Config{
		Importer:         importer{checked: checked, renamed: l.ImportMap},
		FakeImportC:      true,
		IgnoreFuncBodies: l.DepOnly,
		Error:            func(err error) { faults = append(faults, err) },
	}
	p, _ := config.Check(l.ImportPath, positions, files, nil) // Error has been told
	if l.DepOnly {
		return p, nil
	}
	return p, errors.Join(faults...)
}

func main() {
	log.SetFlags(0)
	all, err := list(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	positions, checked := token.NewFileSet(), map[string]*types.Package{}
	for _, l := range all {
		checked[l.ImportPath], err = check(l, positions, checked)
		if err != nil {
			log.Fatal(err)
		}
	}
}
