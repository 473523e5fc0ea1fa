package lobby

import (
	"errors"
	"runtime"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

// AskName lets the player change their name.
func (s *Screen) AskName() {
	var field *kit.Field
	note := kit.Note(s.T.N("name.prompt", lobby.MaxName))
	save := func() {
		name := lobby.CleanName(field.Text())
		if name == "" {
			note = kit.Note(s.T.T("name.empty")).In(look.Danger)
			return
		}
		s.Dismiss()
		s.act(s.arena.Rename(name))
	}
	field = kit.NewField("name", string(s.now.Name), save).Live().Focus()
	s.Show(&shell.Dialog{
		Title: "name.title", Dismiss: "dialog.cancel", Confirm: "dialog.save", Style: kit.Primary, Act: save,
		Body: func() kit.View {
			name := lobby.CleanName(field.Text())
			return kit.Column(8, field, note, kit.When(name != "" && !s.T.Legible(name), kit.Note(s.T.T("name.no_font"))))
		},
	})
}

// askAddress connects to a friend by address. Their offer then shows with its
// terms, like any other.
func (s *Screen) askAddress() {
	var field *kit.Field
	note := kit.Note(s.T.T("address.prompt"))
	d := &shell.Dialog{Title: "lobby.by_address", Dismiss: "dialog.cancel", Confirm: "address.connect", Style: kit.Primary}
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
		address, err := lan.ParseAddress(field.Text())
		if err != nil {
			done(err)
			return
		}
		note = kit.Note(s.T.T("address.trying"))
		go func() {
			_, err := s.arena.Find(s.Context(), address)
			s.Later(func() { done(err) })
		}()
	}
	d.Body = func() kit.View { return kit.Column(8, field, kit.Sized(0, 36, kit.Align(0, 0, note))) }
	field = kit.NewField("address.field", "", d.Act).Hint("192.168.1.20").Focus()
	s.Show(d)
}

func (s *Screen) askRenew() {
	s.Show(&shell.Dialog{Title: "twin.title", Body: s.Says("twin.body"), Dismiss: "dialog.cancel", Confirm: "twin.renew", Style: kit.Warning, Act: func() {
		s.Dismiss()
		err := s.arena.RenewKey()
		s.act(err)
		if err == nil {
			s.Announce(s.T.T("twin.renewed", text.With{"Tag": lobby.Tag(s.now.Me)}))
		}
	}})
}

func (s *Screen) showTrouble() {
	firewall, ok := map[string]text.ID{"windows": "trouble.windows", "darwin": "trouble.macos"}[runtime.GOOS]
	if !ok {
		firewall = "trouble.linux"
	}
	s.Show(&shell.Dialog{Title: "lobby.trouble", Dismiss: "dialog.close", Body: func() kit.View {
		var causes []kit.View
		for _, id := range []text.ID{"trouble.lobby", "trouble.network", firewall, "trouble.vpn", "trouble.address"} {
			causes = append(causes, kit.Row(10, kit.Align(0, 0, kit.Text{Words: "•", Font: kit.Detail, Color: look.Link}), kit.Grow(kit.Text{Words: s.T.T(id), Font: kit.Detail})))
		}
		return kit.Column(10, append(causes, s.myAddresses())...)
	}})
}
