package cli

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/net/lan"
	"bullpen/net/wan"
)

type relayJSON struct {
	Relay string `json:"relay"`
}

// runRelay carries other players' duels until it is stopped.
func (c *call) runRelay(ctx context.Context) error {
	host := cmp.Or(strings.Trim(c.publicAddress, "[]"), c.ownAddr().String())
	if _, err := wan.ParseEndpoint(net.JoinHostPort(host, "1")); err != nil {
		return c.misuse("cli.bad_value", text.With{"Flag": "--address", "Value": c.publicAddress, "Wants": c.t.T("cli.wants_host")})
	}
	dir, err := c.dir()
	if err != nil {
		return err
	}
	key, err := store.RelayKey(dir)
	if err != nil {
		return err
	}
	if !slices.Contains(c.given, "port") {
		c.port = wan.RelayPort
	}
	server, err := wan.Serve(wan.Config{Key: key, Port: c.port, Loopback: c.Loopback})
	if err != nil {
		return err
	}
	if ip, err := netip.ParseAddr(host); err == nil && !wan.Public(ip) {
		c.tell(c.t.T("cli.relay_private", text.With{"Address": host}))
	}
	name := wan.RelayName{Endpoint: wan.Endpoint{Host: host, Port: server.Port()}, ID: server.ID()}.String()
	err = printEither(c, relayJSON{name}, name)
	if err == nil {
		c.tell(c.t.T("cli.relay_runs"))
		<-ctx.Done()
	}
	return errors.Join(err, server.Close())
}

// ownAddr returns the address of this computer that is likeliest to be reached from afar.
func (c *call) ownAddr() netip.Addr {
	addrs := lan.Look().Addrs
	for _, fit := range []func(netip.Addr) bool{wan.Public, netip.Addr.IsGlobalUnicast} {
		if i := slices.IndexFunc(addrs, func(a netip.AddrPort) bool { return fit(a.Addr()) }); i >= 0 && !c.Loopback {
			return addrs[i].Addr()
		}
	}
	return netip.MustParseAddr("127.0.0.1")
}
