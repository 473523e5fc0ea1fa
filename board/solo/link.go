package solo

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bullpen/board"
)

// A link's code is 80 bits in Crockford's base 32: a version of 5, a nonce of
// 23, the rules and the secret in 20, masked by a hash of the nonce, and a CRC-32
// of all that. The mask hides the secret from the eye only.
const (
	// Scheme starts every link.
	Scheme = "bullpen://"

	alphabet    = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	codeLength  = 16
	linkVersion = 11 // version 1 is the letter B, version 2 is C
	nonceBits   = 23
	payloadBits = 20
)

var encoding = base32.NewEncoding(alphabet)

// The reasons for which a text holds no challenge.
var (
	ErrNoLink      = errors.New("no link")
	ErrDamagedLink = errors.New("the link is damaged")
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
	if err := rules.Check(secret); err != nil {
		return Challenge{}, err
	}
	for {
		c := Challenge{rules, secret, random.Uint32N(1 << nonceBits)}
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
	payload := uint64(slices.Index(board.AllRules(), c.Rules))<<17 | secret
	head := binary.BigEndian.AppendUint64(nil, linkVersion<<43|uint64(c.Nonce)<<payloadBits|payload^mask(c.Nonce))[2:]
	code := encoding.EncodeToString(binary.LittleEndian.AppendUint32(head, crc32.ChecksumIEEE(head)))
	return Scheme + code[:4] + "-" + code[4:8] + "-" + code[8:12] + "-" + code[12:]
}

// lookalikes are what people type, or a Russian keyboard gives, for a code's characters.
var lookalikes = strings.NewReplacer(
	"O", "0", "I", "1", "L", "1", "О", "0", "І", "1", "З", "3", "А", "A", "В", "B", "С", "C", "Е", "E", "Н", "H",
	"Ј", "J", "К", "K", "М", "M", "Р", "P", "Ѕ", "S", "Т", "T", "Х", "X", "У", "Y",
)

// schemeAsRead is the scheme once its lookalikes are replaced. Its letters are no part of a code.
const schemeAsRead = "BU11PEN:"

var (
	escapes    = regexp.MustCompile(`%[0-9A-F]{2}`) // as a browser writes a space or a line break
	likeALink  = regexp.MustCompile(schemeAsRead + `|(?:[\pL\d]{2,6}-){2,}[\pL\d]{1,6}|\bB[0-9A-Z]{13,17}\b`)
	skippedRun = regexp.MustCompile(schemeAsRead + `|[^\pL\d]+`)
)

// FindChallenge finds the first link in a text, however it was passed on. It tries
// every run of 16 letters and digits, so only a checksum decides what is a code.
func FindChallenge(text string) (Challenge, error) {
	text = lookalikes.Replace(strings.Map(unicode.ToUpper, norm.NFKC.String(text)))
	for _, variant := range []string{text, escapes.ReplaceAllString(text, "")} {
		letters := skippedRun.ReplaceAllString(variant, "")
		for i := 0; i+codeLength <= len(letters); i++ {
			raw, err := encoding.DecodeString(letters[i : i+codeLength])
			if err == nil && crc32.ChecksumIEEE(raw[:6]) == binary.LittleEndian.Uint32(raw[6:]) {
				return unpack(binary.BigEndian.Uint64(raw) >> 16)
			}
		}
	}
	if likeALink.MatchString(text) {
		return Challenge{}, ErrDamagedLink
	}
	return Challenge{}, ErrNoLink
}

func unpack(head uint64) (Challenge, error) {
	if version := head >> 43; version > linkVersion {
		return Challenge{}, ErrNewerLink
	} else if version < linkVersion {
		return Challenge{}, ErrDamagedLink
	}
	nonce := uint32(head>>payloadBits) % (1 << nonceBits)
	payload := head%(1<<payloadBits) ^ mask(nonce)
	rules := board.AllRules()[payload>>17]
	secret := board.Code(fmt.Sprintf("%0*d", rules.Digits, payload%(1<<17)))
	if rules.Check(secret) != nil {
		return Challenge{}, ErrDamagedLink
	}
	return Challenge{rules, secret, nonce}, nil
}
