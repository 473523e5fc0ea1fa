package lobby

import (
	"encoding/json"
	"slices"
	"strings"
)

// A Feature names frames that version 1.0 does not have. It is one word.
type Feature string

// supported is what my hello lists. Every frame of this version is in 1.0 too.
var supported Features

// Features is a set of them. In JSON it is a list.
type Features struct {
	words string // sorted, with spaces between, so that a Hello stays comparable
}

// Has reports whether a feature is in the set.
func (f Features) Has(feature Feature) bool {
	return slices.Contains(strings.Fields(f.words), string(feature))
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
	list = slices.DeleteFunc(list, func(word string) bool { return !slices.Equal(strings.Fields(word), []string{word}) })
	slices.Sort(list)
	f.words = strings.Join(slices.Compact(list), " ")
	return nil
}
