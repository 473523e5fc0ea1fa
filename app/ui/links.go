package ui

import (
	"errors"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/net/wan"
)

// receive takes a request from outside the window.
func (w *window) receive(request string) {
	if request != store.Wake {
		w.follow(request)
	}
	if request == store.Wake || w.held == "" {
		w.reveal()
	}
}

// follow opens a link, or the daily, that the program was started with. It never
// interrupts a duel.
func (w *window) follow(request string) {
	w.held = ""
	switch inv, err := wan.FindInvitation(request); {
	case w.now.Dueling():
		w.held = request
		w.Announce(w.T.T("friend.held"))
	case err == nil:
		w.invite.Open(inv)
	case errors.Is(err, wan.ErrDamaged):
		w.invite.OpenDamaged()
	case request == play.OpenDaily:
		w.solo.OpenToday()
	default:
		w.solo.OpenLink(request)
	}
}

// invited follows the invitation in a text, and reports whether there is one, whole or not.
func (w *window) invited(text string) (found bool, err error) {
	inv, err := wan.FindInvitation(text)
	if errors.Is(err, wan.ErrNoInvitation) {
		return false, nil
	}
	if err == nil {
		w.follow(inv.Link())
	}
	return true, err
}

// inviteFriend shows my invitation on my terms. One that I have already sent stays as it is.
func (w *window) inviteFriend() {
	terms := w.lobby.Terms()
	w.lobby.StopMeeting()
	w.Set(func(set *store.Settings) { set.Terms = terms })
	if err := w.now.Claim.Refusal(); err != nil {
		w.Report(err)
	} else if mine := w.now.Invitation; mine.Open() && mine.Terms == terms {
		w.invite.ShowMine()
	} else {
		w.invite.Make(play.Invite{Terms: terms})
	}
}
