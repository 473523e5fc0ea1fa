package lobby

import (
	"strconv"

	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/net/lan"
)

// myAddress shows the address at which a friend is likeliest to reach me.
func (s *Screen) myAddress() kit.View {
	if len(s.now.Network.Addrs) == 0 || s.now.Network.Offline() {
		return nil
	}
	address := s.now.Network.Addrs[0].String()
	words := kit.Text{Words: s.T.T("lobby.my_address", text.With{"Address": address}), Font: kit.Detail}
	return kit.Align(0, 0, s.Copyable("copy-address", words, address))
}

// myAddresses lists all that anyone else could reach, since which is best is only a guess.
func (s *Screen) myAddresses() kit.View {
	var lines []kit.View
	for i, address := range s.now.Network.Addrs {
		if _, reach := s.now.Network.Behind(address.Addr()); reach == lan.ReachNobody {
			continue
		}
		words := kit.Text{Words: address.String(), Font: kit.Detail}
		line := s.Copyable(kit.ID("copy-address."+strconv.Itoa(i)), words, address.String())
		lines = append(lines, kit.Flow(4, line, views.Through(s.Shell, s.now.Network, address.Addr())))
	}
	if len(lines) == 0 {
		return nil
	}
	return kit.Column(2, kit.Head(s.T.T("trouble.addresses"), kit.Detail), kit.Column(0, lines...))
}
