// Package invite is the two pages of a duel with a friend in another home: the invitation that
// I have made, and one that I was sent.
package invite

import (
	"context"
	"errors"

	"bullpen/app/explain"
	"bullpen/app/inviting"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/match"
	"bullpen/net/mesh"
	"bullpen/net/wan"
)

// Service makes, accepts and ends invitations.
type Service interface {
	Invite(context.Context, match.Terms, inviting.Access) (inviting.Invitation, error)
	Accept(context.Context, wan.Invitation, inviting.Warning) error
	HangUp() error
}

// An Area is the pages. Its exported fields are what it is handed.
type Area struct {
	*shell.Shell
	Service Service
	Now     *play.Snapshot
	Refresh func() // brings Now up to date

	mine *hostScreen // of the last invitation that I made
}

func (a *Area) leave() { a.GoTo(shell.PageFriends) }

// Make opens the page of a new invitation, in place of any that I had.
func (a *Area) Make(wish play.Invite) {
	if a.mine != nil {
		a.mine.cancel()
	}
	if a.Now.Invitation.Open() {
		a.Report(a.Service.HangUp()) // even if the new one fails, or no page would show the old
	}
	ctx, cancel := context.WithCancel(a.Context())
	s := &hostScreen{Area: a, wish: wish, making: true, cancel: cancel}
	a.mine = s
	a.Visit(shell.PageFriends, s)
	go func() {
		made, err := a.Service.Invite(ctx, wish.Terms, wish.Access)
		if err == nil && wish.Made != nil {
			err = wish.Made(made)
		}
		a.Later(func() { s.made(err) })
	}()
}

// ShowMine goes back to the page of my invitation.
func (a *Area) ShowMine() { a.Visit(shell.PageFriends, a.mine) }

// AtMine reports whether the player is looking at their invitation.
func (a *Area) AtMine() bool { return a.mine != nil && a.Screen() == a.mine }

// Showing reports whether either page is the one that is shown.
func (a *Area) Showing() bool {
	_, theirs := a.Screen().(*guestScreen)
	return theirs || a.AtMine()
}

// Open shows an invitation that I was sent. Nothing is dialled until the player accepts it.
func (a *Area) Open(inv wan.Invitation) {
	if mine := a.Now.Invitation; mine.Open() && mine.Token == inv.Token {
		a.ShowMine()
		a.Report(wan.ErrOwn)
		return
	}
	s := &guestScreen{Area: a, invitation: inv}
	if inv.Host == a.Now.Me {
		s.failure = wan.ErrOwn
	}
	a.Visit(shell.PageFriends, s)
	a.Focus("accept-invitation")
}

// OpenDamaged stands in for an invitation whose link came cut short.
func (a *Area) OpenDamaged() {
	a.Visit(shell.PageFriends, &guestScreen{Area: a, failure: wan.ErrDamaged})
}

// Changed tells a player who is elsewhere that their invitation has lapsed, and a host whose guest has come
// through the mailbox that it may not last.
func (a *Area) Changed(before play.Snapshot) {
	if before.Invitation.Open() && a.Now.Invitation.Lapsed && !a.AtMine() {
		a.Explain(a.T.T("invite.lapsed"))
	}
	scarce := func(i *inviting.Invitation) bool { return i.Way == mesh.Mailed && i.Mail.Left().Scarce() }
	if before.Invitation.Open() && scarce(a.Now.Invitation) && (a.Now.Invitation.Spent || !scarce(before.Invitation)) {
		a.Explain(explain.Allowance(a.T, a.Now.Invitation.Mail))
	}
}

// page lays out either page: a title, and cards that scroll.
func (a *Area) page(title text.ID, cards ...kit.View) kit.View {
	head := kit.Head(a.T.T(title), a.Pick(kit.Title, kit.NarrowTitle))
	body := kit.Align(0, 0, kit.Sized(720, 0, kit.Column(a.Pick(12, 8), cards...)))
	return kit.Column(a.Pick(14, 8),
		kit.Row(12, views.Back(a.Shell, "rail.friends", a.leave), kit.Grow(head)),
		kit.Grow(kit.Scroll{ID: "invite", Child: body}),
	)
}

func (a *Area) card(lines ...kit.View) kit.View {
	return kit.Card(a.Pick(18, 12), kit.Column(a.Pick(10, 6), lines...))
}

// primary returns a page's main button.
func (a *Area) primary(id kit.ID, words text.ID, press func()) kit.Button {
	return kit.Button{ID: id, Words: a.T.T(words), Style: kit.Primary, Press: press}
}

// A mood is the icon and the colour of some news.
type mood struct {
	icon  look.Icon
	color look.Role
}

var (
	busy     = mood{icon: look.IconSignal, color: look.Link}
	good     = mood{icon: look.IconCheck, color: look.Bull}
	doubtful = mood{icon: look.IconWarning, color: look.Cow}
	bad      = mood{icon: look.IconWarning, color: look.Danger}
	ended    = mood{icon: look.IconMinus, color: look.Muted}
)

// says shows a verdict in this mood, over any more words about it.
func (m mood) says(verdict, words string) kit.View {
	return kit.Row(10, kit.Align(0, 0, kit.Pad(0, 2, kit.Icon(m.icon, m.color, 20))), kit.Grow(kit.Column(2,
		kit.Text{Words: verdict, Font: kit.Subheading, Bold: true, Color: m.color},
		kit.When(words != "", kit.Text{Words: words, Font: kit.Detail}),
	)))
}

// news leaves out an error that only says that the player has done something else.
func news(err error) error {
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
