package wan

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/longlink"
	"bullpen/board/match"
	"bullpen/board/solo"
	"bullpen/net/internal/tagged"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
)

// The first byte of an invitation. docs/formats.md gives the rest.
const (
	plainFormat = 1
	mailFormat  = 2 // it ends with a mailbox
)

// The reasons for which a text holds no invitation, beside solo.ErrNewerLink.
var (
	ErrNoInvitation = errors.New("no invitation")
	ErrDamaged      = errors.New("the invitation is damaged")
)

// A Token is the secret of one invitation.
type Token [16]byte

// networkKey is the key of the private network that the token opens.
func (t Token) networkKey() []byte {
	key := tagged.Sum("invitation", hex.EncodeToString(t[:]))
	return key[:]
}

// An Invitation is all that a guest needs to see, reach and recognise its host.
type Invitation struct {
	Host    peer.ID
	Token   Token
	Name    lobby.Name
	Terms   match.Terms
	Lapses  time.Time // by the host's clock, to the minute
	Addrs   []netip.AddrPort
	Relay   Relay
	Mailbox mailbox.Server
}

// A Relay is a libp2p circuit relay. The zero Relay is none.
type Relay struct {
	ID    peer.ID
	Addrs []netip.AddrPort
}

// head is the part of an invitation that has a fixed size.
type head struct {
	Format           uint8
	Key              [32]byte
	Token            Token
	Lapses           uint32 // in minutes since 1970
	Digits           uint8
	Repeats, ByPlace bool
	Clock            uint16
	Increment        uint8
	Grace            uint16
}

// Link returns the invitation as it is sent.
func (inv Invitation) Link() string {
	t := inv.Terms
	h := head{
		Format: plainFormat, Token: inv.Token, Lapses: uint32(inv.Lapses.Unix() / 60),
		Digits: uint8(t.Digits), Repeats: t.Repeats, ByPlace: t.Format == board.Positions,
		Clock: uint16(t.Clock), Increment: uint8(t.Increment), Grace: uint16(t.Grace),
	}
	if inv.Mailbox != "" {
		h.Format = mailFormat
	}
	copy(h.Key[:], inv.Host[len(inv.Host)-len(h.Key):]) // the ID of an Ed25519 key ends with that key
	content, _ := binary.Append(nil, binary.BigEndian, h)
	content = appendField(content, []byte(inv.Name))
	content = appendAddrs(content, inv.Addrs)
	content = appendField(content, []byte(inv.Relay.ID))
	content = appendAddrs(content, inv.Relay.Addrs)
	if h.Format == mailFormat {
		content = appendField(content, []byte(inv.Mailbox))
	}
	return longlink.Write(content)
}

func appendField(to, field []byte) []byte { return append(append(to, byte(len(field))), field...) }

func appendAddrs(to []byte, addrs []netip.AddrPort) []byte {
	to = append(to, byte(len(addrs)))
	for _, a := range addrs {
		to = binary.BigEndian.AppendUint16(appendField(to, a.Addr().AsSlice()), a.Port())
	}
	return to
}

// FindInvitation finds the first invitation in the first 256 KiB of a text, however it was passed on.
func FindInvitation(text string) (Invitation, error) {
	const longest = 256 << 10 // every paste comes here, also in mid-duel
	content, err := longlink.Find(text[:min(len(text), longest)])
	switch {
	case errors.Is(err, longlink.ErrNone):
		return Invitation{}, ErrNoInvitation
	case err != nil:
		return Invitation{}, ErrDamaged
	}
	return decode(content)
}

func decode(content []byte) (Invitation, error) {
	if len(content) > 0 && content[0] > mailFormat {
		return Invitation{}, solo.ErrNewerLink
	}
	var h head
	r := reader{rest: bytes.NewBuffer(content)}
	if binary.Read(r.rest, binary.BigEndian, &h) != nil || h.Format < plainFormat {
		return Invitation{}, ErrDamaged
	}
	key, _ := crypto.UnmarshalEd25519PublicKey(h.Key[:]) // it checks only the length
	inv := Invitation{Token: h.Token, Lapses: time.Unix(int64(h.Lapses)*60, 0).UTC(), Terms: h.terms()}
	inv.Host, _ = peer.IDFromPublicKey(key)
	inv.Name = lobby.CleanName(string(r.field()))
	inv.Addrs = r.addrs()
	inv.Relay.ID = peer.ID(r.field())
	inv.Relay.Addrs = r.addrs()
	if h.Format == mailFormat {
		named := string(r.field())
		if inv.Mailbox, _ = mailbox.ParseServer(named); inv.Mailbox == "" || string(inv.Mailbox) != named {
			return Invitation{}, ErrDamaged
		}
	}
	if r.short || r.rest.Len() > 0 || !inv.sound() {
		return Invitation{}, ErrDamaged
	}
	return inv, nil
}

func (h head) terms() match.Terms {
	rules := board.Rules{Digits: int(h.Digits), Repeats: h.Repeats, Format: board.Totals}
	if h.ByPlace {
		rules.Format = board.Positions
	}
	return match.Terms{
		Rules:     rules,
		Clock:     match.Seconds(h.Clock),
		Increment: match.Seconds(h.Increment),
		Grace:     match.Seconds(h.Grace),
	}
}

// sound reports whether a host could have made the invitation.
func (inv Invitation) sound() bool {
	if inv.Terms.Validate() != nil || len(inv.Addrs) > maxAddrs || !inv.Relay.suits(inv.Host) {
		return false
	}
	all := slices.Concat(inv.Addrs, inv.Relay.Addrs)
	return len(all) > 0 && !slices.ContainsFunc(all, func(a netip.AddrPort) bool { return !dialable(a) })
}

// suits reports whether a host could have named the relay: it is none at all, or another peer with a few addresses.
func (r Relay) suits(host peer.ID) bool {
	if len(r.Addrs) == 0 {
		return r.ID == ""
	}
	return isPeerID(r.ID) && r.ID != host && len(r.Addrs) <= maxResolved
}

// A reader takes an invitation's fields. Past the end it gives zeros, and is short.
type reader struct {
	rest  *bytes.Buffer
	short bool
}

func (r *reader) take(count int) []byte {
	if count > r.rest.Len() {
		r.short = true
		return make([]byte, count)
	}
	return r.rest.Next(count)
}

func (r *reader) field() []byte { return r.take(int(r.take(1)[0])) }

func (r *reader) addrs() (addrs []netip.AddrPort) {
	for range r.take(1)[0] {
		ip, _ := netip.AddrFromSlice(r.field()) // one of another length is not dialable
		addrs = append(addrs, netip.AddrPortFrom(ip.Unmap(), binary.BigEndian.Uint16(r.take(2))))
	}
	return addrs
}
