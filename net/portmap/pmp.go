package portmap

import (
	"context"
	"errors"
	"net/netip"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
)

var errNoPort = errors.New("the answer names no port")

// A pmp is a router that speaks NAT-PMP. It picks the port itself if the wished one is taken.
type pmp struct {
	client *natpmp.Client
	port   uint16
	asked  bool
}

// findPMP returns the gateway if it answers within a span, or nil.
func findPMP(ctx context.Context, span time.Duration, port uint16) *pmp {
	gateway, err := gateway()
	if err != nil || gateway == nil {
		return nil
	}
	answered := make(chan error, 1)
	go func() { // the library takes no context
		_, err := natpmp.NewClientWithTimeout(gateway, span).GetExternalAddress()
		answered <- err
	}()
	select {
	case err = <-answered:
	case <-ctx.Done():
	}
	if err != nil || ctx.Err() != nil {
		return nil
	}
	return &pmp{client: natpmp.NewClientWithTimeout(gateway, requestTimeout), port: port}
}

func (p *pmp) open(wish uint16) (netip.AddrPort, time.Duration, error) {
	outer, err := p.client.GetExternalAddress()
	if err != nil {
		return netip.AddrPort{}, 0, err
	}
	p.asked = true
	given, err := p.client.AddPortMappingWithDuration("tcp", int(p.port), int(wish), lease)
	if err != nil {
		return netip.AddrPort{}, 0, err
	}
	if given.MappedExternalPort == 0 || given.PortMappingLifetimeInSeconds == 0 {
		return netip.AddrPort{}, 0, errNoPort
	}
	at := netip.AddrPortFrom(netip.AddrFrom4(outer.ExternalIPAddress), given.MappedExternalPort)
	return at, time.Duration(given.PortMappingLifetimeInSeconds) * time.Second, nil
}

func (p *pmp) close() error {
	if !p.asked {
		return nil
	}
	_, err := p.client.AddPortMapping("tcp", int(p.port), 0, 0) // a lifetime of 0 deletes it
	return err
}
