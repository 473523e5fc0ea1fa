package lobby

import (
	"slices"
	"strings"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/match"
	"bullpen/board/solver"
	"bullpen/net/lobby"
)

func (s *Screen) hostForm() kit.View {
	t := &s.terms
	presets := []match.Seconds{60, 180, 300, 600}
	clock := kit.Choice[match.Seconds]{
		ID: "clock", Options: presets, Chosen: t.Clock,
		Words: func(c match.Seconds) string {
			if c == t.Clock {
				return s.T.Span(c)
			}
			return s.T.Number(int(c / 60))
		},
		Choose: func(c match.Seconds) { t.Clock = c },
	}
	var unusual kit.View
	standardExtras := t.Increment == match.Standard.Increment && t.Grace == match.Standard.Grace
	if !slices.Contains(presets, t.Clock) || !standardExtras {
		unusual = kit.Caption(strings.Join(s.T.Offer(*t)[3:], text.Dot), kit.Fine).In(look.Link).Clipped()
	}
	custom := kit.Button{
		ID: "custom", Words: s.T.T("host.custom"), Icon: look.IconSliders, IconOnly: true, Press: s.askTimes,
	}
	host := kit.Button{ID: "host", Words: s.T.T("host.host"), Style: kit.Primary, Press: s.host}
	if mine := s.now.Offer; mine != nil {
		host.Words = s.T.T("host.update")
		if mine.Terms == *t {
			host.Words, host.Press = s.T.T("host.hosting"), nil
		}
	}
	return kit.Card(s.Pick(16, 10), kit.Column(s.Pick(8, 6),
		kit.Head(s.T.T("host.title"), kit.Subheading), views.RulesForm(s.Shell, &t.Rules),
		kit.Column(3,
			kit.Row(6, kit.Grow(clock), kit.Sized(36, 34, custom)),
			kit.Sized(0, 17, kit.Layers(unusual)),
		),
		kit.Sized(0, s.Pick(44, 40), host),
	))
}

func (s *Screen) host() {
	s.stopMeeting()
	s.act(s.Hub.Host(s.terms, lobby.WhileAtDesk))
	s.Set(func(set *store.Settings) { set.Terms = s.terms })
}

// Terms returns the terms that the form is set to.
func (s *Screen) Terms() match.Terms { return s.terms }

func (s *Screen) invite() {
	s.stopMeeting()
	s.Set(func(set *store.Settings) { set.Terms = s.terms })
	s.Invite(s.terms)
}

// The spans through which the times of a duel step.
var (
	clockSteps = []match.Seconds{
		match.MinClock, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 360, 420, 480, 600,
		720, 900, 1200, 1500, 1800, 2700, match.MaxClock,
	}
	incrementSteps = []match.Seconds{0, 1, 2, 3, 5, 10, 15, 20, 30, 45, match.MaxIncrement}
	graceSteps     = []match.Seconds{match.MinGrace, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, match.MaxGrace}
)

// askTimes sets the clock, increment and grace to anything within their bounds.
func (s *Screen) askTimes() {
	t := &s.terms
	s.Show(&shell.Dialog{Title: "host.custom", Dismiss: "dialog.done", Body: func() kit.View {
		return kit.Column(12,
			views.TimeStepper(s.Shell, "time.clock", "host.clock_hint", &t.Clock, clockSteps...),
			views.TimeStepper(s.Shell, "time.increment", "host.increment_hint", &t.Increment, incrementSteps...),
			views.TimeStepper(s.Shell, "time.grace", "host.grace_hint", &t.Grace, graceSteps...),
		)
	}})
}

var levelHints = map[solver.Level]text.ID{
	solver.Novice: "level.novice_hint", solver.Club: "level.club_hint", solver.Expert: "level.expert_hint",
}

// refused says so if the player can start no duel just now, before they fill in a dialog for one.
func (s *Screen) refused() bool {
	err := s.now.Claim.Refusal()
	s.Report(err)
	return err != nil
}

// askLevel starts a duel with the computer, on the terms in the form.
func (s *Screen) askLevel() {
	if s.refused() {
		return
	}
	level := s.Settings().Level
	s.Show(&shell.Dialog{
		Title: "host.computer", Dismiss: "dialog.cancel", Confirm: "friend.play", Style: kit.Primary,
		Body: func() kit.View {
			withdraws := s.now.Offer != nil || s.now.Bid.To != ""
			return kit.Column(12,
				kit.Choice[solver.Level]{
					ID: "level", Options: solver.Levels, Words: s.T.Level,
					Chosen: level, Choose: func(l solver.Level) { level = l },
				},
				kit.Sized(0, 42, kit.Align(0, 0, kit.Text{Words: s.T.T(levelHints[level]), Font: kit.Detail})),
				kit.Chips(views.LocalTerms(s.Shell, s.terms)...),
				kit.When(withdraws, kit.Text{Words: s.T.T("host.withdraws"), Font: kit.Detail, Color: look.Cow}),
			)
		},
		Act: func() {
			s.Dismiss()
			s.stopMeeting()
			s.Set(func(set *store.Settings) { set.Level, set.Terms = level, s.terms })
			terms := s.terms
			s.Move(func() error { return s.PlayComputer(level, terms) }, s.act)
		},
	})
}

// askHotSeat starts a duel for two at this computer, on the terms in the form, or goes on with the last.
func (s *Screen) askHotSeat() {
	if s.refused() {
		return
	}
	start := func() {
		s.Set(func(set *store.Settings) { set.Terms = s.terms })
		s.HotSeat(s.Solo.NewHotSeat(s.terms))
	}
	d := &shell.Dialog{
		Title: "mode.hotseat", Dismiss: "dialog.cancel", Confirm: "solo.new_game", Style: kit.Primary, Act: start,
	}
	about := text.ID("hotseat.about")
	var another kit.View
	if g, err := s.Solo.Profile.Game(s.Settings().HotSeat); err == nil && !g.Over() {
		d.Confirm, d.Act, about = "duel.keep_playing", func() { s.HotSeat(g) }, "hotseat.unfinished"
		another = kit.Button{ID: "new", Words: s.T.T("solo.new_game"), Style: kit.Outlined, Press: start}
	}
	d.Body = func() kit.View {
		return kit.Column(12,
			kit.Text{Words: s.T.T(about), Font: kit.Detail},
			kit.Chips(views.LocalTerms(s.Shell, s.terms)...),
			another,
			kit.Note(s.T.T("hotseat.apart")),
		)
	}
	s.Show(d)
}
