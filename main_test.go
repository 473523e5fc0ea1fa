package main

import (
	"os"
	"strings"
	"testing"
)

func TestEveryFileThatNamesTheVersionAgrees(t *testing.T) {
	for path, want := range map[string]string{
		"FyneApp.toml": `Version = "` + version + `"`, "assets/packaging/game.bullpen.Bullpen.metainfo.xml": `<release version="` + version + `"`,
	} {
		if content, err := os.ReadFile(path); err != nil || !strings.Contains(string(content), want) {
			t.Errorf("%s lacks %s (%v)", path, want, err)
		}
	}
}
