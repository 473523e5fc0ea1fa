package cli

import (
	"context"
	"net/netip"
	"strings"

	"bullpen/app/play"
)

// listenFlag is that of a command which serves browsers.
func listenFlag(at *netip.AddrPort) flag {
	listen := value{wants: "cli.wants_listen", placeholder: "usage.endpoint"}
	listen.set = func(s string) bool {
		*at = parseListen(s)
		return at.IsValid()
	}
	return flag{name: "listen", about: "flag.listen", value: listen}
}

// parseListen reads an address and port. With no address it means every one.
func parseListen(s string) netip.AddrPort {
	if port, named := strings.CutPrefix(s, "localhost:"); named {
		s = "127.0.0.1:" + port
	} else if strings.HasPrefix(s, ":") {
		s = "0.0.0.0" + s
	}
	at, _ := netip.ParseAddrPort(s) // one that cannot be read is not valid
	return at
}

type urlJSON struct {
	URL string `json:"url"`
}

// announcePort prints the open web port's address. It first goes on the local network, unless that is on loopback.
func announcePort(ctx context.Context, con *console, player *play.Player, listen netip.AddrPort) error {
	if !listen.Addr().IsLoopback() {
		if _, err := connect(ctx, con, player); err != nil {
			return err
		}
	}
	url := player.Serving.Port().URL()
	return printEither(con, urlJSON{URL: url}, url)
}
