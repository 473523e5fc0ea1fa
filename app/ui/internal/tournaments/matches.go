package tournaments

import (
	"strconv"
	"strings"

	"bullpen/app/text"
	"bullpen/app/tournaments"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

const matchHeight = 52

// matches lists the round that would start next, and the one that is on or has just ended.
func (a *Area) matches(o *tournaments.Organising) kit.View {
	r := *o.Record.Tournament
	all := []kit.View{a.advice(o)}
	if next := o.Next; len(next.Matches) > 0 {
		all = append(all, a.preview(r, next, a.T.T("cup.next_round", text.With{"Round": a.T.Number(o.Round + 1)})))
	} else if len(o.PlayOff.Matches) > 0 {
		all = append(all, a.preview(r, o.PlayOff, a.T.T("cup.next_play_off")))
	}
	if o.Round == 0 {
		return kit.Column(8, all...)
	}
	round := r.Rounds[o.Round-1]
	all = append(all, a.subhead(a.stage(r)), kit.List(len(round.Matches), matchHeight, 4, func(i int) kit.View {
		return a.matchRow(o, i)
	}))
	legend := kit.Note(strings.Join(a.T.Legend(round), "\n"))
	return kit.Column(8, append(all, a.resting("cup.rests", r, round.Rest), kit.When(legend.Words != "", legend))...)
}

// advice says why there is no next round, or what to see to first. It is nil if all is plain.
func (a *Area) advice(o *tournaments.Organising) kit.View {
	var id text.ID
	switch {
	case o.Held && o.Phase == tournament.Running:
		id = "cup.held"
	case o.Phase == tournament.Running || len(o.Next.Matches) > 0:
		return nil
	case o.Round == 0:
		id = "cup.needs_two"
	case o.Remaining > 0:
		id = "cup.nobody_to_pair"
	case len(o.PlayOff.Matches) > 0:
		id = "cup.tie"
	case tournament.Tied(o.Record.Tournament.Standings):
		id = "cup.tie_absent"
	default:
		id = "cup.check_first"
	}
	return kit.Card(12, kit.Text{Words: a.T.T(id), Font: kit.Detail})
}

func (a *Area) subhead(words string) kit.View { return kit.Head(words, kit.Detail).In(look.Muted) }

// resting names the odd one out. It is nil if there is none.
func (a *Area) resting(words text.ID, r tournament.Results, p pairing.Player) kit.View {
	return kit.When(
		p != pairing.Nobody, kit.Note(a.T.T(words, text.With{"Name": a.T.Player(r.Player(p).Name)})).Clipped(),
	)
}

// preview shows pairings that have yet to start.
func (a *Area) preview(r tournament.Results, round pairing.Round, title string) kit.View {
	rows := kit.List(len(round.Matches), 30, 3, func(i int) kit.View {
		versus := a.versus(r, round.Matches[i].Players, kit.Caption("–", kit.Body), kit.Body)
		return kit.Box{Fill: look.Faint, Radius: 8, PadX: 12, Child: versus}
	})
	return kit.Column(6, a.subhead(title), rows, a.resting("cup.will_rest", r, round.Rest))
}

// versus sets two names on either side of some words.
func (a *Area) versus(r tournament.Results, players [2]pairing.Player, middle kit.Text, font float32) kit.View {
	first := views.Named(a.Shell, r.Player(players[0]).Name, font)
	second := views.Named(a.Shell, r.Player(players[1]).Name, font)
	second.Align = 1
	return kit.Row(font/2, kit.Grow(first), middle, kit.Grow(second))
}

func (a *Area) score(m tournament.Match) string {
	score := m.Score()
	return a.T.Number(score[0]) + " – " + a.T.Number(score[1]) + text.Marks(m.Corrected(), m.Forfeited())
}

// doing says in a few words where a match stands.
func (a *Area) doing(o *tournaments.Organising, r tournament.Results, index int) string {
	b, round := o.Boards[index], r.Rounds[o.Round-1]
	waitsFor := func(side match.Side) string {
		name := a.T.Short(r.Player(round.Matches[index].Players[side]).Name, 12)
		return a.T.T("cup.waits_for", text.With{"Name": name})
	}
	words := a.T.T("cup.waits_for_both")
	switch {
	case b.Stage == tournament.Done:
		return a.T.T("cup.done")
	case b.Question != "":
		return a.T.T("cup.to_decide")
	case b.Stage != tournament.Waiting:
		facts := []string{a.T.T("cup.duel", text.With{"Number": a.T.Number(b.Slot.Duel)})}
		for _, p := range round.Matches[index].Players {
			if o.Away[seats.KeyOf(r.Player(p).ID)] {
				facts = append(facts[:1], a.T.Short(r.Player(p).Name, 12)+": "+a.T.T("clock.away"))
			}
		}
		return strings.Join(facts, text.Dot)
	case b.Ready[match.Host]:
		words = waitsFor(match.Guest)
	case b.Ready[match.Guest]:
		words = waitsFor(match.Host)
	}
	if o.Held {
		return words
	}
	return words + text.Dot + text.Minutes(b.Left)
}

// bars shows how far each player of a duel that is on has come, on either side of some words.
func bars(b tournament.Board, middle kit.Text, thickness float32) kit.View {
	if b.Stage != tournament.Playing {
		return middle.Centered()
	}
	first := parts.Bar(float32(b.Progress[match.Host]), thickness, look.Accent)
	second := kit.Canvas{H: thickness, Paint: func(p *kit.Painter, r kit.Rect) { // it grows from the right
		r = r.Center(r.W, thickness)
		p.Fill(r, 4, look.Well)
		if filled := max(thickness, r.W*float32(b.Progress[match.Guest])); b.Progress[match.Guest] > 0 {
			p.Fill(kit.Rect{X: r.X + r.W - filled, Y: r.Y, W: filled, H: r.H}, 4, look.Accent)
		}
	}}
	return kit.Row(2*thickness, kit.Grow(first), middle, kit.Grow(second))
}

// matchRow opens the match's dialog. One that waits for the organiser stands out, in the same place and size.
func (a *Area) matchRow(o *tournaments.Organising, index int) kit.View {
	r, b := *o.Record.Tournament, o.Boards[index]
	m, doing := r.Rounds[o.Round-1].Matches[index], kit.Caption(a.doing(o, r, index), kit.Fine).Clipped()
	box := kit.Box{Fill: look.Panel, Radius: 10, PadX: 12, PadY: 5}
	if b.Question != "" {
		box.Fill, box.Stroke, doing.Color, doing.Bold = look.Active, look.Accent, look.Link, true
	}
	box.Child = kit.Column(
		0, a.versus(r, m.Players, kit.Head(a.score(m), kit.Value), kit.Body), kit.Grow(bars(b, doing, 6)),
	)
	label := a.T.Player(r.Player(m.Players[0]).Name) + " " + a.score(m) + " " + a.T.Player(r.Player(m.Players[1]).Name)
	control := kit.Control{
		ID: kit.ID("match." + strconv.Itoa(index+1)), Label: label + text.Dot + doing.Words, Radius: 10,
		Press: func() { a.showMatch(o.Record, o.Round, index+1) },
	}
	return kit.Pressable(control, func(hover bool) kit.View {
		if hover {
			box.Stroke = look.Accent
		}
		return box
	})
}
