package tournament

import (
	"time"

	"bullpen/board/pairing"
	"bullpen/net/seats"
)

// An Overview is a tournament as its organiser sees it, beside its results. It holds no digit of a duel that is on.
type Overview struct {
	Notice
	Phase Phase
	Held  bool // it has gone on after a Stop, and its waits do not run
	seats.List
	Members map[seats.Key]Member
	Boards  []Board // one for each match of the last round
	// Between rounds, Next is the one that would start now. After the last, PlayOff is that of a tie for first.
	Next, PlayOff pairing.Round
	Remaining     int // rounds that have yet to start
}

// A Member is what an organiser knows of a seat's player.
type Member struct {
	Number  pairing.Player
	Out     bool // they sit out
	Phone   bool
	Awaited bool // they have not come back since a Stop
}

// A Board is how one match is going.
type Board struct {
	Slot     Slot // of the duel that is on or next
	Stage    Stage
	Question Question
	Ready    [2]bool
	Left     time.Duration // of the wait
	// These are of the duel that is on. Progress is as solver.Headway has it.
	Guesses  [2]int
	Progress [2]float64
	// Claimed is who has won an Unconfirmed duel, by the one account that there is.
	Claimed pairing.Player
}

// Overview returns the tournament's.
func (t *Tournament) Overview() Overview {
	d := t.derive()
	o := Overview{
		Notice: t.Notice(), Phase: t.Phase(), Held: t.held, List: t.hall.List(), Members: map[seats.Key]Member{},
		Next: d.next, PlayOff: d.playOff, Remaining: d.format.Rounds - d.played,
	}
	for _, s := range t.hall.Seats() {
		o.Members[s.Key] = t.Member(s.Key)
	}
	for i := range t.tables {
		o.Boards = append(o.Boards, t.board(&t.tables[i]))
	}
	return o
}

func (t *Tournament) board(at *table) Board {
	b := Board{Slot: at.slot, Ready: at.ready, Left: at.left}
	b.Stage, b.Question = t.stageOf(at)
	a := at.furthest()
	if a == nil {
		return b
	}
	b.Progress = a.headway()
	for side, p := range a.state.Match.Players {
		b.Guesses[side] = len(p.Rows)
	}
	if m, _ := find(t.rounds, at.slot); b.Question == Unconfirmed && a.state.Over && !a.state.Result.Void {
		b.Claimed = m.Players[a.state.Result.Loser.Other()]
	}
	return b
}

// Available counts the players who would be paired now.
func (o Overview) Available() (count int) {
	for _, s := range o.Seats {
		if m := o.Members[s.Key]; !s.Gone && !m.Out && !m.Awaited {
			count++
		}
	}
	return count
}

// Questions lists the boards that wait for the organiser.
func (o Overview) Questions() (boards []Board) {
	for _, b := range o.Boards {
		if b.Question != "" {
			boards = append(boards, b)
		}
	}
	return boards
}
