package ui

import (
	"errors"
	"runtime"

	"bullpen/app/explain"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lan"
	"bullpen/net/lobby"
)

func (w *window) askName() {
	var field *kit.Field
	note := kit.Note(w.t.N("name.prompt", lobby.MaxName))
	save := func() {
		name := lobby.CleanName(field.Text())
		if name == "" {
			note = kit.Note(w.t.T("name.empty")).In(look.Danger)
			return
		}
		w.dismiss()
		w.act(w.arena.Rename(name))
	}
	field = kit.NewField("name", string(w.now.Name), save).Focus()
	w.show(&dialog{
		title: "name.title", dismiss: "dialog.cancel", confirm: "dialog.save", style: kit.Primary, act: save,
		body: func() kit.View { return kit.Column(8, field, note) },
	})
}

// askAddress connects to a friend by address. Their offer then shows with its
// terms, like any other.
func (s *lobbyScreen) askAddress() {
	var field *kit.Field
	note := kit.Note(s.t.T("address.prompt"))
	d := &dialog{title: "lobby.by_address", dismiss: "dialog.cancel", confirm: "address.connect", style: kit.Primary}
	done := func(err error) {
		switch {
		case s.dialog != d:
		case errors.Is(err, lan.ErrTwin):
			s.askRenew()
		case err != nil:
			note = kit.Note(explain.Error(s.t, err)).In(look.Danger)
		default:
			s.dismiss()
			s.toast = news(s.t.T("address.connected"))
		}
	}
	d.act = func() {
		address, err := lan.ParseAddress(field.Text())
		if err != nil {
			done(err)
			return
		}
		note = kit.Note(s.t.T("address.trying"))
		go func() {
			_, err := s.arena.Find(s.ctx, address)
			s.later(func() { done(err) })
		}()
	}
	d.body = func() kit.View { return kit.Column(8, field, kit.Sized(0, 36, kit.Align(0, 0, note))) }
	field = kit.NewField("address.field", "", d.act).Hint("192.168.1.20").Focus()
	s.show(d)
}

func (s *lobbyScreen) askRenew() {
	s.show(&dialog{title: "twin.title", body: s.says("twin.body"), dismiss: "dialog.cancel", confirm: "twin.renew", style: kit.Warning, act: func() {
		s.dismiss()
		err := s.arena.RenewKey()
		s.act(err)
		if err == nil {
			s.toast = news(s.t.T("twin.renewed", text.With{"Tag": lobby.Tag(s.now.Me)}))
		}
	}})
}

func (s *lobbyScreen) showTrouble() {
	firewall, ok := map[string]text.ID{"windows": "trouble.windows", "darwin": "trouble.macos"}[runtime.GOOS]
	if !ok {
		firewall = "trouble.linux"
	}
	s.show(&dialog{title: "lobby.trouble", dismiss: "dialog.close", body: func() kit.View {
		var causes []kit.View
		for _, id := range []text.ID{"trouble.lobby", "trouble.network", firewall, "trouble.vpn", "trouble.address"} {
			causes = append(causes, kit.Row(10, kit.Align(0, 0, kit.Text{Words: "•", Font: 14, Color: look.Link}), kit.Grow(kit.Text{Words: s.t.T(id), Font: 14})))
		}
		return kit.Column(10, append(causes, s.myAddress())...)
	}})
}
