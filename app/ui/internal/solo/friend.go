package solo

import (
	"strings"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/solo"
)

// friendScreen is the Friends page. It invites to a duel, makes a link to a number of mine, and opens a friend's.
type friendScreen struct {
	*Area
	views.Editor
	rules   board.Rules
	link    string // the last one made
	field   *kit.Field
	refusal error // of the link in the field

	friends    []store.Friend
	allFriends bool         // are listed, and not only the latest
	received   []store.Game // the last numbers that friends have sent me
}

// friendScreen returns the screen on which a number is half typed, or else a new one.
func (a *Area) friendScreen() *friendScreen {
	if s := a.sending; s == nil || s.link != "" {
		a.sending = &friendScreen{Area: a, rules: board.Classic}
	}
	s := a.sending
	s.field, s.refusal = kit.NewField("link", "", s.openLink), nil
	s.Report(s.readLists())
	return s
}

func (s *friendScreen) Key(k kit.Key) {
	before := s.Draft.Code
	s.Edit(k, s.rules)
	switch {
	case s.Draft.Code != before:
		s.link = ""
	case k.Name == fyne.KeyReturn:
		s.makeLink()
	case k.Name == fyne.KeyI:
		s.Invite()
	}
}

// Paste takes digits as my number, and anything else as a friend's link.
func (s *friendScreen) Paste(pasted string) {
	if s.Draft.Paste(pasted, s.rules.Digits) == nil {
		s.link = ""
		return
	}
	s.field.SetText(pasted)
	s.openLink()
}

func (s *friendScreen) makeLink() {
	if s.link == "" {
		challenge, err := solo.NewChallenge(s.rules, s.Draft.Typed(), s.Solo.Random)
		if err != nil {
			s.Refuse(s.T, s.rules, err)
			return
		}
		s.link = challenge.Link()
	}
	s.send(s.link)
}

func (s *friendScreen) openLink() {
	if found, err := s.Invited(s.field.Text()); found {
		s.refusal = err
		return
	}
	g, err := s.Solo.Challenge(s.field.Text())
	s.refusal = err
	if err == nil {
		s.playGame(pageOf(g))(g, nil)
	}
}

func (s *friendScreen) View() kit.View {
	played := s.card(8, kit.Head(s.T.T("friend.played"), kit.Body), s.friendList())
	side := kit.Scroll{ID: "friends", Child: kit.Column(s.Pick(14, 8), s.inviteCard(), s.receiveCard(), played)}
	send := kit.Sized(0, s.Pick(414, 340), s.sendCard())
	numbers := kit.Scroll{ID: "numbers", Child: kit.Column(s.Pick(14, 8), send, s.numbersCard())}
	return views.Page(s.Shell, s.T.T("rail.friends"), views.Subhead(s.Shell, "friend.subtitle"), kit.Row(s.Pick(18, 14),
		kit.Sized(s.Pick(340, 262), 0, side), kit.Grow(numbers),
	))
}

func (s *friendScreen) inviteCard() kit.View {
	change := func() {
		s.Show(&shell.Dialog{Title: "host.title", Dismiss: "dialog.done", Body: func() kit.View {
			rules := views.RulesForm(s.Shell, board.DuelLengths, &s.Terms.Rules)
			return kit.Column(12, rules, views.ClockForm(s.Shell, s.Terms), views.GraceStepper(s.Shell, s.Terms))
		}})
	}
	terms := kit.Note(strings.Join(s.T.Offer(*s.Terms), text.Dot))
	terms.Between = text.Dot
	invite := kit.Button{ID: "invite", Words: s.T.T("invite.title"), Style: kit.Primary, Press: s.Invite}
	invite.Key = fyne.KeyI
	return s.card(s.Pick(10, 6),
		kit.Row(8, kit.Grow(kit.Head(s.T.T("friend.duel"), kit.Heading)),
			kit.Button{ID: "terms", Words: s.T.T("solo.change"), Style: kit.Link, Press: change}),
		terms, invite,
	)
}

func (s *friendScreen) sendCard() kit.View {
	kind := views.KindForm(s.Shell, board.DuelLengths, s.rules, func(r board.Rules) {
		typed := s.Draft.Typed()
		s.rules, s.link = r, ""
		s.Put(typed[:min(len(typed), r.Digits)])
	})
	random := views.RandomButton(s.Shell, &s.Editor, s.rules)
	pick := random.Press
	random.IconOnly = true
	random.Press = func() {
		pick()
		s.link = ""
	}
	status := kit.Text{Words: s.T.T("friend.pick"), Color: look.Muted}
	if s.link != "" {
		status = kit.Text{Words: s.link, Color: look.Link, Bold: true}
	}
	tile := s.Pick(58, 44)
	slots := parts.Slots{T: s.T, Draft: &s.Draft, Digits: s.rules.Digits, Tile: tile, Live: true}
	keypad := parts.Keypad{T: s.T, Submit: s.T.T("dialog.copy"), Live: true, Press: s.SendKey}
	return s.card(s.Pick(10, 6),
		kit.Head(s.T.T("friend.send"), kit.Heading), kind, kit.Spring,
		kit.Align(0.5, 0.5, kit.Row(12, slots, kit.Sized(tile, tile, random))),
		s.Line(s.T, nil, status), kit.Spring, kit.Sized(0, s.Pick(116, 100), keypad.View()),
	)
}

func (s *friendScreen) receiveCard() kit.View {
	note := kit.Note(s.T.T("friend.paste_hint"))
	if s.refusal != nil {
		note = kit.Note(explain.Error(s.T, s.refusal)).In(look.Danger)
	}
	play := kit.Button{ID: "play", Words: s.T.T("today.play"), Press: s.openLink}
	return s.card(s.Pick(10, 6),
		kit.Head(s.T.T("friend.receive"), kit.Heading),
		kit.Row(8, kit.Grow(s.field.Hint(solo.Scheme+"…")), play),
		kit.Button{ID: "paste", Words: s.T.T("friend.paste"), Press: s.PasteClipboard}, note,
	)
}
