package racing

import (
	"slices"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

func hallOf(o *racing.Organising) views.Hall {
	return views.Hall{List: o.List, ID: o.ID, Locked: o.Locked, Me: o.Me, Away: o.Away, Bots: o.Bots}
}

func (a *Area) orderSeats(orders ...seats.Event) {
	var events []race.Event
	for _, e := range orders {
		events = append(events, race.Seating(e))
	}
	a.order(events...)
}

func runnerOf(o *racing.Organising, key seats.Key) (race.Runner, bool) {
	if i := slices.IndexFunc(o.Runners, func(r race.Runner) bool { return r.Key == key }); i >= 0 {
		return o.Runners[i], true
	}
	return race.Runner{}, false
}

func (a *Area) rosterHead(o *racing.Organising) kit.View {
	words := kit.Text{Words: a.T.N("race.players", o.Seated()), Bold: true, OneLine: true, Foreign: true}
	switch {
	case o.Closing > 0:
		words.Words = a.closing(o)
	case o.Phase != race.Gathering:
		words.Words = a.cracked(o.Overview)
	case len(o.Class.Pupils) > 0:
		words.Words = a.T.Player(o.Class.Name) + text.Dot + words.Words
	}
	aside := a.roster.Bulk(hallOf(o))
	return kit.Row(8, kit.Grow(words), kit.When(aside != nil, kit.Align(1, 0.5, aside)))
}

func (a *Area) players(o *racing.Organising) kit.View {
	if o.Trouble != nil {
		return kit.Align(0, 0, views.Alarm(a.T.T("race.stands_still")+" "+explain.Error(a.T, o.Trouble)))
	}
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		var above, below kit.View
		switch dueling := a.Now.Phones.Duelists(); {
		case o.Moved:
			above = views.Alarm(a.T.T("race.moved"))
		case dueling > 0:
			above = kit.Card(12, kit.Text{Words: a.T.N("race.dueling", dueling)})
		case hallOf(o).Lonely():
			below = a.Entrance.Lonely(o.Record.Started)
		}
		line := func(i int) views.SeatLine { return a.seatLine(o, o.Runners[i]) }
		rows := a.roster.Rows(hallOf(o), p.Pointing(r), line)
		kit.Scroll{ID: "roster", Child: kit.Column(6, above, rows, below, a.absentNote(o))}.Draw(p, r)
	}}
}

// absent lists the pupils who have no seat.
func absent(o *racing.Organising) []lobby.Name {
	return slices.DeleteFunc(slices.Clone(o.Class.Pupils), func(pupil lobby.Name) bool {
		return slices.ContainsFunc(o.Runners, func(r race.Runner) bool { return r.Name == pupil })
	})
}

// absentNote names them. It is nil if there are none, or if nobody has come yet.
func (a *Area) absentNote(o *racing.Organising) kit.View {
	var names []string
	for _, pupil := range absent(o) {
		names = append(names, a.T.Player(pupil))
	}
	note := kit.Note(a.T.T("race.absent", text.With{"Names": strings.Join(names, ", ")}))
	note.Foreign = true
	return kit.When(len(names) > 0 && len(o.Runners) > 0, note)
}

func (a *Area) facts(o *racing.Organising, r race.Runner) (facts []string) {
	if !r.Missed {
		facts = append(facts, a.progress(o, r))
	}
	if r.Helped != race.NoAid {
		facts = append(facts, a.T.Aid(r.Helped))
	}
	return facts
}

func (a *Area) seatLine(o *racing.Organising, r race.Runner) views.SeatLine {
	bar := kit.Sized(90, 0, parts.Bar(float32(r.Progress), 8, barColor(r)))
	points := kit.Text{Words: a.T.Number(r.Total), Bold: true, Align: 1, OneLine: true}
	return views.SeatLine{Facts: a.facts(o, r), Won: r.Rows.Cracked(), Controls: []kit.View{
		kit.When(o.Phase.InRound() && !a.Narrow && !r.Waits, bar),
		kit.When(o.Round > 0 && (!r.Waits || !a.Narrow), kit.Sized(30, 0, points)),
		a.roster.IconButton("see", r.Key, r.Name, look.IconEye, "race.see_named", func() { a.showPlayer(r.Key) }),
	}}
}

func barColor(r race.Runner) look.Role {
	if r.Rows.Cracked() {
		return look.Bull
	}
	return look.Accent
}
