package kit

import (
	"slices"
	"testing"
)

func TestWordsWrittenFromTheRightStandApartFromWhatFollows(t *testing.T) {
	for line, want := range map[string][]string{
		"Ann (2)":             {"Ann (2)"},
		"محمد علي (2)":        {"محمد علي", " (2)"},
		"Duel with שרה #Q2UE": {"Duel with ", "שרה", " #Q2UE"},
		"مُحَمَّدٌ – שרה":     {"مُحَمَّدٌ", " – ", "שרה"},
	} {
		if got := runs(line); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", line, got)
		}
	}
}
