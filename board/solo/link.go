package solo

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"bullpen/board"
	"bullpen/board/internal/link"
)

// A challenge's link holds a nonce of 23 bits, and the rules and the secret in 20,
// masked by a hash of the nonce. The mask hides the secret from the eye only.
const (
	// Scheme starts every link.
	Scheme = link.Scheme

	nonceBits   = 23
	payloadBits = 20
)

// The reasons for which a text holds no challenge.
var (
	ErrNoLink      = link.ErrNone
	ErrDamagedLink = link.ErrDamaged
	ErrNewerLink   = errors.New("the link is from a newer version")
)

// A Challenge is a number that a friend picked.
type Challenge struct {
	Rules  board.Rules
	Secret board.Code
	Nonce  uint32 // makes each link to one secret different
}

// NewChallenge returns a challenge whose link does not happen to spell its secret.
func NewChallenge(rules board.Rules, secret board.Code, random *rand.Rand) (Challenge, error) {
	if err := cmp.Or(rules.ValidateDuel(), rules.Check(secret)); err != nil {
		return Challenge{}, err
	}
	for {
		c := Challenge{Rules: rules, Secret: secret, Nonce: random.Uint32N(1 << nonceBits)}
		if !strings.Contains(strings.ReplaceAll(c.Link(), "-", ""), string(secret)) {
			return c, nil
		}
	}
}

func mask(nonce uint32) uint64 {
	sum := sha256.Sum256(fmt.Append(nil, "bullpen link ", nonce))
	return binary.BigEndian.Uint64(sum[:]) >> (64 - payloadBits)
}

// Link returns the challenge as a link.
func (c Challenge) Link() string {
	secret, _ := strconv.ParseUint(string(c.Secret), 10, 32)
	payload := uint64(slices.Index(board.DuelRules(), c.Rules))<<17 | secret
	return link.Write(link.Challenge, uint64(c.Nonce)<<payloadBits|payload^mask(c.Nonce))
}

// FindChallenge finds the first link in a text, however it was passed on.
func FindChallenge(text string) (Challenge, error) {
	version, body, err := link.Find(text)
	switch {
	case err != nil:
		return Challenge{}, err
	case version > link.Challenge:
		return Challenge{}, ErrNewerLink
	case version < link.Challenge:
		return Challenge{}, ErrDamagedLink
	}
	nonce := uint32(body >> payloadBits)
	payload := body%(1<<payloadBits) ^ mask(nonce)
	rules := board.DuelRules()[payload>>17]
	secret := board.Code(fmt.Sprintf("%0*d", rules.Digits, payload%(1<<17)))
	if rules.Check(secret) != nil {
		return Challenge{}, ErrDamagedLink
	}
	return Challenge{Rules: rules, Secret: secret, Nonce: nonce}, nil
}
