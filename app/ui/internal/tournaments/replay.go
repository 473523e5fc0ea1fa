package tournaments

import (
	"slices"
	"strings"
	"time"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/tournament"
)

const (
	rowEvery = 1500 * time.Millisecond
	// mostRows is how many of one player's the wall shows at once.
	mostRows = 8
)

// A replay is a finished duel that the wall shows, a guess at a time. The zero one is none.
type replay struct {
	slot  tournament.Slot
	began time.Time
}

func (p replay) shows(r tournament.Results) bool { return slices.Contains(replayable(r), p.slot) }

// replayable lists the duels that have guesses to show: the last round's first, and in that the leaders'.
func replayable(r tournament.Results) (slots []tournament.Slot) {
	for n, round := range slices.Backward(r.Rounds) {
		for i, m := range round.Matches {
			for k, d := range m.Duels {
				if d.Reviewable() {
					slots = append(slots, tournament.Slot{Round: n + 1, Match: i + 1, Duel: k + 1, Try: d.Try})
				}
			}
		}
	}
	return slots
}

func (a *Area) playBack(slot tournament.Slot) {
	a.replay = replay{slot: slot, began: time.Now()}
	a.project()
}

// playBackNext shows the duel after the one that is shown, or else the first.
func (a *Area) playBackNext(r tournament.Results) {
	if slots := replayable(r); len(slots) > 0 {
		a.playBack(slots[(slices.Index(slots, a.replay.slot)+1)%len(slots)])
	}
}

// replayed shows both boards. The room sees each secret from the start, as neither player could.
func (w wall) replayed() kit.View {
	slot := w.replay.slot
	round := w.r.Rounds[slot.Round-1]
	m := round.Matches[slot.Match-1]
	d := m.Duels[slot.Duel-1]
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		since, all := p.Now.Sub(w.replay.began), len(d.Ending.Rows[0])+len(d.Ending.Rows[1])
		played := min(all, max(0, int(since/rowEvery)))
		title := explain.Pair(w.T, [2]lobby.Name{w.r.Player(m.Players[0]).Name, w.r.Player(m.Players[1]).Name})
		facts := w.T.CupRound(slot.Round, 0, round.PlayOff) + text.Dot + explain.DuelOf(w.T, slot.Duel, round.PlayOff)
		if played < all {
			p.Wake(rowEvery - since%rowEvery)
		} else {
			facts += text.Dot + explain.CupDuel(w.T, w.r, d)
		}
		var boards []kit.View
		for _, side := range match.Sides {
			shown := played / 2
			if side == d.Starter {
				shown = played - played/2
			}
			boards = append(boards, w.replayedBoard(m, d, side, min(shown, len(d.Ending.Rows[side]))))
		}
		kit.Column(6*w.U, w.Head(title, facts, nil), kit.Grow(kit.Even(24*w.U, boards...))).Draw(p, r)
	}}
}

func (w wall) replayedBoard(m tournament.Match, d tournament.Duel, side match.Side, shown int) kit.View {
	name, secret, rows := w.r.Player(m.Players[side]).Name, d.Ending.Secrets[side.Other()], d.Ending.Rows[side]
	pitch := min(76, 450/float32(min(mostRows, max(len(d.Ending.Rows[0]), len(d.Ending.Rows[1]))))) * w.U
	sought := w.Caption(w.T.T("cup.sought") + " " + string(secret))
	head := kit.Row(
		12*w.U, views.Face(name, 44*w.U), kit.Grow(views.Named(w.Shell, name, 30*w.U)), kit.When(secret != "", sought),
	)
	lines := []kit.View{kit.Sized(0, 56*w.U, head)}
	for _, row := range rows[max(0, shown-mostRows):shown] {
		if row.Cracked() {
			row.Marks = board.Marks(strings.Repeat("E", len(row.Guess)))
		}
		tile := pitch * 0.88
		line := kit.Row(16*w.U, parts.Tiles(w.T, row.Guess, row.Marks, tile), parts.Totals(w.T, row.Answer, tile))
		lines = append(lines, kit.Sized(0, pitch, kit.Align(0.5, 1, line)))
	}
	return w.Panel(kit.Column(0, lines...))
}
