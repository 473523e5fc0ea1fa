package text

import (
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// Dot stands between the facts of one line.
const Dot = " · "

// Offer names each part of a duel's terms, but for a grace period that is the usual one.
func (c *Catalog) Offer(t match.Terms) []string {
	parts := c.Terms(t)
	if t.Grace == match.Standard.Grace {
		return parts[:len(parts)-1]
	}
	return parts
}

var statuses = map[lobby.Status]ID{
	lobby.StatusFree:     "status.free",
	lobby.StatusOffering: "status.offering",
	lobby.StatusPlaying:  "status.playing",
	lobby.StatusAway:     "status.away",
}

// Status says what a player is doing.
func (c *Catalog) Status(s lobby.Status) string { return c.T(statuses[s]) }

var phrases = map[lobby.Phrase]ID{
	lobby.GoodLuck: "phrase.good_luck", lobby.GoodGame: "phrase.good_game", lobby.WellPlayed: "phrase.well_played",
	lobby.Thanks: "phrase.thanks", lobby.MustGo: "phrase.must_go",
}

// Phrase returns a set phrase's words.
func (c *Catalog) Phrase(p lobby.Phrase) string { return c.T(phrases[p]) }
