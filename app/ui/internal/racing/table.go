package racing

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/internal/clock"
	"bullpen/app/racing"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/notepad"
	"bullpen/net/duel"
	"bullpen/net/race"
)

// Key implements shell.Screen.
func (a *Area) Key(k kit.Key) {
	switch e := a.now.Entered; {
	case k.Name == fyne.KeyF5 && a.now.Organising != nil:
		a.projectorButton().Press()
	case !a.atTable():
	case k.Name == fyne.KeyReturn:
		code := a.desk.Draft.Typed()
		a.Move(func() error { return a.service.Guess(e.Number, code) }, func(err error) {
			a.desk.Sent(a.T, rulesOf(e), err)
			a.refresh()
		})
	case a.desk.Edit(k, rulesOf(e)):
	default:
		a.notes(e).Key(k)
	}
}

// Paste implements shell.Screen.
func (a *Area) Paste(pasted string) {
	if a.atTable() {
		a.desk.Take(a.T, pasted, a.now.Entered.Terms.Rules)
	}
}

// rulesOf returns those by which my guesses are answered.
func rulesOf(e *racing.Entered) board.Rules { return e.Round().Aid.Rules(e.Terms.Rules) }

// adviceFor names a position.
type adviceFor struct {
	race        duel.Hash
	round, rows int
	playing     bool
	aid         race.Aid
	language    text.Language
}

// adviceCard is my hint, or once the round is over for me the step that I missed. It is nil if there is none.
func (a *Area) adviceCard(e *racing.Entered) kit.View {
	t, round, rules, playing := a.T, e.Round(), rulesOf(e), e.Playing()
	if round.Rows.Cracked() || playing && round.Aid != race.Hints {
		return nil
	}
	at := adviceFor{
		race: e.ID, round: e.Number, rows: len(round.Rows), playing: playing, aid: round.Aid, language: t.Language(),
	}
	sentences, current := a.advice.Get(a.Shell, at, func(context.Context) []string {
		if playing {
			return t.Clue(course.ClueAfter(rules, round.Rows))
		}
		return t.Oversight(round.Rows, course.Overlooked(rules, round.Rows))
	})
	words := kit.Text{Words: strings.Join(sentences, "\n"), Font: kit.Detail}
	return kit.When(current && len(sentences) > 0, kit.Card(10, words))
}

// notes are by hand alone, as a browser's are.
func (a *Area) notes(e *racing.Entered) *parts.Notepad {
	save := func(notes notepad.Pad, done func()) {
		a.Persist(func() error { return a.service.Note(e.Number, notes) }, func(err error) {
			a.act(err)
			done()
		})
	}
	return a.desk.Notes(a.Shell, rulesOf(e), e.Round().Rows, e.Notes, save)
}

// seatHead names the round and my seat in it, beside a clock that ticks.
func (a *Area) seatHead(e *racing.Entered) kit.View {
	facts := kit.Text{Words: strings.Join(a.T.Rules(rulesOf(e)), text.Dot), Foreign: true}
	if e.Name != "" {
		facts.Words = a.T.Player(cmp.Or(e.Real, e.Name)) + text.Dot + facts.Words
	}
	left, tick := e.LeftAt(clock.Now()), time.Duration(0)
	countdown := e.CountdownAt(clock.Now())
	if o := a.now.Organising; o != nil { // which draws each second anyway
		left = o.Left.Duration()
	} else if e.Phase == race.Running && left > 0 || countdown > 0 {
		tick = (left+countdown)%time.Second + time.Millisecond
	}
	stage := a.stage(e.Number, e.Phase, e.Terms, countdown)
	return views.Waking(tick, views.Heading(a.Shell, stage, facts, a.clock(e.Phase, left, a.Pick(40, 32))))
}

func (a *Area) board(e *racing.Entered) parts.Board {
	return parts.Board{
		T: a.T, ID: "board.mine", Motion: &a.desk.Motion,
		Digits: e.Terms.Digits, Rows: e.Round().Rows, Totals: true, Pending: e.Pending.Code,
	}
}

func (a *Area) table(e *racing.Entered) kit.View {
	rows, b, status := e.Round().Rows, a.board(e), kit.Text{}
	b.Draft, b.Live, b.Notes, b.Lit = &a.desk.Draft, e.Phase == race.Running, a.notes(e), a.desk.Repeated(rows)
	a.desk.Keep(a.Shell, "race", store.GameID(fmt.Sprint(e.ID, "-", e.Number)), b.Sent(), b.Notes)
	switch left := race.MaxGuesses - len(rows); {
	case !e.Present:
		status = a.reconnecting()
	case e.Phase == race.Paused:
		status = kit.Text{Words: a.T.T("race.paused"), Color: look.Link, Bold: true}
	case left <= 5:
		status = kit.Text{Words: a.T.N("solo.left", left), Color: look.Danger}
	}
	keypad := views.DuelKeypad(a.Shell, rulesOf(e), b.Notes, false)
	keypad.Live = b.Live
	foot := a.leaveButton()
	if e.Own {
		foot = kit.Button{ID: "to-controls", Words: a.T.T("race.to_controls"), Press: func() { a.atControls = true }}
		if o := a.now.Organising; o != nil && len(hallOf(o).Waiting()) > 0 {
			foot.Style, foot.Words = kit.Primary, a.T.N("projector.waiting", len(hallOf(o).Waiting()))
		}
	}
	var above kit.View
	if mine := race.StandingOf(e.Name, e.Standings); mine.Points > 0 {
		words := a.T.Placing(mine, e.Players) + text.Dot + a.T.N("race.in_all", mine.Points)
		above = kit.Card(10, kit.Text{Words: words, Font: kit.Detail, OneLine: true}.Centered())
	}
	if hint := a.adviceCard(e); hint != nil {
		above = kit.AtMost(a.Pick(170, 110), kit.Scroll{ID: "hint", Child: hint})
	}
	return views.Table{
		Head: a.seatHead(e), Board: b.View(), Help: views.Primer(a.Shell, rulesOf(e), rows),
		Line: a.desk.Line(a.T, rows, status), Keypad: keypad, Above: above, Notes: b.Notes, Foot: kit.Align(1, 0, foot),
	}.View(a.Shell)
}

func (a *Area) reconnecting() kit.Text {
	return kit.Text{Words: a.T.T("race.reconnecting"), Color: look.Danger, Bold: true}
}

func (a *Area) leaveButton() kit.Button {
	return a.link("leave", "race.leave", func() { a.askToLeave("race.leave", func() {}) })
}

func (a *Area) askToLeave(confirm text.ID, then func()) {
	question := shell.Dialog{
		Title: "race.leave_title", Body: a.Says("race.leave_body"), Dismiss: "duel.keep_playing", Confirm: confirm,
	}
	views.Warn(a.Shell, question, func() {
		a.putAway()
		a.InTurn(then)
	})
}

// waiting is a player's page while there is nothing to guess.
func (a *Area) waiting(e *racing.Entered) kit.View {
	round, foot := e.Round(), a.leaveButton()
	if e.Ended() || e.Phase == "" {
		foot = kit.Button{ID: "back", Words: a.T.T("review.back"), Press: a.putAway}
	}
	b := a.board(e)
	b.Full = true
	var reveal kit.View
	if round.Secret != "" {
		secret := views.Secret(a.Shell, "solo.secret", round.Secret)
		reveal = kit.Card(12, kit.Column(6, secret, kit.When(round.Number > 0, a.verdict(round.Broken))))
	}
	leaders := kit.When(!e.Phase.InRound(), views.Leaders(a.Shell, placed(e.Standings), e.Name))
	cards := kit.Column(a.Pick(10, 6), reveal, a.adviceCard(e), leaders)
	side := kit.Column(a.Pick(10, 6), kit.Grow(kit.Scroll{ID: "side", Child: cards}), kit.Align(1, 0, foot))
	return kit.Column(a.Pick(12, 6), a.seatHead(e), a.news(e), kit.Grow(kit.Row(a.Pick(20, 14),
		kit.Grow(kit.Layers(kit.When(len(round.Rows) > 0, b.View()))),
		kit.Sized(a.Pick(320, 270), 0, side),
	)))
}

// news is the card that tells a waiting player how the race is going.
func (a *Area) news(e *racing.Entered) kit.View {
	round := e.Round()
	headline, detail := a.T.RaceNews(e.Terms, e.Phase, round.Round, race.StandingOf(e.Name, e.Standings), e.Players)
	card := kit.Box{Fill: look.Panel, Radius: 14, PadX: a.Pick(24, 14), PadY: a.Pick(16, 10)}
	switch {
	case e.Refusal != "":
		headline, detail = a.T.Refusal(e.Refusal), ""
	case e.Countdown > 0:
		headline, detail, card.Fill = a.T.T("race.get_ready"), a.T.Aim(e.Terms.Rules), look.Active
	case e.Phase == "":
		headline, detail = a.T.T("banner.joining", text.With{"Name": a.T.Short(e.Organiser.Name, 16)}), ""
	case round.Rows.Cracked():
		card.Fill = look.Won
	}
	var review kit.View
	if results := e.Record(); round.Secret != "" && len(round.Rows) > 0 && round.Number > 0 {
		played := results.Race.Rounds[len(results.Race.Rounds)-1]
		open := func() { a.Review(results.RaceRound(played, played.Lines[0])) }
		review = kit.Align(1, 0.5, kit.Button{ID: "review", Words: a.T.T("review.open"), Press: open})
	} else if e.Phase.InRound() && !e.Ended() {
		review = kit.Align(1, 0.5, kit.Button{ID: "puzzle", Words: a.T.T("phone.puzzle_offer"), Press: func() {
			a.Puzzle(e.Terms.Rules)
			a.puzzling = true
		}})
	}
	shownAs := kit.Note(a.T.T("race.shown_as", text.With{"Name": a.T.Player(e.Name)}))
	cutOff := !e.Present && !e.Ended() && e.Phase != ""
	card.Child = kit.Row(12, kit.Grow(kit.Column(2,
		kit.Text{Words: headline, Font: a.Pick(kit.Figure, kit.Large), Bold: true},
		kit.When(detail != "", kit.Text{Words: detail}),
		kit.When(e.Real != "" && !e.Ended(), shownAs),
		kit.When(cutOff, a.reconnecting()),
	)), review)
	return card
}

// verdict says whether the organiser's seal and answers held.
func (a *Area) verdict(broken bool) kit.View {
	icon, words := look.IconCheck, kit.Note(a.T.T("race.verified")).In(look.Bull)
	if broken {
		icon, words = look.IconWarning, kit.Note(a.T.T("race.broken")).In(look.Danger)
	}
	return kit.Row(6, kit.Icon(icon, words.Color, 16), kit.Grow(words))
}
