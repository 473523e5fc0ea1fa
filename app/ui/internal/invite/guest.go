package invite

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/inviting"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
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
	goOn       chan struct{} // is set while the duel waits for me to heed a warning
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
		err := s.Service.Accept(ctx, s.invitation, s.warn)
		s.Later(func() {
			s.calling, s.failure, s.goOn = false, news(err), nil
			s.Refresh()
			if s.Screen() == s {
				s.Hush() // the page says it
				s.Focus(s.mainButton().ID)
			}
		})
	}()
}

// warn holds the duel until the player says to go on. It is called off the UI thread.
func (s *guestScreen) warn(ctx context.Context, _ inviting.Invitation) error {
	goOn := make(chan struct{})
	s.Later(func() {
		s.goOn = goOn
		s.Refresh()
		s.Focus(s.mainButton().ID)
	})
	select {
	case <-goOn:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *guestScreen) View() kit.View {
	if errors.Is(s.failure, wan.ErrDamaged) {
		paste := s.primary("paste", "invite.paste", s.PasteClipboard)
		why := bad.says(s.T.T("invite.unreadable"), explain.Error(s.T, s.failure))
		return s.page("invite.received", s.card(why, kit.Align(0, 0, paste)))
	}
	inv := s.invitation
	name := string(s.T.Known(inv.Host, inv.Name))
	note := s.T.T("invite.accepting")
	if !s.calling && s.Now.Invitation.Open() {
		note += " " + s.T.T("invite.replaces_mine")
	}
	var mail kit.View
	if inv.Mailbox != "" {
		sees := kit.Text{Words: explain.WhoSees(s.T, inv.Mailbox), Font: kit.Detail}
		mail = kit.Column(0, sees, kit.Row(0, views.MailboxTerms(s.Shell, inv.Mailbox), kit.Spring))
		note += " " + s.T.T("invite.may_map")
	}
	from := kit.Text{Words: s.T.T("invite.from", text.With{"Name": name}), Font: kit.Heading, Bold: true}
	offer := s.card(
		kit.Row(12, parts.Avatar(inv.Host, inv.Name, 44), kit.Grow(kit.Column(0, from, kit.Note(s.T.Tag(inv.Host))))),
		kit.Chips(s.T.Offer(inv.Terms)...),
		mail,
		s.buttons(),
		kit.When(s.failure == nil && s.goOn == nil, kit.Note(note)),
	)
	return s.page("invite.received", offer, s.progress(name))
}

// mainButton is the one thing to do next.
func (s *guestScreen) mainButton() kit.Button {
	switch step := explain.NextStep(s.failure); {
	case s.goOn != nil:
		return s.primary("go-on", "invite.go_on", func() {
			close(s.goOn)
			s.goOn = nil
		})
	case s.calling, step == explain.GiveUp:
		return s.primary("accept-invitation", "banner.accept", nil)
	case s.failure == nil:
		return s.primary("accept-invitation", "banner.accept", s.accept)
	case step == explain.InviteBack:
		return s.primary("swap", "invite.swap", func() { s.Make(play.Invite{Terms: s.invitation.Terms}) })
	case step == explain.AskForAnother:
		return s.primary("paste", "invite.paste_new", s.PasteClipboard)
	case step == explain.SendANumber:
		return s.primary("send-number", "friend.send", s.leave)
	}
	return s.primary("accept-invitation", "invite.retry", s.accept)
}

func (s *guestScreen) buttons() kit.View {
	first := s.mainButton()
	leave := kit.Button{ID: "leave", Words: s.T.T("dialog.close"), Style: kit.Outlined, Press: s.leave}
	if s.calling {
		leave.Words = s.T.T("dialog.cancel")
	}
	retry := kit.Button{ID: "retry", Words: s.T.T("invite.retry"), Style: kit.Link, Press: s.accept}
	mayRetry := first.ID == "swap"
	return kit.Row(8, kit.Sized(240, 0, first), kit.Sized(130, 0, leave), kit.When(mayRetry, retry), kit.Spring)
}

// progress returns the card that says how the call goes, or nil.
func (s *guestScreen) progress(name string) kit.View {
	switch with := (text.With{"Name": name}); {
	case s.goOn != nil:
		return s.card(doubtful.says(s.T.T("invite.may_not_last"), explain.Allowance(s.T, s.Now.Invitation.Mail)))
	case s.calling && s.Now.Bid.To == s.invitation.Host:
		return s.card(good.says(s.T.T("banner.asked", with), s.T.T("invite.asked_detail")))
	case s.calling:
		return s.card(busy.says(s.T.T("address.trying"), s.T.T("invite.calling_detail")))
	case s.failure == nil:
		return nil
	}
	why := explain.Error(s.T, s.failure)
	if explain.NextStep(s.failure) == explain.InviteBack {
		why += " " + s.T.T("invite.swap_why")
	}
	return s.card(bad.says(s.T.T("invite.no_duel"), why))
}
