package views

import (
	"net/netip"
	"runtime"

	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lan"
)

// Firewall returns the advice for this system's own, which on Linux depends on the port.
func Firewall(s *shell.Shell, linux string) string {
	if advice, ok := map[string]text.ID{"windows": "trouble.windows", "darwin": "trouble.macos"}[runtime.GOOS]; ok {
		return s.T.T(advice)
	}
	return linux
}

// Causes lists what may be keeping players apart.
func Causes(causes ...string) kit.View {
	var lines []kit.View
	for _, cause := range causes {
		bullet := kit.Align(0, 0, kit.Text{Words: "•", Font: kit.Detail, Color: look.Link})
		lines = append(lines, kit.Row(10, bullet, kit.Grow(kit.Text{Words: cause, Font: kit.Detail})))
	}
	return kit.Column(10, lines...)
}

var reaches = map[lan.Reach]text.ID{lan.ReachVPN: "trouble.through_vpn", lan.ReachMachines: "trouble.through_machines"}

// Through names the interface of one of my addresses, and says if it is no ordinary network.
func Through(s *shell.Shell, network lan.Status, addr netip.Addr) kit.View {
	through, reach := network.Behind(addr)
	if kind, special := reaches[reach]; special {
		through += text.Dot + s.T.T(kind)
	}
	return kit.Sized(0, 28, kit.Caption(through, kit.Small).Clipped())
}
