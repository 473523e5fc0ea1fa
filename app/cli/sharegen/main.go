// Sharegen writes the man pages and the shell completions, as they lie under a prefix's share folder.
//
//	go run ./app/cli/sharegen FOLDER
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"bullpen/app/cli"
	"bullpen/app/text"
)

// completions says where each shell looks for a program's script.
var completions = map[string]string{
	"bash": "bash-completion/completions/bullpen",
	"zsh":  "zsh/site-functions/_bullpen",
	"fish": "fish/vendor_completions.d/bullpen.fish",
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: sharegen FOLDER")
	}
	if err := generate(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context, share string) error {
	for shell, path := range completions {
		var script bytes.Buffer
		if cli.Run(ctx, cli.Env{Stdout: &script, Stderr: os.Stderr}, []string{"completion", shell}) != 0 {
			return fmt.Errorf("no script for %s", shell)
		}
		if err := write(filepath.Join(share, path), script.Bytes()); err != nil {
			return err
		}
	}
	for _, language := range text.Languages {
		var page bytes.Buffer
		packer := gzip.NewWriter(&page)
		_, err := io.WriteString(packer, manPage(text.In(language)))
		if err := errors.Join(err, packer.Close()); err != nil {
			return err
		}
		if err := write(filepath.Join(share, manPath(language)), page.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// manPath returns where man looks for the page in a language. Section 6 is for games.
func manPath(language text.Language) string {
	const page = "man6/bullpen.6.gz"
	if language == text.English {
		return filepath.Join("man", page)
	}
	return filepath.Join("man", string(language), page)
}

//nolint:gosec // the builder names the folder, and everyone may read what is installed from it
func write(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
