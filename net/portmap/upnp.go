package portmap

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/huin/goupnp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/httpu"
	"github.com/huin/goupnp/soap"
	"github.com/huin/goupnp/ssdp"
)

// description is what the router's page shows beside the port.
const description = "Bullpen"

// A fault is the code of a refusal.
type fault int

const (
	noSuchEntry   fault = 714
	onlyPermanent fault = 725
)

// faultOf returns the code of a router's refusal, and whether the error is one.
func faultOf(err error) (fault, bool) {
	refusal, ok := errors.AsType[*soap.SOAPFaultError](err)
	if !ok {
		return 0, false
	}
	return fault(refusal.Detail.UPnPError.Errorcode), true
}

// A connection is what UPnP's three kinds of WAN connection have in common.
type connection interface {
	GetExternalIPAddressCtx(context.Context) (string, error)
	AddPortMappingCtx(
		ctx context.Context, from string, outer uint16, protocol string,
		inner uint16, to string, enabled bool, description string, lease uint32,
	) error
	GetSpecificPortMappingEntryCtx(
		ctx context.Context, from string, outer uint16, protocol string,
	) (inner uint16, to string, enabled bool, description string, lease uint32, err error)
	DeletePortMappingCtx(ctx context.Context, from string, outer uint16, protocol string) error
}

// A upnp is one WAN connection of a router.
type upnp struct {
	connection
	name    string
	me      netip.Addr
	request Request

	port      uint16 // that it has given, or may have
	permanent bool   // it has no leases
}

// searchUPnP returns the connections of the routers that answer within a span, on the way to the internet.
func searchUPnP(ctx context.Context, span time.Duration) (found []*upnp) {
	me := Outward()
	if !me.IsValid() {
		return nil
	}
	// Some routers answer only a search for their kind, and some only one for everything.
	targets := []string{"urn:schemas-upnp-org:device:InternetGatewayDevice:1", ssdp.SSDPAll}
	places := make([][]string, len(targets))
	var searches sync.WaitGroup
	for i, target := range targets {
		searches.Go(func() { places[i] = search(ctx, me, target, span) })
	}
	searches.Wait()
	const mostRouters = 3
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(places...))))
	for _, place := range all[:min(len(all), mostRouters)] {
		found = append(found, describe(ctx, place, me)...)
	}
	return found
}

// search returns where the routers that answer have their descriptions.
func search(ctx context.Context, me netip.Addr, target string, span time.Duration) (places []string) {
	client, err := httpu.NewHTTPUClientAddr(me.String())
	if err != nil {
		return nil
	}
	defer client.Close() //nolint:errcheck // it holds nothing unsent
	ctx, cancel := context.WithTimeout(ctx, span)
	defer cancel()
	const sends = 2
	answers, _ := ssdp.RawSearch(ctx, client, target, sends) // a failure finds none
	for _, a := range answers {
		if strings.Contains(a.Header.Get("ST"), "InternetGatewayDevice") {
			places = append(places, a.Header.Get("Location"))
		}
	}
	return places
}

func describe(ctx context.Context, place string, me netip.Addr) (found []*upnp) {
	at, err := url.Parse(place)
	if err != nil {
		return nil
	}
	// Anyone on the network can answer a search, so it may not send me to a name, or to this computer.
	if host, _ := netip.ParseAddr(at.Hostname()); !host.IsGlobalUnicast() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	root, err := goupnp.DeviceByURLCtx(ctx, at)
	if err != nil {
		return nil
	}
	root.Device.VisitServices(func(s *goupnp.Service) {
		client := goupnp.ServiceClient{SOAPClient: s.NewSOAPClient(), RootDevice: root, Service: s}
		kinds := map[string]connection{
			igd.URN_WANIPConnection_1:  &igd.WANIPConnection1{ServiceClient: client},
			igd.URN_WANIPConnection_2:  &igd.WANIPConnection2{ServiceClient: client},
			igd.URN_WANPPPConnection_1: &igd.WANPPPConnection1{ServiceClient: client},
		}
		if c := kinds[s.ServiceType]; c != nil {
			found = append(found, &upnp{connection: c, name: root.Device.UDN + " " + s.ServiceId, me: me})
		}
	})
	return found
}

// oneRequest gives each its own time, so that a slow router is waited for.
func oneRequest() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), requestTimeout)
}

var errNoAddress = errors.New("the connection has no address")

func (u *upnp) open(wish uint16) (netip.AddrPort, time.Duration, error) {
	ctx, cancel := oneRequest()
	defer cancel()
	text, err := u.GetExternalIPAddressCtx(ctx)
	outer, _ := netip.ParseAddr(text)
	if err != nil || !outer.IsGlobalUnicast() {
		return netip.AddrPort{}, 0, errors.Join(errNoAddress, err)
	}
	const tries, firstFree, free = 4, 49152, 16384
	for range tries {
		err = u.add(wish)
		code, refused := faultOf(err)
		switch {
		case !refused || u.port != 0:
			return netip.AddrPortFrom(outer, wish), lease, err
		case code == onlyPermanent:
			u.permanent = true
		default:
			wish = firstFree + rand.N[uint16](free)
		}
	}
	return netip.AddrPort{}, 0, err
}

// add asks for one port. Unless that is refused outright, it is then mine to give back.
func (u *upnp) add(port uint16) error {
	seconds, renewing, loan := uint32(lease/time.Second), u.port != 0, Loan{Router: u.name, Port: port}
	if u.permanent {
		seconds = 0
	}
	if u.permanent && !renewing {
		if err := u.request.Owe(loan, true); err != nil {
			return err
		}
	}
	ctx, cancel := oneRequest()
	defer cancel()
	err := u.AddPortMappingCtx(ctx, "", port, "TCP", u.request.Port, u.me.String(), true, description, seconds)
	if _, refused := faultOf(err); !refused {
		u.port = port
	} else if u.permanent && !renewing && !u.lent(port) { // a crash may have left that very port
		return errors.Join(err, u.request.Owe(loan, false))
	}
	return err
}

func (u *upnp) close() error {
	if u.port == 0 {
		return nil
	}
	if err := u.remove(u.port); err != nil || !u.permanent {
		return err
	}
	return u.request.Owe(Loan{Router: u.name, Port: u.port}, false)
}

// lent reports whether a port may be open for Bullpen, and is not another program's by now.
func (u *upnp) lent(port uint16) bool {
	ctx, cancel := oneRequest()
	defer cancel()
	_, _, _, owner, _, err := u.GetSpecificPortMappingEntryCtx(ctx, "", port, "TCP")
	code, _ := faultOf(err)
	return code != noSuchEntry && (owner == "" || owner == description)
}

func (u *upnp) remove(port uint16) error {
	if !u.lent(port) {
		return nil
	}
	ctx, cancel := oneRequest()
	defer cancel()
	err := u.DeletePortMappingCtx(ctx, "", port, "TCP")
	if code, _ := faultOf(err); code == noSuchEntry {
		return nil
	}
	return err
}

// Repay gives back the loans that a crash has left, and returns those that are no longer owed.
func Repay(ctx context.Context, loans []Loan) (repaid []Loan) {
	for _, u := range searchUPnP(ctx, firstSearch) {
		for _, loan := range loans {
			if loan.Router == u.name && u.remove(loan.Port) == nil {
				repaid = append(repaid, loan)
			}
		}
	}
	return repaid
}
