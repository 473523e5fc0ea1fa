package play

import (
	"bullpen/board"
	"bullpen/board/notepad"
	"bullpen/net/duel"
)

// Ready commits to my secret.
func (a *Arena) Ready(secret board.Code) error {
	return a.move(duel.Ready{Secret: secret, Salt: freshHash()})
}

// Guess tries a code.
func (a *Arena) Guess(code board.Code) error { return a.move(duel.Guess{Code: code}) }

// Resign gives the duel up.
func (a *Arena) Resign() error { return a.move(duel.Resign{}) }

// Note replaces my notes on the duel.
func (a *Arena) Note(notes notepad.Pad) error {
	return a.atTable(func(s *session) error { return s.note(notes) })
}

func (a *Arena) move(in duel.Input) error {
	return a.atTable(func(s *session) error { return s.play(in) })
}
