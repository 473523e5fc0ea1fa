package lobby

import (
	"strconv"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lan"
)

// myAddress shows the one at which a friend is likeliest to reach me.
func (s *Screen) myAddress() kit.View {
	if len(s.now.Network.Addrs) == 0 || s.now.Network.Offline() {
		return nil
	}
	address := s.now.Network.Addrs[0].String()
	return kit.Align(0.5, 0, s.Copyable("copy-address", kit.Text{Words: s.T.T("lobby.my_address", text.With{"Address": address}), Font: kit.Detail}, address))
}

var reaches = map[lan.Reach]text.ID{lan.ReachVPN: "trouble.through_vpn", lan.ReachMachines: "trouble.through_machines"}

// myAddresses lists all that anyone else could reach, since which is best is only a guess.
func (s *Screen) myAddresses() kit.View {
	var lines []kit.View
	for i, address := range s.now.Network.Addrs {
		through, reach := s.now.Network.Behind(address.Addr())
		if reach == lan.ReachNobody {
			continue
		}
		if kind, special := reaches[reach]; special {
			through += text.Dot + s.T.T(kind)
		}
		line := s.Copyable(kit.ID("copy-address."+strconv.Itoa(i)), kit.Text{Words: address.String(), Font: kit.Detail}, address.String())
		lines = append(lines, kit.Flow(4, line, kit.Sized(0, 28, kit.Text{Words: through, Font: kit.Small, Color: look.Muted, OneLine: true, Foreign: true})))
	}
	if len(lines) == 0 {
		return nil
	}
	return kit.Column(2, kit.Head(s.T.T("trouble.addresses"), kit.Detail), kit.Column(0, lines...))
}
