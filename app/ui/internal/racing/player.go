package racing

import (
	"slices"
	"strconv"

	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// showPlayer shows one player's rows as they come, with what the organiser can do for them.
func (a *Area) showPlayer(key seats.Key) {
	a.Show(&shell.Dialog{Title: "race.player", Body: func() kit.View {
		if o := a.Now.Organising; o != nil {
			if r, seated := runnerOf(o, key); seated {
				return a.player(o, r)
			}
		}
		return kit.Text{Words: a.T.Refusal(seats.ErrNoSeat)}
	}})
}

var aidNotes = map[race.Aid]text.ID{
	race.NoAid: "race.aid_note", race.ByPosition: "race.aid_positions", race.Hints: "race.aid_hints",
}

func (a *Area) player(o *racing.Organising, r race.Runner) kit.View {
	aids := kit.Choice[race.Aid]{
		ID: "aid", Options: race.Aids(o.Terms.Rules), Words: a.T.Aid, Chosen: r.Helped,
		Choose: func(aid race.Aid) { a.order(race.Event{Kind: race.Help, Key: r.Key, Aid: aid}) },
	}
	about := a.T.T(aidNotes[r.Helped])
	switch {
	case o.Older[r.Key]:
		about = a.T.Refusal(race.ErrOlder)
	case o.Phase.InRound() && r.Helped != r.Aid:
		about += " " + a.T.T("race.aid_later")
	}
	teach := kit.Button{ID: "teach", Words: a.T.T("race.teach_this"), Icon: look.IconBulb, Press: func() {
		a.Dismiss()
		a.teach(r.Key)
		a.project()
	}}
	facts := kit.Note(a.roster.Facts(hallOf(o), r.Listed, a.facts(o, r)...))
	facts.Foreign = true
	return kit.Column(10,
		kit.Column(0, a.named(r.Name, kit.Heading), facts),
		kit.Column(3, views.Labelled(a.Shell, "race.aid", aids), kit.Note(about)),
		kit.When(o.Phase == race.Break && r.Rows.Cracked(), teach),
		a.playerRows(o, r), a.asPupil(o, r), a.removeDevice(o, r),
	)
}

// playerRows keeps them from an organiser who is after the same number.
func (a *Area) playerRows(o *racing.Organising, r race.Runner) kit.View {
	const tile = 30
	if e := a.Now.Seat(); e != nil && e.Playing() && !o.Terms.Own {
		return kit.Note(a.T.T("race.rows_hidden"))
	}
	var lines []kit.View
	for _, row := range r.Rows {
		tiles := parts.Tiles(a.T, row.Guess, row.Marks, tile)
		lines = append(lines, kit.Row(10, tiles, parts.Totals(a.T, row.Answer, tile)))
	}
	if r.Secret != "" && !r.Rows.Cracked() {
		lines = append(lines, views.Secret(a.Shell, "solo.secret", r.Secret))
	}
	return kit.When(lines != nil, kit.Column(4, lines...))
}

// asPupil gives a player who is not on the class's list the name of a pupil who has no seat.
func (a *Area) asPupil(o *racing.Organising, r race.Runner) kit.View {
	var buttons []kit.View
	for i, pupil := range absent(o) {
		buttons = append(buttons, kit.Button{
			ID: kit.ID("pupil." + strconv.Itoa(i)), Words: a.T.Player(pupil), Compact: true,
			Press: func() { a.order(race.Event{Kind: seats.Rename, Key: r.Key, Name: pupil}) },
		})
	}
	unlisted := buttons != nil && r.Key != o.Me && !slices.Contains(o.Class.Pupils, r.Name)
	return kit.When(unlisted, views.Labelled(a.Shell, "race.is_pupil", kit.Flow(6, buttons...)))
}

// removeDevice takes out at once the seats that one device may have flooded the race with. It is nil for a lone one.
func (a *Area) removeDevice(o *racing.Organising, r race.Runner) kit.View {
	var orders []race.Event
	for _, other := range o.Runners {
		if other.From == r.From && !other.Passed {
			orders = append(orders, race.Event{Kind: seats.Remove, Key: other.Key})
		}
	}
	if r.Passed || len(orders) < 2 {
		return nil
	}
	remove := func() {
		a.Dismiss()
		a.order(orders...)
	}
	words := a.T.N("race.remove_device", len(orders))
	return kit.Align(0, 0, kit.Button{ID: "remove-device", Words: words, Style: kit.Link, Press: remove})
}
