package views

import (
	"strings"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/wan"
)

// AskAccess lets the player name a relay and a forwarded port, for all their invitations. It
// calls changed if either has. A warning, if set, stands under them.
func AskAccess(s *shell.Shell, warning text.ID, changed func()) {
	var (
		relayField, portField *kit.Field
		relayErr, portErr     error
	)
	before := s.Settings()
	save := func() {
		relay, port := strings.TrimSpace(relayField.Text()), strings.TrimSpace(portField.Text())
		relayErr, portErr = nil, nil
		if relay != "" {
			var name wan.RelayName
			name, relayErr = wan.ParseRelay(relay)
			relay = name.String()
		}
		if port != "" {
			_, portErr = wan.ParseForwarded(port)
		}
		if relayErr != nil || portErr != nil {
			return
		}
		s.Dismiss()
		if relay != before.Relay || port != before.Forwarded {
			s.Set(func(set *store.Settings) { set.Relay, set.Forwarded = relay, port })
			changed()
		}
	}
	relayField = kit.NewField("relay", before.Relay, save).Hint("/dns/relay.example.org/tcp/24290/p2p/…").Focus()
	portField = kit.NewField("forwarded", before.Forwarded, save).Hint("home.example.org:24300")
	entry := func(label, hint text.ID, field *kit.Field, err error) kit.View {
		note := kit.Note(s.T.T(hint))
		if err != nil {
			note = kit.Note(explain.Error(s.T, err)).In(look.Danger)
		}
		return kit.Column(4, kit.Head(s.T.T(label), kit.Detail), field, kit.Sized(0, 54, kit.Align(0, 0, note)))
	}
	body := func() kit.View {
		lines := []kit.View{
			entry("access.relay", "access.relay_hint", relayField, relayErr),
			entry("access.port", "access.port_hint", portField, portErr),
		}
		if warning != "" {
			lines = append(lines, kit.Note(s.T.T(warning)).In(look.Cow))
		}
		return kit.Column(6, lines...)
	}
	s.Show(&shell.Dialog{
		Title: "access.title", Body: body,
		Confirm: "dialog.save", Style: kit.Primary, Act: save,
	})
}
