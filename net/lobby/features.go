package lobby

import (
	"encoding/json"
	"slices"
	"strings"
)

// A Feature names frames that a peer need not understand. It is one word.
type Feature string

// The features. docs/protocol.md lists the frames of each.
const (
	Challenges  Feature = "challenge" // and waiting for a host's consent
	Phrases     Feature = "say"
	Watching    Feature = "watch"
	Cards       Feature = "cards"
	Races       Feature = "race"
	Tournaments Feature = "tournament" // and Meet
	Lessons     Feature = "lesson"     // it has no frame: a race may have three digits, a warm-up and aids
	Veils       Feature = "veil"       // it has no frame: the sender keeps to a hello's Veil
)

// Features is a set of them. In JSON it is a list.
type Features struct {
	words string // sorted, with spaces between, so that a Hello stays comparable
}

// FeaturesOf returns a set.
func FeaturesOf(features ...Feature) Features {
	var words []string
	for _, feature := range features {
		words = append(words, string(feature))
	}
	slices.Sort(words)
	return Features{strings.Join(slices.Compact(words), " ")}
}

// Has reports whether a feature is in the set.
func (f Features) Has(feature Feature) bool {
	for word := range strings.FieldsSeq(f.words) {
		if word == string(feature) {
			return true
		}
	}
	return false
}

// MarshalJSON implements json.Marshaler.
func (f Features) MarshalJSON() ([]byte, error) {
	return json.Marshal(append([]string{}, strings.Fields(f.words)...))
}

// UnmarshalJSON implements json.Unmarshaler. It leaves out what is not one word.
func (f *Features) UnmarshalJSON(text []byte) error {
	var list []string
	if err := json.Unmarshal(text, &list); err != nil {
		return err
	}
	notOneWord := func(word string) bool { return !slices.Equal(strings.Fields(word), []string{word}) }
	list = slices.DeleteFunc(list, notOneWord)
	slices.Sort(list)
	f.words = strings.Join(slices.Compact(list), " ")
	return nil
}
