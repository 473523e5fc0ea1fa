package racing

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
	"bullpen/net/duel"
	"bullpen/net/race"
)

// remarksPerSlide is as many as can be read from the back of a room.
const remarksPerSlide = 3

// A show is the slides of a break: a good game a row at a time, and then the standings.
type show struct {
	of     topic
	lesson views.Slow[topic, []slide]
	at     int
	turned time.Time
	byHand bool // the organiser has turned a slide, so they no longer turn by themselves
	latch  kit.Latch[race.Phase]
}

type topic struct {
	race     duel.Hash
	round    int
	language text.Language
}

type slide struct {
	rows    []board.Row // so far
	count   string      // of the numbers that still fit
	remarks []text.Remark
}

// lasts is about as long as reading it aloud takes.
func (s slide) lasts() time.Duration {
	span := 4 * time.Second
	for _, r := range s.remarks {
		span += time.Duration(len([]rune(r.Words))) * 70 * time.Millisecond
	}
	return span
}

func slidesFor(t *text.Catalog, rules board.Rules, secret board.Code) (slides []slide) {
	var seed [32]byte
	copy(seed[:], secret)
	random := rand.New(rand.NewChaCha8(seed)) //nolint:gosec // the same lesson after a restart
	rows, steps := reason.Lesson(rules, secret, random)
	counts := solver.Counts(rules, rows)
	for i, row := range rows {
		count, pieces := t.N("solo.possible", counts[i+1]), [][]text.Remark{}
		for _, step := range steps[i] {
			pieces = append(pieces, t.Step(step))
		}
		say := func(words string) { pieces = append(pieces, []text.Remark{{Words: words}}) }
		switch few := solver.Remaining(rules, rows[:i+1]); {
		case row.Cracked() && counts[i] == 1:
			say(t.T("close.deduced"))
		case row.Cracked():
			say(t.N("projector.picked", counts[i]))
		case few != nil:
			say(t.Remaining(few))
		case len(pieces) == 0:
			say(t.T("projector.narrows"))
		}
		if row.Cracked() {
			count = t.N("solo.cracked", len(rows))
		}
		// A case stays on one slide, since a part of it would read as true.
		for n, piece := range pieces {
			if n == 0 || len(slides[len(slides)-1].remarks)+len(piece) > remarksPerSlide {
				slides = append(slides, slide{rows: rows[:i+1], count: count})
			}
			last := &slides[len(slides)-1]
			last.remarks = append(last.remarks, piece...)
		}
	}
	return slides
}

// lastSlide returns the index of a break's last slide. That is the standings, except after the last round,
// when the podium shows them.
func lastSlide(o *racing.Organising, slides []slide) int {
	if o.Round == o.Terms.Rounds {
		return max(0, len(slides)-1)
	}
	return len(slides)
}

// slides returns the lesson of the round that has ended, once it is worked out.
func (a *Area) slides(o *racing.Organising) []slide {
	now := topic{race: o.ID, round: o.Round, language: a.T.Language()}
	t, rules, secret := a.T, o.Terms.Rules, o.Secret
	if s := &a.show; s.of != now {
		s.of, s.at, s.turned, s.byHand = now, 0, time.Now(), false
	}
	work := func(context.Context) []slide { return slidesFor(t, rules, secret) }
	slides, ready := a.show.lesson.Get(a.Shell, now, work)
	if !ready {
		return nil
	}
	return slides
}

// turn goes a slide on or back, and reports false if the last has been shown.
func (a *Area) turn(o *racing.Organising, by int) bool {
	if o.Phase != race.Break {
		return false
	}
	slides := a.slides(o)
	more := slides == nil || a.show.at < lastSlide(o, slides)
	a.show.at, a.show.byHand = max(0, min(a.show.at+by, lastSlide(o, slides))), true
	return more
}

func (a *Area) slideButtons(o *racing.Organising) []kit.View {
	button := func(id kit.ID, icon look.Icon, words text.ID, by int) kit.View {
		turn := func() { a.turn(o, by) }
		return kit.Sized(36, 32, kit.Button{ID: id, Words: a.T.T(words), Icon: icon, IconOnly: true, Press: turn})
	}
	all := lastSlide(o, a.slides(o)) + 1
	place := kit.Note(a.T.Number(a.show.at+1) + " / " + a.T.Number(all)).Centered()
	return []kit.View{
		button("earlier", look.IconBack, "projector.earlier", -1),
		kit.Sized(52, 0, place),
		button("later", look.IconNext, "projector.later", 1),
	}
}

// slide draws the slide that is due.
func (w wall) slide() kit.View {
	slides, s := w.slides(w.o), &w.show
	var wait time.Duration
	if last := lastSlide(w.o, slides); s.at < last && !s.byHand {
		if time.Since(s.turned) >= slides[s.at].lasts() {
			s.at, s.turned = s.at+1, time.Now()
		}
		if s.at < last {
			wait = slides[s.at].lasts() - time.Since(s.turned)
		}
	}
	title, body := w.T.T("projector.lesson"), kit.View(kit.Canvas{})
	if s.at < len(slides) {
		body = w.lesson(slides[s.at], len(slides[len(slides)-1].rows))
	} else if slides != nil {
		title, body = w.T.T("race.standings"), w.standings()
	}
	secret := kit.Row(12*w.u, w.caption(w.T.T("solo.secret")), kit.Head(string(w.o.Secret), 64*w.u).In(look.Bull))
	facts := w.T.Round(w.o.Round, w.o.Terms) + text.Dot + w.cracked(w.o.Overview)
	return kit.Column(6*w.u, w.head(title, facts, secret), kit.Grow(waking(wait, body)))
}

// lesson sets the rows so far beside what the last of them shows. Those that the words rest on are lit.
func (w wall) lesson(s slide, rows int) kit.View {
	return kit.Fit(func(r kit.Rect) kit.View {
		tile := min(r.H/float32(rows)/1.25, 266*w.u/float32(w.o.Terms.Digits)/1.1)
		var lines []kit.View
		for i, row := range s.rows {
			box := kit.Box{Fill: look.Clear, Radius: 8, PadX: 8 * w.u, PadY: tile / 12, Child: kit.Row(8*w.u,
				kit.Sized(20*w.u, 0, kit.Head(w.T.Number(i+1), 22*w.u).In(look.Muted)),
				parts.Tiles(w.T, row.Guess, row.Marks, tile), parts.Totals(w.T, row.Answer, 68*w.u),
			)}
			if slices.ContainsFunc(s.remarks, func(r text.Remark) bool { return slices.Contains(r.Rows, i) }) {
				box.Fill = look.Active
			}
			lines = append(lines, kit.Sized(0, tile*7/6, box))
		}
		left := 446 * w.u
		words := func(font float32) kit.View {
			said := []kit.View{kit.Text{Words: s.count, Font: font, Bold: true, Color: look.Link}}
			for _, remark := range s.remarks {
				line := kit.View(kit.Text{Words: remark.Words, Font: font})
				if remark.Within {
					line = kit.Row(0, kit.Canvas{W: font}, kit.Grow(line))
				}
				said = append(said, line)
			}
			return kit.Column(font*0.6, said...)
		}
		font := 30 * w.u
		for font > 14*w.u && words(font).Size(r.W-left-20*w.u).Height > r.H {
			font -= 2 * w.u
		}
		return kit.Row(20*w.u, kit.Sized(left, 0, kit.Column(tile/14, lines...)), kit.Grow(words(font)))
	})
}
