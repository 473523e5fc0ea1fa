package lobby

import (
	"crypto/sha256"
	"encoding/base32"
	"regexp"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"
)

const (
	// A tag has so many characters after its #, unless another key's begins alike.
	shortTag, longTag = 4, 8
	// glance is as much of a name as is sure to be shown, where a long one is cut.
	glance = 9
)

func wholeTag(id peer.ID) string {
	sum := sha256.Sum256([]byte(id))
	return "#" + base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(sum[:])
}

// Tag returns the short tag of a key. A Roll gives one that tells it from every other there.
func Tag(id peer.ID) string { return wholeTag(id)[:1+shortTag] }

// A Named is a key and the name that it goes by.
type Named struct {
	ID       peer.ID
	Name     Name
	Familiar bool // it is mine, or I have played it
}

// A Roll tells apart the players of a list. The zero Roll has none.
type Roll struct {
	byLikeness map[string][]peer.ID
	byTag      map[string][]peer.ID
	familiar   map[peer.ID]bool
}

// NewRoll returns the roll of some players. A key may be among them under several names.
func NewRoll(players []Named) Roll {
	r := Roll{byLikeness: map[string][]peer.ID{}, byTag: map[string][]peer.ID{}, familiar: map[peer.ID]bool{}}
	for _, p := range players {
		likeness, tag := atAGlance(p.Name), Tag(p.ID)
		r.byLikeness[likeness], r.byTag[tag] = append(r.byLikeness[likeness], p.ID), append(r.byTag[tag], p.ID)
		r.familiar[p.ID] = r.familiar[p.ID] || p.Familiar
	}
	return r
}

func atAGlance(n Name) string { return string(Name(n.Likeness()).Cut(glance)) }

// HasNamesake reports whether another key has a name that looks like this one's.
func (r Roll) HasNamesake(id peer.ID, name Name) bool {
	return slices.ContainsFunc(r.byLikeness[atAGlance(name)], func(other peer.ID) bool { return other != id })
}

// Tag returns a tag that no other key of the roll has. Of keys with one short tag, the only familiar one keeps it.
func (r Roll) Tag(id peer.ID) string {
	whole, length := wholeTag(id), 1+shortTag
	for _, other := range r.byTag[whole[:length]] {
		if other == id || r.familiar[id] && !r.familiar[other] {
			continue
		}
		length = max(length, 1+longTag)
		for length < len(whole) && strings.HasPrefix(wholeTag(other), whole[:length]) {
			length++
		}
	}
	return whole[:length]
}

// A Query names a player as someone would type it: a name, a tag of any length, or both.
type Query string

var typedTag = regexp.MustCompile(`#[A-Za-z2-7]{4,}$`)

// Matches reports whether the query names a peer. Case does not matter.
func (q Query) Matches(p Peer) bool {
	matches, _ := q.match(p.ID, p.Name)
	return matches
}

func (q Query) match(id peer.ID, name Name) (matches, byTag bool) {
	is := func(text string) bool { return strings.EqualFold(string(CleanName(text)), string(name)) }
	text := strings.TrimSpace(string(q))
	if tag := typedTag.FindString(text); tag != "" {
		fits := strings.HasPrefix(wholeTag(id), strings.ToUpper(tag))
		return fits && (tag == text || is(strings.TrimSuffix(text, tag))), fits
	}
	return name != "" && is(text), false
}

// Among returns those here whom the query may mean, and whether I have played them. Those whom I have
// played come before all others. A tag that names one of them names nobody else, even while they are away.
func (q Query) Among(here []Peer, played []Named) (meant []Peer, familiar bool) {
	var strangers []Peer
	for _, p := range here {
		switch {
		case !q.Matches(p):
		case slices.ContainsFunc(played, func(n Named) bool { return n.ID == p.ID }):
			meant = append(meant, p)
		default:
			strangers = append(strangers, p)
		}
	}
	awaited := slices.ContainsFunc(played, func(n Named) bool {
		_, byTag := q.match(n.ID, n.Name)
		return byTag
	})
	if len(meant) > 0 || awaited {
		return meant, true
	}
	return strangers, false
}
