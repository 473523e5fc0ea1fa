package invite

import (
	"errors"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/wan"
)

// guestScreen is an invitation that I was sent. Leaving it gives up the call.
type guestScreen struct {
	*Area
	shell.Keyless
	invitation wan.Invitation
	calling    bool
	failure    error
}

func (s *guestScreen) Key(k kit.Key) {
	if k.Name == fyne.KeyEscape {
		s.leave()
	}
}

func (s *guestScreen) accept() {
	s.calling, s.failure = true, nil
	ctx := s.Visiting()
	go func() {
		err := s.Service.Accept(ctx, s.invitation)
		s.Later(func() {
			s.calling, s.failure = false, news(err)
			s.Refresh()
			if s.Screen() == s {
				s.Hush() // the page says it
			}
		})
	}()
}

func (s *guestScreen) View() kit.View {
	if errors.Is(s.failure, wan.ErrDamaged) {
		paste := kit.Button{ID: "paste", Words: s.T.T("invite.paste"), Style: kit.Primary, Press: s.PasteClipboard}
		why := bad.says(s.T.T("invite.unreadable"), explain.Error(s.T, s.failure))
		return s.page("invite.received", s.card(why, kit.Align(0, 0, paste)))
	}
	inv := s.invitation
	name := string(s.T.Known(inv.Host, inv.Name))
	accept := kit.Button{ID: "accept-invitation", Words: s.T.T("banner.accept"), Style: kit.Primary, Press: s.accept}
	leave := kit.Button{ID: "leave", Words: s.T.T("dialog.close"), Style: kit.Outlined, Press: s.leave}
	switch {
	case s.calling:
		accept.Press, leave.Words = nil, s.T.T("dialog.cancel")
	case errors.Is(s.failure, wan.ErrOwn):
		accept.Press = nil
	case s.failure != nil:
		accept.Words = s.T.T("invite.retry")
	}
	note := s.T.T("invite.accepting")
	if !s.calling && s.Now.Invitation.Open() {
		note += " " + s.T.T("invite.replaces_mine")
	}
	from := kit.Text{Words: s.T.T("invite.from", text.With{"Name": name}), Font: kit.Heading, Bold: true}
	offer := s.card(
		kit.Row(12, parts.Avatar(inv.Host, inv.Name, 44), kit.Grow(kit.Column(0, from, kit.Note(s.T.Tag(inv.Host))))),
		kit.Chips(s.T.Terms(inv.Terms)...),
		kit.Row(8, kit.Sized(190, 0, accept), kit.Sized(130, 0, leave), kit.Spring),
		kit.Note(note),
	)
	return s.page("invite.received", append([]kit.View{offer}, s.progress(name)...)...)
}

// progress returns the cards that say how the call goes.
func (s *guestScreen) progress(name string) []kit.View {
	switch with := (text.With{"Name": name}); {
	case s.calling && s.Now.Bid.To == s.invitation.Host:
		return []kit.View{s.card(good.says(s.T.T("banner.asked", with), s.T.T("invite.asked_detail")))}
	case s.calling:
		return []kit.View{s.card(busy.says(s.T.T("address.trying"), s.T.T("invite.calling_detail")))}
	case s.failure == nil:
		return nil
	}
	failure := s.card(bad.says(s.T.T("invite.no_duel"), explain.Error(s.T, s.failure)))
	swap := kit.Button{ID: "swap", Words: s.T.T("invite.swap"), Icon: look.IconFriend, Style: kit.Link, Press: func() {
		s.Make(play.Invite{Terms: s.invitation.Terms})
	}}
	return []kit.View{failure, kit.When(explain.KeptOut(s.failure), s.remedies("invite.try", swap))}
}
