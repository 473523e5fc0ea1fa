package cli

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/net/lan"
	"bullpen/net/wan"
)

type relayOptions struct {
	port     uint16
	address  string
	loopback bool
}

func relayCommand(con *console, profiles *profileFolder, loopback bool) command {
	o := &relayOptions{port: wan.RelayPort, loopback: loopback}
	return command{
		name:    "relay",
		summary: "command.relay",
		details: "command.relay_details",
		flags: []flag{
			{name: "port", about: "flag.port", value: portValue(&o.port)},
			{name: "address", about: "flag.relay_address", value: anyText(&o.address, "usage.host", "cli.wants_host")},
		},
		examples: []string{"bullpen relay --address relay.example.org"},
		run:      func(ctx context.Context, _ []string) error { return o.run(ctx, con, profiles) },
	}
}

type relayJSON struct {
	Relay string `json:"relay"`
}

func (o *relayOptions) run(ctx context.Context, con *console, profiles *profileFolder) error {
	host := o.host()
	if _, err := wan.ParseEndpoint(net.JoinHostPort(host, "1")); err != nil {
		return badValue(con.texts(), "address", o.address, "cli.wants_host")
	}
	dir, err := profiles.path()
	if err != nil {
		return err
	}
	key, err := store.RelayKey(dir)
	if err != nil {
		return err
	}
	server, err := wan.Serve(wan.Config{Key: key, Port: o.port, Loopback: o.loopback})
	if err != nil {
		return err
	}
	if ip, err := netip.ParseAddr(host); err == nil && !wan.Public(ip) {
		con.say("cli.relay_private", text.With{"Address": host})
	}
	name := wan.RelayName{Endpoint: wan.Endpoint{Host: host, Port: server.Port()}, ID: server.ID()}.String()
	err = printEither(con, relayJSON{Relay: name}, name)
	if err == nil {
		con.say("cli.relay_runs")
		<-ctx.Done()
	}
	return errors.Join(err, server.Close())
}

// host returns --address, or else the address of this computer that is likeliest to be reached from afar.
func (o *relayOptions) host() string {
	const loopbackHost = "127.0.0.1"
	if given := strings.Trim(o.address, "[]"); given != "" {
		return given
	}
	if o.loopback {
		return loopbackHost
	}
	own := lan.Look().Addrs
	for _, fits := range []func(netip.Addr) bool{wan.Public, netip.Addr.IsGlobalUnicast} {
		for _, at := range own {
			if fits(at.Addr()) {
				return at.Addr().String()
			}
		}
	}
	return loopbackHost
}
