package guests

import (
	"sync"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solver"
)

// A review is what the coach has found in a guest's last duel. It is worked out once, and not for each poll.
type review struct {
	mu       sync.Mutex
	of       reviewed
	counts   [2][]int // of the numbers that fit, before and after each of my rows and of theirs
	verdict  *solver.Verdict
	mattered solver.Grade // the verdict's row
}

// reviewed tells one review from the next. A late answer can add a row after the end.
type reviewed struct {
	game store.GameID
	rows int
}

// showReview adds to an ending how far each row narrowed the search, and the coach's few sentences once it has them.
func (p *page) showReview(g store.Game) {
	if g.Reason == board.Cheated {
		return // the answers may be lies
	}
	r := &p.guest.review
	r.mu.Lock()
	defer r.mu.Unlock()
	if of := (reviewed{game: g.ID, rows: len(g.Guesses) + len(g.TheirGuesses)}); of != r.of {
		r.of, r.verdict = of, nil
		r.counts = [2][]int{solver.Counts(g.Rules, g.Guesses), solver.Counts(g.Rules, g.TheirGuesses)}
		p.guest.service.grading.Try(func() { p.guest.grade(of, g) })
	}
	p.Mine.Left, p.Theirs.Left = p.left(g.Guesses, r.counts[0]), p.left(g.TheirGuesses, r.counts[1])
	if closeness := explain.Closeness(p.t, g); closeness != "" {
		p.Review = append(p.Review, closeness)
	}
	if v := r.verdict; v != nil && g.Marked()[0] {
		marks := text.With{"Skill": p.t.Number(v.Skill), "Luck": p.t.Number(v.Luck)}
		p.Review = append(p.Review, p.t.T("guest.marks", marks), p.t.Turn(v.Turn, v.Row, r.mattered.Guess).Words)
		if r.mattered.Better() && !r.mattered.Cracked() {
			p.Review = append(p.Review, p.t.T("guest.better", text.With{"Guess": string(r.mattered.Best.Guess)}))
		}
	}
}

func (p *page) left(rows []board.Row, counts []int) (words []string) {
	for i, row := range rows {
		if row.Cracked() {
			return append(words, "")
		}
		words = append(words, p.t.N("review.left", counts[i+1]))
	}
	return words
}

// grade marks the guest's guesses, unless it has gone on to another duel while this waited its turn.
func (g *guest) grade(of reviewed, game store.Game) {
	table, _ := g.Hub.Table()
	if store.GameID(table.ID.String()) != of.game || len(game.Guesses) == 0 {
		return
	}
	grades, err := solver.ReviewQuietly(g.life, game.Rules, game.Guesses)
	if err != nil {
		return // the guest has stopped
	}
	verdict := solver.Judge(game.Rules, grades)
	g.review.mu.Lock()
	if g.review.of == of {
		g.review.verdict, g.review.mattered = &verdict, grades[verdict.Row]
	}
	g.review.mu.Unlock()
	g.Hub.Publish()
}
