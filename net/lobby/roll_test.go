package lobby

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/libp2p/go-libp2p/core/peer"
)

// tagTwins returns two keys with one short tag.
func tagTwins() (first, second peer.ID) {
	seen := map[string]peer.ID{}
	for n := 0; ; n++ {
		id := peer.ID(fmt.Sprint(n))
		if twin, ok := seen[Tag(id)]; ok {
			return twin, id
		}
		seen[Tag(id)] = id
	}
}

func TestATagIsTheProtocolsVector(t *testing.T) {
	host, _ := peer.Decode("12D3KooWK99VoVxNE7XzyBwXEzW7xhK7Gpv85r9F3V3fyKSUKPH5")
	spec, err := os.ReadFile("../../docs/protocol.md")
	row := fmt.Sprintf("| The host's tag, and its first 8 characters | `%s`, `%s` |", Tag(host), wholeTag(host)[:9])
	if err != nil || !strings.Contains(string(spec), row) {
		t.Errorf("the specification lacks %s (%v)", row, err)
	}
}

func TestNamesThatLookAlikeAreNamesakes(t *testing.T) {
	for names, alike := range map[[2]Name]bool{
		{"Ann", "Ann"}: true, {"Ann", "Аnn"}: true, {"Ann", "Αnn"}: true, {"Ann", "Ａｎｎ"}: true, {"Ann", "ann"}: true, {"Ann", "Ann\ufe0f"}: true,
		{"Bill", "BiII"}: true, {"Tom", "Torn"}: true, {"ВОВА", "BOBA"}: true, {"Alexandra Petrova", "Alexandra Ivanova"}: true,
		{"Ann", "Anna"}: false, {"Ann", "Bob"}: false, {"Тихий Бык", "Тихий Як"}: false,
	} {
		roll := NewRoll([]Named{{ID: "a", Name: names[0]}, {ID: "b", Name: names[1]}})
		if roll.HasNamesake("a", names[0]) != alike || roll.HasNamesake("b", names[1]) != alike {
			t.Errorf("%q: want %t", names, alike)
		}
	}
	if NewRoll([]Named{{ID: "a", Name: "Ann"}, {ID: "a", Name: "Ann"}}).HasNamesake("a", "Ann") {
		t.Error("a key is its own namesake")
	}
}

func TestTwoKeysNeverShareATagAndThePlayedOneKeepsItsOwn(t *testing.T) {
	ann, fake := tagTwins()
	for _, familiar := range [][2]bool{{false, false}, {true, true}, {true, false}} {
		roll := NewRoll([]Named{{ann, "Ann", familiar[0]}, {fake, "Ann", familiar[1]}})
		kept := familiar[0] && !familiar[1]
		if roll.Tag(ann) == roll.Tag(fake) || roll.Tag(fake) == Tag(fake) || (roll.Tag(ann) == Tag(ann)) != kept {
			t.Errorf("%v: %s and %s", familiar, roll.Tag(ann), roll.Tag(fake))
		}
		if q := Query("Ann" + roll.Tag(fake)); !q.Matches(Peer{ID: fake, Name: "Ann"}) || q.Matches(Peer{ID: ann, Name: "Ann"}) {
			t.Errorf("%s does not name its key alone", q)
		}
	}
}

func TestAQueryPrefersTheKeyThatIHavePlayed(t *testing.T) {
	annID, fakeID := tagTwins()
	ann, fake, played := Peer{ID: annID, Name: "Ann"}, Peer{ID: fakeID, Name: "Ann"}, []Named{{ID: annID, Name: "Ann"}}
	tagged := Query("Ann" + Tag(annID))
	for name, c := range map[string]struct {
		query      Query
		here, want []Peer
		played     []Named
	}{
		"both are here":              {tagged, []Peer{fake, ann}, []Peer{ann}, played},
		"both, by the name alone":    {"Ann", []Peer{fake, ann}, []Peer{ann}, played},
		"only the copy is here":      {tagged, []Peer{fake}, nil, played},
		"a name that spells the tag": {tagged, []Peer{{ID: "other", Name: CleanName(string(tagged))}}, nil, nil},
		"a new key has the name":     {"Ann", []Peer{fake}, []Peer{fake}, played},
		"I have played neither one":  {tagged, []Peer{fake, ann}, []Peer{fake, ann}, nil},
	} {
		if got, _ := c.query.Among(c.here, c.played); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
