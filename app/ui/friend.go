package ui

import (
	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/solo"
)

// friendScreen makes a link to a number of mine, and opens a friend's.
type friendScreen struct {
	*window
	typist
	rules   board.Rules
	link    string // the last one made
	field   *kit.Field
	refusal error // of the link in the field
}

func newFriendScreen(w *window) *friendScreen {
	s := &friendScreen{window: w, rules: board.Classic}
	s.field = kit.NewField("link", "", s.openLink)
	return s
}

func (s *friendScreen) key(k kit.Key) {
	if s.edit(k, s.rules) {
		s.link = ""
	} else if k.Name == fyne.KeyReturn {
		s.makeLink()
	}
}

// paste takes digits as my number, and anything else as a friend's link.
func (s *friendScreen) paste(pasted string) {
	if s.draft.Paste(pasted, s.rules.Digits) == nil {
		s.link = ""
		return
	}
	s.field.SetText(pasted)
	s.openLink()
}

func (s *friendScreen) makeLink() {
	if s.link == "" {
		challenge, err := solo.NewChallenge(s.rules, s.draft.Code, s.solo.Random)
		if err != nil {
			s.refuse(s.t, s.rules, err)
			return
		}
		s.link = challenge.Link()
	}
	s.copy(s.link, "friend.copied")
}

func (s *friendScreen) openLink() {
	g, err := s.solo.Challenge(s.field.Text())
	if s.refusal = err; err == nil {
		s.visit(pageFriend, newSoloScreen(s.window, g))
	}
}

func (s *friendScreen) view() kit.View {
	digits, repeats := s.kindForm(s.rules, func(r board.Rules) {
		s.rules, s.link, s.draft.Code = r, "", s.draft.Code[:min(len(s.draft.Code), r.Digits)]
	})
	random := s.randomButton(&s.typist, s.rules)
	pick := random.Press
	random.Press, random.IconOnly = func() { pick(); s.link = "" }, true
	standing := kit.Text{Words: s.t.T("friend.pick"), Color: look.Muted}
	if s.link != "" {
		standing = kit.Text{Words: s.link, Color: look.Link, Bold: true}
	}
	tile := s.pick(58, 44)
	keypad := parts.Keypad{T: s.t, Submit: s.t.T("friend.copy"), Live: true, Press: s.key}
	send := kit.Card(s.pick(18, 12), kit.Column(s.pick(10, 6),
		kit.Head(s.t.T("friend.send"), kit.Heading), kit.Row(12, kit.Sized(s.pick(130, 90), 0, digits), kit.Grow(repeats)), kit.Spring,
		kit.Align(0.5, 0.5, kit.Row(12, parts.Slots{T: s.t, Draft: &s.draft, Digits: s.rules.Digits, Tile: tile, Live: true}, kit.Sized(tile, tile, random))),
		s.notice.or(standing), kit.Spring, kit.Sized(0, s.pick(116, 100), keypad.View()),
	))
	note := kit.Note(s.t.T("friend.paste_hint"))
	if s.refusal != nil {
		note = kit.Note(explain.Error(s.t, s.refusal)).In(look.Danger)
	}
	receive := kit.Card(s.pick(18, 12), kit.Column(10,
		kit.Head(s.t.T("friend.receive"), kit.Heading), s.field.Hint(solo.Scheme+"…"),
		kit.Button{ID: "play", Words: s.t.T("friend.play"), Style: kit.Primary, Press: s.openLink},
		kit.Button{ID: "paste", Words: s.t.T("friend.paste"), Press: s.onPaste}, note,
	))
	return s.page(s.t.T("mode.friend"), s.subhead("friend.subtitle"), kit.Row(s.pick(18, 14),
		kit.Grow(kit.Align(0, 0, kit.Wide(kit.Sized(0, s.pick(470, 420), send)))), kit.Sized(s.pick(296, 214), 0, kit.Align(0, 0, kit.Wide(receive))),
	))
}
