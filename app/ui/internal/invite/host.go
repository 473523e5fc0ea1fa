package invite

import (
	"errors"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/inviting"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/mailbox"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

// hostScreen is my invitation, from its making until its duel.
type hostScreen struct {
	*Area
	shell.Keyless
	wish    play.Invite
	cancel  func()
	making  bool
	failure error               // why there is none
	due     time.Time           // when the guest should have come
	sent    inviting.Invitation // as it was last copied
	stale   bool                // the one before it was copied, and this has not been
}

func (s *hostScreen) made(err error) {
	s.making, s.failure, s.due = false, news(err), time.Now().Add(explain.GuestDue)
	s.Refresh()
	if s.Screen() != s {
		s.Report(err)
	}
}

func (s *hostScreen) sendable() bool { return !s.making && s.Now.Invitation.Open() }

func (s *hostScreen) Key(k kit.Key) {
	switch {
	case k.Name == fyne.KeyEscape:
		s.leave()
	case k.Name != fyne.KeyReturn || !s.sendable():
	case s.Now.Invitation.Reachability.Likely():
		s.copyMessage()
	default:
		s.Focus(s.mainButton().ID) // an Enter that was meant to copy must not agree to anything
	}
}

func (s *hostScreen) copyMessage() {
	s.sent, s.stale = *s.Now.Invitation, false
	s.Copy(explain.LinkMessage(s.T, "invite.message", s.sent.Link()), "friend.copied")
}

func (s *hostScreen) withdraw() {
	s.cancel()
	err := s.Service.HangUp()
	s.Refresh()
	s.leave()
	s.Announce(s.T.T("invite.withdrawn"))
	s.Report(err)
}

func (s *hostScreen) again() {
	stale := s.stale || s.sent.Hosting
	s.Make(s.wish)
	s.mine.stale = stale
}

func (s *hostScreen) askAccess() {
	var warning text.ID
	if s.sendable() {
		warning = "access.replaces"
	}
	views.AskAccess(s.Shell, warning, func() {
		s.wish.Access = inviting.Access{Mailbox: s.wish.Access.Mailbox} // the settings take the command line's place
		s.again()
	})
}

// agree takes the public mailbox, which the page has described.
func (s *hostScreen) agree() {
	s.Set(func(set *store.Settings) { set.Mailbox = mailbox.Public })
	s.again()
}

func (s *hostScreen) askMailbox() {
	views.AskMailbox(s.Shell, func() {
		s.wish.Access.Mailbox = ""
		s.again()
	})
}

func (s *hostScreen) View() kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		left := s.due.Sub(p.Now)
		if left > 0 {
			p.Wake(left)
		}
		var late string
		if s.awaitsGuest() && left <= 0 {
			late = explain.NoGuest(s.T, *s.Now.Invitation)
		}
		var offer kit.View
		if late != "" && s.Now.Invitation.Mailbox == "" {
			agree := kit.Button{ID: "use-mailbox", Words: s.T.T("mailbox.use"), Press: s.agree}
			offer = s.card(s.offer(), kit.Row(0, agree, kit.Spring))
		}
		access := kit.Button{
			ID: "access", Words: s.T.T("access.title"), Icon: look.IconSliders, Style: kit.Link, Press: s.askAccess,
		}
		s.page("invite.title", s.invitation(), s.card(s.status(late)), offer, kit.Row(0, access, kit.Spring)).Draw(p, r)
	}}
}

func (s *hostScreen) awaitsGuest() bool { return s.sendable() && s.Now.Invitation.Friend.ID == "" }

// mainButton is the one thing to do next. It copies only a link that will probably work.
func (s *hostScreen) mainButton() kit.Button {
	send := s.primary("copy", "invite.copy", s.copyMessage)
	send.Icon = look.IconCopy
	switch mine := s.Now.Invitation; {
	case s.making:
		send.Press = nil
	case errors.Is(s.failure, wan.ErrNotPublic), errors.Is(s.failure, wan.ErrNoSuchHost):
		return s.primary("mend-access", "invite.mend_port", s.askAccess)
	case !s.sendable():
		return s.primary("again", "invite.again", s.again)
	case mine.Reachability.Likely(), !s.awaitsGuest():
	case mine.Reachability == wan.Offline:
		return s.primary("again", "invite.retry", s.again)
	case mine.Mailbox == "":
		return s.primary("use-mailbox", "mailbox.use", s.agree)
	case explain.NextStep(mine.Mail.Trouble) == explain.SendANumber:
		return s.primary("send-number", "friend.send", s.withdraw)
	case mine.Mailbox == mailbox.Public && explain.NextStep(mine.Mail.Trouble) == explain.TryAgain:
		return s.primary("trying", "invite.trying", nil) // it does so by itself, and the link stays good
	default:
		return s.primary("change-mailbox", "mailbox.another", s.askMailbox)
	}
	return send
}

// invitation is the card of the link. Its first two lines keep their shape in every state, so no button moves.
func (s *hostScreen) invitation() kit.View {
	words := kit.Text{Words: "…", Font: kit.Detail, Color: look.Link}.Clipped()
	first, noLink := s.mainButton(), kit.Note(s.T.T("invite.no_link")).Clipped()
	second := kit.Button{ID: "withdraw", Words: s.T.T("invite.withdraw"), Style: kit.Outlined, Press: s.withdraw}
	var foot kit.View = kit.Note(s.T.T("invite.reveals"))
	nearby := kit.Button{ID: "copy", Words: s.T.T("invite.copy_nearby"), Style: kit.Link, Press: s.copyMessage}
	switch {
	case s.making:
	case !s.sendable():
		second.Press = nil
	case first.ID == "copy":
		const shown = 48 // of some 200 letters that nobody reads
		words.Words = s.Now.Invitation.Link()[:shown] + "…"
	case first.ID == "use-mailbox":
		words, foot = noLink, s.offer(nearby)
	default:
		another := kit.When(first.ID != "change-mailbox" && s.Now.Invitation.Mailbox != "", s.anotherMailbox())
		words, foot = noLink, kit.Column(4, foot, kit.Flow(16, another, nearby))
	}
	return s.card(
		kit.Chips(s.T.Offer(s.wish.Terms)...),
		kit.Row(8, kit.Grow(kit.Box{Fill: look.Well, Radius: 9, PadX: 12, Child: words}), first, second),
		foot,
	)
}

func (s *hostScreen) anotherMailbox() kit.View {
	return kit.Button{ID: "change-mailbox", Words: s.T.T("mailbox.another"), Style: kit.Link, Press: s.askMailbox}
}

// offer says what agreeing to the public mailbox means.
func (s *hostScreen) offer(more ...kit.View) kit.View {
	return kit.Column(4,
		kit.Text{Words: explain.WhoSees(s.T, mailbox.Public), Font: kit.Detail},
		kit.Flow(16, append([]kit.View{views.MailboxTerms(s.Shell, mailbox.Public), s.anotherMailbox()}, more...)...),
	)
}

func (s *hostScreen) status(late string) kit.View {
	mine := s.Now.Invitation
	switch {
	case s.making:
		return busy.says(s.T.T("invite.making"), s.T.T("invite.making_detail"))
	case s.failure != nil:
		return bad.says(s.T.T("invite.failed"), explain.Error(s.T, s.failure))
	case mine != nil && mine.Lapsed:
		return ended.says(s.T.T("invite.lapsed"), "")
	case !mine.Open():
		return ended.says(s.T.T("invite.withdrawn"), "")
	case mine.Friend.ID != "" && mine.Way != mesh.Direct && mine.Way != mesh.Relayed && mine.Mail.Left().Spent():
		return bad.says(s.T.T("invite.no_duel"), explain.Allowance(s.T, mine.Mail))
	case mine.Friend.ID != "" && mine.Way == mesh.Mailed && mine.Mail.Left().Scarce():
		return doubtful.says(s.T.T("invite.got_in"), explain.Allowance(s.T, mine.Mail))
	case mine.Friend.ID != "":
		return good.says(s.T.T("invite.got_in"), s.T.T("invite.got_in_detail"))
	}
	reach, warning := doubtful, late
	if mine.Reachability.Likely() {
		reach = good
	}
	if mine.Outdates(s.sent) || s.stale && reach == good {
		warning = s.T.T("invite.changed")
	} else if mine.Reachability == wan.ByMailbox {
		warning = explain.Allowance(s.T, mine.Mail)
	}
	waiting := kit.Note(s.T.T("invite.waiting", text.With{"Time": s.T.TimeOfDay(mine.Lapses.Local())}))
	helps := kit.Text{Words: s.T.T("mailbox.helps"), Font: kit.Detail, Bold: true}
	notes := kit.Column(4,
		kit.When(s.mainButton().ID == "use-mailbox", helps),
		kit.When(reach == good || s.sent.Hosting, waiting),
		kit.When(warning != "", kit.Note(warning).In(look.Cow)),
	)
	return kit.Column(6,
		reach.says(explain.Reachability(s.T, *mine)),
		kit.Row(0, kit.Sized(30, 0, kit.Canvas{}), kit.Grow(notes)),
	)
}
