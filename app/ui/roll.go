package ui

import (
	"slices"

	"bullpen/net/lobby"
)

// A rollKeeper has the roll of every player whom the window may name.
type rollKeeper struct {
	played []lobby.Named
	of     []lobby.Named // those from whom kept was made
	next   []lobby.Named // room for the comparison
	kept   lobby.Roll
}

// roll is asked for each name that is drawn, so it is made again only when a player has changed.
func (w *window) roll() lobby.Roll {
	k := &w.rolls
	k.next = append(append(k.next[:0], k.played...), lobby.Named{ID: w.now.Me, Name: w.now.Name, Familiar: true})
	for _, p := range w.now.Nearby {
		k.next = append(k.next, lobby.Named{ID: p.ID, Name: p.Name, Familiar: p.Score.Duels > 0})
	}
	for _, g := range w.now.Phones.Guests {
		if !g.Present { // or else it is nearby
			k.next = append(k.next, lobby.Named{ID: g.ID, Name: g.Name})
		}
	}
	for _, b := range slices.Concat(w.now.Blocks, w.now.Ladder.Forgotten) {
		k.next = append(k.next, lobby.Named{ID: b.ID, Name: b.Name})
	}
	if t := w.now.Table; t != nil && t.Record.Game.Mode.AgainstPeer() {
		k.next = append(k.next, lobby.Named{ID: t.Record.Game.Opponent.ID, Name: t.Record.Game.Opponent.Name})
	}
	if !slices.Equal(k.next, k.of) {
		k.of, k.kept = slices.Clone(k.next), lobby.NewRoll(k.next)
	}
	return k.kept
}

// recallPlayed reads whom I have played, off the UI thread.
func (w *window) recallPlayed() {
	go func() {
		if played, err := w.profile.Played(); err == nil { // History reports a profile that cannot be read
			w.Later(func() { w.rolls.played = played })
		}
	}()
}
