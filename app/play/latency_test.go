package play

import (
	"io"
	"net"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/sec"
	"github.com/libp2p/go-libp2p/core/transport"
	"github.com/libp2p/go-libp2p/p2p/muxer/yamux"
	"github.com/libp2p/go-libp2p/p2p/net/upgrader"
	"github.com/libp2p/go-libp2p/p2p/security/noise"
	manet "github.com/multiformats/go-multiaddr/net"
	bolt "go.etcd.io/bbolt"

	"bullpen/board/match"
)

// bareStream returns a libp2p stream over loopback TCP, whose other end echoes.
func bareStream(b *testing.B) io.ReadWriter {
	b.Helper()
	var keys [2]crypto.PrivKey
	for i := range keys {
		keys[i], _, _ = crypto.GenerateEd25519Key(nil)
	}
	upgrade := func(raw net.Conn, me int, direction network.Direction) transport.CapableConn {
		security, _ := noise.New(noise.ID, keys[me], nil)
		u, _ := upgrader.New([]sec.SecureTransport{security}, []upgrader.StreamMuxer{{ID: yamux.ID, Muxer: yamux.DefaultTransport}}, nil, nil, nil)
		wrapped, _ := manet.WrapNetConn(raw)
		other, _ := peer.IDFromPrivateKey(keys[1-me])
		conn, err := u.Upgrade(b.Context(), nil, wrapped, direction, other, &network.NullScope{})
		if err != nil {
			panic(err)
		}
		b.Cleanup(func() { _ = conn.Close() })
		return conn
	}
	listener, err := new(net.ListenConfig).Listen(b.Context(), "tcp", "127.0.0.1:0")
	check(b, err)
	go func() {
		raw, _ := listener.Accept()
		_ = listener.Close()
		stream, _ := upgrade(raw, 0, network.DirInbound).AcceptStream()
		_, _ = io.Copy(stream, stream)
	}()
	raw, err := new(net.Dialer).DialContext(b.Context(), "tcp", listener.Addr().String())
	check(b, err)
	stream, err := upgrade(raw, 1, network.DirOutbound).OpenStream(b.Context())
	check(b, err)
	return stream
}

// BenchmarkGuessToAnswer sets a guess beside the least that it could cost: one
// round trip, and three commits. The guess is saved before it is sent, its answer
// before that is sent, and the answer again before it is shown.
func BenchmarkGuessToAnswer(b *testing.B) {
	stream, payload := bareStream(b), make([]byte, 600)
	db, err := bolt.Open(filepath.Join(b.TempDir(), "bare.db"), 0o600, nil)
	check(b, err)
	b.Cleanup(func() { check(b, db.Close()) })
	commit := func() error {
		return db.Update(func(tx *bolt.Tx) error {
			bucket, _ := tx.CreateBucketIfNotExists([]byte("b"))
			return bucket.Put([]byte("k"), payload)
		})
	}
	var played, bare []time.Duration
	for range 15 {
		mover, other := underWay(b, match.Standard)
		for range 14 {
			start := time.Now()
			check(b, mover.Duels.Guess("1239"))
			await(b, mover, func(s Snapshot) bool { return s.Table.Match.Players[s.Table.Me].Pending == "" })
			played = append(played, time.Since(start))
			mover, other = other, mover
			await(b, mover, myTurn)

			start = time.Now()
			_, err := stream.Write(payload)
			_, echoErr := io.ReadFull(stream, payload)
			check(b, err, echoErr, commit(), commit(), commit())
			bare = append(bare, time.Since(start))
		}
		mover.Close()
		other.Close()
	}
	slices.Sort(played)
	slices.Sort(bare)
	guess, floor := played[len(played)/2].Seconds(), bare[len(bare)/2].Seconds()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(guess*1000, "ms")
	b.ReportMetric(floor*1000, "ms-bare")
	b.ReportMetric(guess/floor, "x-bare")
	if guess > 3*floor {
		b.Errorf("%.3f ms is %.2f times the bare cost; the target is 3", guess*1000, guess/floor)
	}
}
