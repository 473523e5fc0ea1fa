package assets

import (
	"cmp"
	"os"
	"regexp"
	"testing"
)

func TestEveryFileThatNamesTheVersionAgrees(t *testing.T) {
	var first string
	for path, before := range map[string]string{
		"../main.go": `const version = "`, "../FyneApp.toml": `Version = "`, "../docs/changelog.md": "## ",
		"packaging/game.bullpen.Bullpen.metainfo.xml": `<release version="`,
	} {
		content, err := os.ReadFile(path)
		found := regexp.MustCompile(before + `([0-9.]+)`).FindSubmatch(content)
		if found == nil {
			t.Fatalf("%s names no version (%v)", path, err)
		}
		first = cmp.Or(first, string(found[1]))
		if string(found[1]) != first {
			t.Errorf("%s has %s, and another file %s", path, found[1], first)
		}
	}
}
