// Package phones is the web port in the window: the page with its code and its guests, and the
// sign in the rail that says that it is open.
package phones

import (
	"net/netip"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/guests"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/board/match"
	"bullpen/net/lobby"
)

// Port is the web port. Its methods wait for the disk and the socket.
type Port interface {
	OpenPhones(terms match.Terms, listen netip.AddrPort) error
	ClosePort() error
}

// Guests are the players of the phones. Remove waits for the disk.
type Guests interface {
	SetTerms(match.Terms)
	Remove(peer.ID) error
}

// An Area is the page and the sign. Its exported fields are what it is handed.
type Area struct {
	*shell.Shell
	shell.Escapes
	Port     Port
	Guests   Guests
	Admit    func(lobby.Request) error
	Entrance *views.Entrance
	Terms    func() match.Terms // those that the lobby's form is set to
	Now      *play.Snapshot
	Refresh  func() // brings Now up to date

	opening bool        // the port is being opened
	failure error       // why it was not
	told    match.Terms // the last that the guests were given
}

// Play lets phones duel on my terms, and shows them the code.
func (a *Area) Play() {
	a.Open()
	if a.opening {
		return
	}
	terms := a.Terms()
	a.opening, a.failure = true, nil
	a.Set(func(set *store.Settings) { set.Terms = terms })
	a.Persist(func() error { return a.Port.OpenPhones(terms, netip.AddrPort{}) }, func(err error) {
		a.opening, a.failure, a.told = false, err, terms
		a.Refresh()
		if !a.Showing() {
			a.Report(err)
		}
	})
}

// Open shows the page, and leaves the port as it is.
func (a *Area) Open() {
	if !a.Showing() {
		a.Back, a.failure = a.WayBack(), nil
		a.Visit(shell.PageDuel, a)
	}
}

// Showing reports whether the page is what the player sees.
func (a *Area) Showing() bool { return a.Screen() == a }

// KeepTerms hands the guests my terms if those have changed, and saves them for a start after a crash.
func (a *Area) KeepTerms() {
	if terms := a.Terms(); a.Now.Phones.Open && terms != a.told {
		a.told = terms
		a.Guests.SetTerms(terms)
		a.Set(func(set *store.Settings) { set.Terms = terms })
	}
}

// Welcome starts the duel of a guest who has just challenged me on my own terms while the code shows, and
// reports whether it has. A request that it leaves rings as any does.
func (a *Area) Welcome(before play.Snapshot) (admitted bool) {
	if !a.Showing() || a.Busy() || a.Hidden() {
		return false
	}
	for _, q := range a.Now.Requests {
		_, guest := a.Now.Phones.Guest(q.From)
		onMyTerms := q.Terms == a.Terms() || a.Now.Offer != nil && q.Terms == a.Now.Offer.Terms
		if guest && onMyTerms && !slices.Contains(before.Requests, q) && a.Admit(q) == nil {
			return true
		}
	}
	return false
}

// Changed follows a new snapshot.
func (a *Area) Changed(before play.Snapshot) {
	if before.Phones.Trouble == nil && !a.Showing() {
		a.Report(a.Now.Phones.Trouble)
	}
	if before.Port != nil && a.Now.Port == nil && a.Showing() {
		a.Back()
	}
}

// AskToRemove removes a guest, if the player confirms.
func (a *Area) AskToRemove(g guests.Guest) {
	name := text.With{"Name": string(a.T.Known(g.ID, g.Name))}
	body := func() kit.View {
		now, _ := a.Now.Phones.Guest(g.ID)
		return kit.Column(8,
			kit.Text{Words: a.T.T("phones.remove_body", name)},
			kit.When(now.Dueling, kit.Text{Words: a.T.T("phones.remove_resigns"), Bold: true}),
		)
	}
	a.Warn(shell.Dialog{Title: "race.remove_title", Body: body, Confirm: "race.remove"}, func() {
		a.Persist(func() error { return a.Guests.Remove(g.ID) }, func(err error) {
			a.Refresh()
			a.Announce(a.T.T("phones.removed", name))
			a.Report(err)
		})
	})
}

// playsMe reports whether a guest is my opponent in a duel that is on.
func (a *Area) playsMe(g guests.Guest) bool {
	return a.Now.Dueling() && a.Now.Table.Record.Game.Opponent.ID == g.ID
}

// OthersDueling reports whether any guest is in a duel with someone other than me.
func (a *Area) OthersDueling() bool {
	return slices.ContainsFunc(a.Now.Phones.Guests, func(g guests.Guest) bool { return g.Dueling && !a.playsMe(g) })
}

// AskToCutOff calls then once the player has agreed to cut off the guests who are dueling.
func (a *Area) AskToCutOff(then func()) {
	body := a.Says("phones.close_body")
	a.Warn(shell.Dialog{Title: "phones.close_title", Body: body, Confirm: "phones.close_confirm"}, then)
}

// Shut closes the port, if it is open or about to be. It calls then afterwards, even if that was refused.
func (a *Area) Shut(then func()) {
	if a.Now.Port == nil && !a.opening {
		then()
		return
	}
	a.Persist(a.Port.ClosePort, func(err error) {
		a.Refresh()
		a.Announce(a.T.T("phones.closed"))
		a.Report(err)
		then()
	})
}

func (a *Area) askToShut() {
	shut := func() { a.Shut(func() {}) }
	switch refusal := a.Now.PortInUse(); {
	case refusal != nil:
		a.Report(refusal)
	case a.OthersDueling():
		a.AskToCutOff(shut)
	default:
		shut()
	}
}
