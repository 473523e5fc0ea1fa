package wan

import (
	"time"

	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	"github.com/libp2p/go-libp2p/x/rate"
)

// What another program can make me dial. docs/protocol.md lists every limit for other clients.
const (
	maxAddrs    = 6 // of the host, in an invitation
	maxResolved = 2 // for a name, such as a relay's: one of each IP version
	maxLearnt   = 8 // from the other player, over all of an invitation's life
)

const (
	// connectTimeout lets TCP try twice. A dial to several addresses fails only when the last one has.
	connectTimeout = 2500 * time.Millisecond
	// handshakeTimeout is how long a stranger may hold a connection, and a guest take to open its link.
	handshakeTimeout = 6 * time.Second
	attemptTimeout   = 2 * handshakeTimeout
	// joinPatience is how long a guest tries before it says why it cannot get in. A mailbox may be late.
	joinPatience, mailPatience = 8 * time.Second, 20 * time.Second

	// A connection that is quiet for pingAfter is pinged, and closed unless it answers within pingTimeout.
	pingAfter, pingTimeout = 2 * time.Second, 4 * time.Second
	// linger is how long a replaced link's connection stays,
	// so that the other side replaces it too before it sees it end.
	linger = time.Second

	// The pause between failed attempts grows by a tenth of the outage.
	leastPause, longestPause = 500 * time.Millisecond, 30 * time.Second
	// improveEvery is how often a relayed guest tries the host's own addresses again.
	improveEvery = 30 * time.Second
	// punchWindow is how long the other player's address may be dialled once it has asked to punch a hole.
	punchWindow = 5 * time.Second
)

// caps are what the peers of one libp2p host may cost it. An address is one of IPv4, or a /56 of IPv6.
type caps struct {
	conns, handshakes int // that come in
	connsPerAddress   int // each may open as many at once, and half as many a second
	streamsPerPeer    int
	streams           int
}

var (
	playerCaps = caps{conns: 128, handshakes: 96, connsPerAddress: 16, streamsPerPeer: 16, streams: 128}
	relayCaps  = caps{conns: 2048, handshakes: 256, connsPerAddress: 128, streamsPerPeer: 16, streams: 4096}
)

func (c caps) options() (rcmgr.Limiter, []rcmgr.Option) {
	limits := rcmgr.PartialLimitConfig{
		System:      rcmgr.ResourceLimits{ConnsInbound: rcmgr.LimitVal(c.conns), Streams: rcmgr.LimitVal(c.streams)},
		Transient:   rcmgr.ResourceLimits{ConnsInbound: rcmgr.LimitVal(c.handshakes)},
		PeerDefault: rcmgr.ResourceLimits{Streams: rcmgr.LimitVal(c.streamsPerPeer)},
	}
	const bits4, bits6 = 32, 56
	pace := rate.Limit{RPS: float64(c.connsPerAddress) / 2, Burst: c.connsPerAddress}
	return rcmgr.NewFixedLimiter(limits.Build(rcmgr.InfiniteLimits)), []rcmgr.Option{
		rcmgr.WithMetricsDisabled(),
		rcmgr.WithLimitPerSubnet(
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: bits4, ConnCount: c.connsPerAddress}},
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: bits6, ConnCount: c.connsPerAddress}}),
		rcmgr.WithConnRateLimiters(&rate.Limiter{SubnetRateLimiter: rate.SubnetLimiter{
			IPv4SubnetLimits: []rate.SubnetLimit{{PrefixLength: bits4, Limit: pace}},
			IPv6SubnetLimits: []rate.SubnetLimit{{PrefixLength: bits6, Limit: pace}},
			GracePeriod:      time.Minute,
		}}),
	}
}
