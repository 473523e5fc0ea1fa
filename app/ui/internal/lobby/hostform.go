package lobby

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/match"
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
	length := kit.Choice[match.Length]{
		ID: "length", Options: match.Lengths, Chosen: s.length,
		Words:  func(l match.Length) string { return s.T.T(lengthWords[l]) },
		Choose: func(l match.Length) { s.length = l },
	}
	var unusual kit.View
	standardExtras := t.Increment == match.Standard.Increment && t.Grace == match.Standard.Grace
	if !slices.Contains(presets, t.Clock) || !standardExtras {
		unusual = kit.Caption(strings.Join(s.T.Offer(*t)[3:], text.Dot), kit.Fine).In(look.Link).Clipped()
	}
	custom := kit.Button{
		ID: "custom", Words: s.T.T("host.custom"), Icon: look.IconSliders, IconOnly: true, Press: s.askTimes,
	}
	host := kit.Button{ID: "host", Words: s.T.T("host.host"), Key: fyne.KeyH, Press: s.host}
	if len(s.now.Nearby) > 0 { // with nobody here, what can be done now comes first
		host.Style = kit.Primary
	}
	if mine := s.now.Offer; mine != nil {
		host.Words = s.T.T("host.update")
		if s.offers(mine) {
			host.Words, host.Press = s.T.T("host.hosting"), nil
		}
	}
	return kit.Card(s.Pick(16, 10), kit.Column(s.Pick(8, 6),
		kit.Head(s.T.T("host.title"), kit.Subheading), views.RulesForm(s.Shell, board.DuelLengths, &t.Rules), length,
		kit.Column(3,
			kit.Row(6, kit.Grow(clock), kit.Sized(36, 34, custom)),
			kit.Sized(0, 17, kit.Layers(unusual)),
		),
		kit.Sized(0, s.Pick(44, 40), host),
	))
}

func (s *Screen) host() {
	s.stopMeeting()
	s.act(s.Hub.HostMatch(s.terms, s.length, lobby.WhileAtDesk))
	s.keepTerms()
}

func (s *Screen) keepTerms() {
	s.Set(func(set *store.Settings) { set.Terms, set.Length = s.terms, s.length })
}

// offers reports whether an offer, which may be nil, is what the form is set to.
func (s *Screen) offers(o *lobby.Offer) bool {
	return o != nil && o.Terms == s.terms && o.Length == s.length
}

var lengthWords = map[match.Length]text.ID{
	match.Single: "match.single_short", match.TwoDuels: "match.two_short", match.LeadByTwo: "match.lead_short",
}

// Terms returns the terms that the form is set to.
func (s *Screen) Terms() match.Terms { return s.terms }

// EditTerms returns them for another page's form to change.
func (s *Screen) EditTerms() *match.Terms { return &s.terms }

// askTimes sets the clock, increment and grace.
func (s *Screen) askTimes() {
	form := func() kit.View {
		return kit.Column(s.Pick(12, 8), views.ClockForm(s.Shell, &s.terms), views.GraceStepper(s.Shell, &s.terms))
	}
	s.Show(&shell.Dialog{Title: "host.custom", Dismiss: "dialog.done", Body: form})
}

// askHotSeat starts a duel for two at this computer, on the terms in the form, or goes on with the last.
func (s *Screen) askHotSeat() {
	if views.Refused(s.Shell, s.now.Claim) {
		return
	}
	start := func() {
		s.Set(func(set *store.Settings) { set.Terms = s.terms })
		s.HotSeat(s.Solo.NewHotSeat(s.terms))
	}
	d := &shell.Dialog{Title: "mode.hotseat", Confirm: "solo.new_game", Style: kit.Primary, Act: start}
	about := text.ID("hotseat.about")
	var another kit.View
	if g, err := s.Solo.Profile.Game(s.Settings().HotSeat); err == nil && !g.Over() {
		d.Confirm, d.Act, about = "duel.keep_playing", func() { s.HotSeat(g) }, "hotseat.unfinished"
		another = kit.Button{ID: "new", Words: s.T.T("solo.new_game"), Style: kit.Outlined, Press: start}
	}
	d.Body = func() kit.View {
		return kit.Column(12,
			kit.Text{Words: s.T.T(about), Font: kit.Detail},
			kit.Chips(s.T.LocalTerms(s.terms)...),
			another,
			kit.Note(s.T.T("hotseat.apart")),
		)
	}
	s.Show(d)
}
