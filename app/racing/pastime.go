package racing

import (
	"encoding/binary"
	"fmt"
	"sync"

	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// puzzlesInRace is how many there are for those who wait, after which they come round again. The first few are easy.
const puzzlesInRace, easyPuzzles = 60, 3

// puzzlesFor returns a race's puzzles. Each is made when the first player comes to it.
func puzzlesFor(o race.Notice) (puzzles []func() puzzle.Puzzle) {
	first := puzzle.Seed(binary.BigEndian.Uint32(o.ID[:]))
	for i := range puzzle.Seed(puzzlesInRace) {
		name := puzzle.Name{Rules: o.Terms.Rules, Level: puzzle.Medium, Seed: first + i}
		if i < easyPuzzles {
			name.Level = puzzle.Easy
		}
		puzzles = append(puzzles, sync.OnceValue(name.Make))
	}
	return puzzles
}

// A pastime is how far a browser has got with the puzzles.
type pastime struct {
	solved int
	board  web.BoardID // of the round in which it has taken them up
	open   bool        // the next is on its page; otherwise the last has just been solved
}

func (f *feeds) puzzleOf(p pastime) puzzle.Puzzle { return f.puzzles[p.solved%len(f.puzzles)]() }

func puzzleBoard(n race.Notice, p pastime) web.BoardID {
	return web.BoardID(fmt.Sprint(n.ID, "-puzzle-", p.solved))
}

// showPastime offers puzzles to a player who is done, or shows the one that they have taken.
func (f *feeds) showPastime(s *web.State, t *text.Catalog, all *overall, p pastime) {
	next := web.Button{Label: t.T("phone.puzzle_offer"), Act: takePuzzle, Primary: true}
	switch taken := p.board == boardOf(&all.notice); {
	case taken && p.open:
		s.View, s.Board, s.MaySend = web.ViewPlaying, puzzleBoard(all.notice, p), true
		s.Rules, s.Mine = all.notice.Terms.Rules, &web.Side{Rows: f.puzzleOf(p).Rows}
		s.Subtitle, s.Status = t.T("phone.puzzle", text.With{"Number": t.Number(p.solved + 1)}), t.T("phone.puzzle_aim")
		s.Headline, s.Detail, s.Outcome, s.Review = "", "", "", nil
		return
	case taken:
		s.Headline, s.Outcome, s.Mine, s.Review = t.N("phone.puzzles_solved", p.solved), board.Win, nil, nil
		next.Label = t.T("puzzle.next")
	}
	s.Buttons = []web.Button{next}
}

// solve takes an answer to a browser's puzzle, or says which row it does not fit.
func (f *feeds) solve(t *text.Catalog, key seats.Key, rules board.Rules, p pastime, code board.Code) error {
	if rules.Check(code) != nil {
		return errMalformed
	}
	rows := f.puzzleOf(p).Rows
	if i := board.RuledOutBy(code, rows); i >= 0 {
		would := rules.Score(code, rows[i].Guess)
		with := text.With{"Number": string(code), "Guess": string(would.Guess), "Answer": t.Totals(would.Answer)}
		if rules.Format == board.Positions {
			return web.Refusal(t.T("phone.puzzle_marks", with))
		}
		return web.Refusal(t.T("phone.puzzle_wrong", with))
	}
	f.mark(key, func(seat *feed) { seat.pastime.solved, seat.pastime.open = p.solved+1, false })
	return nil
}
