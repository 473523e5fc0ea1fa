package match

// A Length says how many duels settle who is better. It is no part of the Terms: each duel is an ordinary one, and
// the next is its rematch.
type Length string

// The lengths. The starter of a duel is ahead, so a match has an even count of them.
const (
	Single    Length = ""
	TwoDuels  Length = "two"
	LeadByTwo Length = "lead"
)

// Lengths lists them.
var Lengths = []Length{Single, TwoDuels, LeadByTwo}

// Known returns the length, or Single for one that a later version has named.
func (l Length) Known() Length {
	if l == TwoDuels || l == LeadByTwo {
		return l
	}
	return Single
}

// Decided reports whether a match is over at a score. A series of single duels never is.
func (l Length) Decided(wins, losses int) bool {
	switch l {
	case TwoDuels:
		return wins+losses >= 2
	case LeadByTwo:
		return max(wins, losses)-min(wins, losses) >= 2
	}
	return false
}
