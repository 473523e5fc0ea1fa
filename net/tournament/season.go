package tournament

import (
	"cmp"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// A SeasonLine is what one player has done over the tournaments of one name.
type SeasonLine struct {
	Name   lobby.Name // the last that they had
	Place  int
	Points int
	Played int
	Won    int
}

// Season adds up some finished tournaments, given the oldest first. A player is known by their key, or else by their
// name, since a phone may come with a new key. More points go first, and then more tournaments won.
func Season(all []Results) (lines []SeasonLine) {
	byKey, byName := map[peer.ID]int{}, map[string]int{}
	for _, r := range all {
		counted, keyless := map[int]bool{}, []Standing{}
		add := func(i int, s Standing) {
			line := &lines[i]
			line.Name, line.Points, line.Played = s.Name, line.Points+s.Points, line.Played+1
			if s.Leads() {
				line.Won++
			}
			counted[i], byKey[r.Player(s.Player).ID], byName[spelling(s.Name)] = true, i, i
		}
		for _, s := range r.Standings {
			if !slices.ContainsFunc(r.Cells(s.Player), func(c Cell) bool { return c.Round > 0 }) {
				continue // they had a seat, as a phone has that only came along
			}
			if i, known := byKey[r.Player(s.Player).ID]; known && !counted[i] {
				add(i, s)
			} else {
				keyless = append(keyless, s)
			}
		}
		for _, s := range keyless {
			i, known := byName[spelling(s.Name)]
			if !known || counted[i] {
				i, lines = len(lines), append(lines, SeasonLine{})
			}
			add(i, s)
		}
	}
	ahead := func(a, b SeasonLine) int { return cmp.Or(b.Points-a.Points, b.Won-a.Won) }
	slices.SortStableFunc(lines, ahead)
	for i := range lines {
		if lines[i].Place = i + 1; i > 0 && ahead(lines[i-1], lines[i]) == 0 {
			lines[i].Place = lines[i-1].Place
		}
	}
	return lines
}

// spelling is the same for a name however its capitals are typed.
func spelling(name lobby.Name) string { return seats.LooksOf(name)[0] }

// SameSeason reports whether two titles are one.
func SameSeason(a, b lobby.Name) bool { return seats.LooksOf(a).Like(seats.LooksOf(b)) }
