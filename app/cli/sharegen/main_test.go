package main

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachLanguageGetsAManPageAndEachShellAScript(t *testing.T) {
	share := t.TempDir()
	if err := generate(t.Context(), share); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"man/man6/bullpen.6.gz":                  `.B "\-\-level easy|medium|hard"` + "\nhow hard it is (default: medium)\n",
		"man/ru/man6/bullpen.6.gz":               `.SS "bullpen verify ФАЙЛ"`,
		"man/es/man6/bullpen.6.gz":               `.SH "NOMBRE"` + "\n" + `bullpen \- Bullpen es Toros y vacas`,
		"bash-completion/completions/bullpen":    "-F __start_bullpen bullpen",
		"zsh/site-functions/_bullpen":            "#compdef bullpen",
		"fish/vendor_completions.d/bullpen.fish": "complete -c bullpen",
	} {
		if got, err := unpacked(filepath.Join(share, path)); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s lacks %q (%v)", path, want, err)
		}
	}
}

func unpacked(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil || filepath.Ext(path) != ".gz" {
		return string(content), err
	}
	unpacker, err := gzip.NewReader(strings.NewReader(string(content)))
	if err != nil {
		return "", err
	}
	content, err = io.ReadAll(unpacker)
	return string(content), err
}
