package portmap

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/huin/goupnp/soap"
)

// A gatewayDevice is a router's table of ports.
type gatewayDevice struct {
	owners        map[uint16]string
	onlyPermanent bool
	refuses       bool
	deaf          bool // it does what it is asked, and its answer is lost
	delay         time.Duration
	adds          int
}

func refusal(code fault) error {
	err := &soap.SOAPFaultError{}
	err.Detail.UPnPError.Errorcode = int(code)
	return err
}

func (g *gatewayDevice) GetExternalIPAddressCtx(ctx context.Context) (string, error) {
	time.Sleep(g.delay)
	return "203.0.113.7", ctx.Err()
}

func (g *gatewayDevice) AddPortMappingCtx(ctx context.Context, _ string, outer uint16, _ string, _ uint16, _ string, _ bool, owner string, lease uint32) error {
	const conflict = 718
	time.Sleep(g.delay)
	switch now := g.owners[outer]; {
	case ctx.Err() != nil:
		return ctx.Err()
	case g.onlyPermanent && lease != 0:
		return refusal(onlyPermanent)
	case g.refuses, now != "" && now != owner:
		return refusal(conflict)
	}
	g.owners[outer] = owner
	g.adds++
	if g.deaf {
		return context.DeadlineExceeded
	}
	return nil
}

func (g *gatewayDevice) GetSpecificPortMappingEntryCtx(_ context.Context, _ string, outer uint16, _ string) (uint16, string, bool, string, uint32, error) {
	if g.owners[outer] == "" {
		return 0, "", false, "", 0, refusal(noSuchEntry)
	}
	return 0, "", true, g.owners[outer], 0, nil
}

func (g *gatewayDevice) DeletePortMappingCtx(_ context.Context, _ string, outer uint16, _ string) error {
	delete(g.owners, outer)
	return nil
}

// borrowing is what a minute of holding a port has shown.
type borrowing struct {
	reports      []netip.AddrPort
	owed         []Loan // at its end
	owedMeantime []Loan
	open         int // ports on the router meanwhile
}

func borrow(t *testing.T, g *gatewayDevice, unwritten error, meanwhile func()) (b borrowing) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := Request{Port: 24300, Wish: 24300, Owe: func(loan Loan, owed bool) error {
			b.owed = slices.DeleteFunc(b.owed, func(l Loan) bool { return l == loan })
			if owed && unwritten == nil {
				b.owed = append(b.owed, loan)
			}
			return unwritten
		}}
		ctx, stop := context.WithCancel(t.Context())
		report := func(at netip.AddrPort) { b.reports = append(b.reports, at) }
		go hold(ctx, &upnp{connection: g, name: "home", request: r}, &r, slog.New(slog.DiscardHandler), report)
		time.Sleep(lease - time.Second)
		synctest.Wait()
		b.open, b.owedMeantime = len(g.owners), slices.Clone(b.owed)
		meanwhile()
		stop()
		time.Sleep(lease)
	})
	return b
}

func nothing() {}

func TestAPortIsRenewedWithinItsLeaseAndGivenBack(t *testing.T) {
	g := &gatewayDevice{owners: map[uint16]string{}}
	b := borrow(t, g, nil, nothing)
	if b.reports[0].String() != "203.0.113.7:24300" || g.adds != 3 || b.open != 1 || len(g.owners)+len(b.owedMeantime) != 0 {
		t.Errorf("%+v, and %+v", b, g)
	}
}

func TestOnlyThePortThatTheRouterHasGivenIsReported(t *testing.T) {
	g := &gatewayDevice{owners: map[uint16]string{24300: "a console"}}
	var mine string
	b := borrow(t, g, nil, func() {
		for port := range g.owners {
			if port != 24300 {
				mine = netip.AddrPortFrom(netip.MustParseAddr("203.0.113.7"), port).String()
			}
		}
	})
	if len(slices.Compact(b.reports)) != 1 || b.reports[0].String() != mine || len(g.owners) != 1 {
		t.Errorf("%+v, and %+v", b, g)
	}
	for _, g := range []*gatewayDevice{{refuses: true}, {refuses: true, onlyPermanent: true}, {deaf: true}} {
		g.owners = map[uint16]string{}
		if b := borrow(t, g, nil, nothing); len(b.reports)+b.open+len(b.owed) != 0 {
			t.Errorf("%+v, and %+v", b, g)
		}
	}
}

func TestAPortWithNoLeaseIsNotedBeforeItIsTakenAndUntilItIsGivenBack(t *testing.T) {
	g := &gatewayDevice{owners: map[uint16]string{}, onlyPermanent: true}
	b := borrow(t, g, nil, nothing)
	if !slices.Equal(b.owedMeantime, []Loan{{Router: "home", Port: 24300}}) || b.open != 1 || len(g.owners)+len(b.owed) != 0 {
		t.Errorf("%+v, and %+v", b, g)
	}
	if b := borrow(t, g, errors.New("the disk is full"), nothing); len(b.reports)+b.open != 0 {
		t.Errorf("with no note: %+v", b)
	}
}

func TestAPortThatAnotherProgramHasByNowIsLeftToIt(t *testing.T) {
	g := &gatewayDevice{owners: map[uint16]string{}}
	borrow(t, g, nil, func() { g.owners[24300] = "a console" })
	if len(g.owners) != 1 {
		t.Errorf("got %+v", g)
	}
}

func TestASlowRouterHasItsTimeForEachRequest(t *testing.T) {
	g := &gatewayDevice{owners: map[uint16]string{}, onlyPermanent: true, delay: requestTimeout - time.Second}
	if b := borrow(t, g, nil, nothing); len(b.reports) == 0 || len(g.owners)+len(b.owed) != 0 {
		t.Errorf("%+v, and %+v", b, g)
	}
}

func TestAPortThatACrashHasLeftStaysOwedThoughTheRouterNowRefusesIt(t *testing.T) {
	g := &gatewayDevice{owners: map[uint16]string{24300: description}, onlyPermanent: true, refuses: true}
	if b := borrow(t, g, nil, nothing); !slices.Equal(b.owed, []Loan{{Router: "home", Port: 24300}}) {
		t.Errorf("got %+v", b)
	}
}
