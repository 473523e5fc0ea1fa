package explain

import (
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/match"
)

// Standing says how a duel's match stands, or else its series of rematches.
func Standing(t *text.Catalog, d store.Duel) string {
	s := d.Series()
	score := text.With{"Score": t.Score([2]int{s.Wins, s.Losses})}
	switch {
	case d.Length == match.Single:
		return Series(t, s.Wins, s.Losses)
	case s.Duels == 0:
		return t.Length(d.Length)
	case !d.Length.Decided(s.Wins, s.Losses):
		return t.Length(d.Length) + text.Dot + Score(t, s)
	case s.Wins > s.Losses:
		return t.T("match.won", score)
	case s.Wins < s.Losses:
		return t.T("match.lost", score)
	}
	return t.T("match.drawn", score)
}

// A Sequel is the words for the duel that may follow one.
type Sequel struct {
	Offer, Accept text.ID // the buttons
	Offered       text.ID // with the placeholder Name
}

// SequelOf returns those of a rematch, or of a match's next duel.
func SequelOf(d store.Duel) Sequel {
	if s := d.Series(); d.Length != match.Single && !d.Length.Decided(s.Wins, s.Losses) {
		return Sequel{Offer: "match.next", Accept: "match.next", Offered: "match.they_wait"}
	}
	return Sequel{Offer: "rematch.offer", Accept: "rematch.accept", Offered: "rematch.offered"}
}
