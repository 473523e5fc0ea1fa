package lobby

import (
	"errors"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// AskName lets the player change their name.
func (s *Screen) AskName() {
	views.AskName(s.Shell, "name.title", "name.prompt", s.now.Name, func(name lobby.Name) {
		s.Persist(func() error { return s.Player.Rename(name) }, s.act)
	})
}

// askAddress connects to a friend by address. Their offer then shows with its
// terms, like any other. It takes an invitation too.
func (s *Screen) askAddress() {
	var field *kit.Field
	note := kit.Note(s.T.T("address.prompt"))
	d := &shell.Dialog{Title: "lobby.by_address", Confirm: "address.connect", Style: kit.Primary}
	done := func(err error) {
		switch {
		case !s.Showing(d):
		case errors.Is(err, lan.ErrTwin):
			s.askRenew()
		case err != nil:
			note = kit.Note(explain.Error(s.T, err)).In(look.Danger)
		default:
			s.Dismiss()
			s.Announce(s.T.T("address.connected"))
		}
	}
	d.Act = func() {
		if found, err := s.Invited(field.Text()); found {
			done(err) // a whole one has closed the dialog
			return
		}
		address, err := lan.ParseAddress(field.Text())
		if err != nil {
			done(err)
			return
		}
		note = kit.Note(s.T.T("address.trying"))
		go func() {
			_, err := s.Hub.Find(s.Context(), address)
			s.Later(func() { done(err) })
		}()
	}
	d.Body = func() kit.View { return kit.Column(8, field, kit.Sized(0, 54, kit.Align(0, 0, note))) }
	field = kit.NewField("address.field", "", d.Act).Hint("192.168.1.20").Focus()
	s.Show(d)
}

func (s *Screen) askRenew() {
	s.Warn(shell.Dialog{Title: "twin.title", Body: s.Says("twin.body"), Confirm: "twin.renew"}, func() {
		s.Persist(s.Player.RenewKey, func(err error) {
			s.act(err)
			if err == nil {
				s.Announce(s.T.T("twin.renewed", text.With{"Tag": lobby.Tag(s.now.Me)}))
			}
		})
	})
}

func (s *Screen) showTrouble() {
	s.Show(&shell.Dialog{Title: "lobby.trouble", Body: func() kit.View {
		firewall := views.Firewall(s.Shell, s.T.T("trouble.linux"))
		causes := views.Causes(
			s.T.T("trouble.afar"), s.T.T("trouble.lobby"), s.T.T("trouble.network"),
			firewall, s.T.T("trouble.vpn"), s.T.T("trouble.address"),
		)
		return kit.Column(10, causes, s.myAddresses())
	}})
}
