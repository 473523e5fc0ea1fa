package invite

import (
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/inviting"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// hostScreen is my invitation, from its making until its duel.
type hostScreen struct {
	*Area
	shell.Keyless
	wish    play.Invite
	cancel  func()
	making  bool
	failure error     // why there is none
	due     time.Time // when the guest should have come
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
	case k.Name == fyne.KeyReturn && s.sendable():
		s.copyMessage()
	}
}

// copyMessage says what to do with the link, since many messengers do not make it one to click.
func (s *hostScreen) copyMessage() {
	s.Copy(s.T.T("invite.message")+"\n"+s.Now.Invitation.Link(), "invite.copied")
}

func (s *hostScreen) withdraw() {
	s.cancel()
	err := s.Service.HangUp()
	s.Refresh()
	s.leave()
	s.Announce(s.T.T("invite.withdrawn"))
	s.Report(err)
}

func (s *hostScreen) again() { s.Make(s.wish) }

func (s *hostScreen) askAccess() {
	var warning text.ID
	if s.sendable() {
		warning = "access.replaces"
	}
	views.AskAccess(s.Shell, warning, func() {
		s.wish.Access = inviting.Access{} // the settings now take the command line's place
		s.again()
	})
}

func (s *hostScreen) View() kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		left := s.due.Sub(p.Now)
		if left > 0 {
			p.Wake(left)
		}
		access := kit.Button{
			ID: "access", Words: s.T.T("access.title"), Icon: look.IconSliders, Style: kit.Link, Press: s.askAccess,
		}
		status := s.card(s.status(left <= 0))
		s.page("invite.title", s.invitation(), status, s.remedies("invite.if_not", access)).Draw(p, r)
	}}
}

// invitation is the card of the link. It keeps its shape in every state, so no button moves.
func (s *hostScreen) invitation() kit.View {
	link := "…"
	first := kit.Button{ID: "copy", Words: s.T.T("invite.copy"), Icon: look.IconCopy, Style: kit.Primary}
	second := kit.Button{ID: "withdraw", Words: s.T.T("invite.withdraw"), Style: kit.Outlined, Press: s.withdraw}
	switch {
	case s.sendable():
		const shown = 48 // of some 200 letters that nobody reads
		link, first.Press = s.Now.Invitation.Link()[:shown]+"…", s.copyMessage
	case !s.making:
		first = kit.Button{ID: "again", Words: s.T.T("invite.again"), Style: kit.Primary, Press: s.again}
		second.Press = nil
	}
	words := kit.Text{Words: link, Font: kit.Detail, Color: look.Link, OneLine: true, Foreign: true}
	return s.card(
		kit.Chips(s.T.Terms(s.wish.Terms)...),
		kit.Row(8, kit.Grow(kit.Box{Fill: look.Well, Radius: 9, PadX: 12, Child: words}), first, second),
		kit.Note(s.T.T("invite.reveals")),
	)
}

func (s *hostScreen) status(overdue bool) kit.View {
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
	case mine.Friend.ID != "":
		return good.says(s.T.T("invite.got_in"), s.T.T("invite.got_in_detail"))
	}
	reach := doubtful
	if mine.Reachability.Likely() {
		reach = good
	}
	waiting := kit.Note(s.T.T("invite.waiting", text.With{"Time": s.T.TimeOfDay(mine.Lapses.Local())}))
	late := kit.When(overdue, kit.Note(explain.NoGuest(s.T, *mine)).In(look.Cow))
	return kit.Column(6,
		reach.says(explain.Reachability(s.T, *mine)),
		kit.Row(0, kit.Sized(30, 0, kit.Canvas{}), kit.Grow(kit.Column(4, waiting, late))),
	)
}
