package mailbox

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/net/internal/tagged"
)

// A nonce names one side's end of a link. It begins with the time, so that no letter of an earlier link fits a later
// one, and a late call is known.
type nonce uint64

// A kind says what a letter is for.
type kind uint8

// The kinds. Any other is ignored.
const (
	kindCall  kind = iota + 1 // asks for a link. It has no To
	kindBytes                 // carries a link's bytes, or only acknowledges some
	kindLast                  // carries the last of them
	kindTaken                 // answers the call of a second guest
)

// A head is what a letter says beside a link's bytes.
type head struct {
	Kind     kind
	From, To nonce
	Offset   uint32    // of its bytes, among all that the sender has written
	Ack      uint32    // how many the sender has read
	Left     Allowance // the sender's, after this letter
}

// A letter is one message in the mailbox. docs/protocol.md gives its form.
type letter struct {
	head
	bytes []byte
}

const (
	gcmOverhead = 12 + 16
	headSize    = 1 + 2*8 + 2*4 + 2
	// maxBytes is how many of a link's bytes fit a message.
	maxBytes = maxBody/4*3 - gcmOverhead - ed25519.PublicKeySize - ed25519.SignatureSize - headSize
)

// A seal hides the letters of one invitation from all who lack its token, and proves who wrote each.
type seal struct {
	topic string
	aead  cipher.AEAD
	key   crypto.PrivKey
}

func newSeal(token [16]byte, key crypto.PrivKey) seal {
	secret := hex.EncodeToString(token[:])
	topic, shared := tagged.Sum("mailbox topic", secret), tagged.Sum("mailbox key", secret)
	block, _ := aes.NewCipher(shared[:])           // the key has one of AES's lengths
	aead, _ := cipher.NewGCMWithRandomNonce(block) // and the cipher is AES
	return seal{topic: hex.EncodeToString(topic[:16]), aead: aead, key: key}
}

// signed returns what a letter's author signs.
func (s seal) signed(content []byte) []byte {
	hash := tagged.Sum("letter", s.topic, hex.EncodeToString(content))
	return hash[:]
}

// close returns a letter as it is published.
func (s seal) close(l letter) string { return s.hide(s.plain(l)) }

func (s seal) plain(l letter) []byte {
	content, _ := binary.Append(nil, binary.BigEndian, l.head) // a head has a fixed size
	content = append(content, l.bytes...)
	author, _ := s.key.GetPublic().Raw() // neither fails for an Ed25519 key
	signature, _ := s.key.Sign(s.signed(content))
	return slices.Concat(author, signature, content)
}

func (s seal) hide(plain []byte) string {
	return base64.StdEncoding.EncodeToString(s.aead.Seal(nil, nil, plain, nil)) //nolint:gosec // GCM draws the nonce
}

// open returns the letter in a message and its author, and whether it is a true one.
func (s seal) open(message string) (l letter, author peer.ID, ok bool) {
	const signatureEnd = ed25519.PublicKeySize + ed25519.SignatureSize
	sealed, _ := base64.StdEncoding.DecodeString(message) // a part of it does not open
	plain, err := s.aead.Open(nil, nil, sealed, nil)
	if err != nil || len(plain) < signatureEnd+headSize {
		return letter{}, "", false
	}
	key, _ := crypto.UnmarshalEd25519PublicKey(plain[:ed25519.PublicKeySize]) // it checks only the length
	content := plain[signatureEnd:]
	if proven, _ := key.Verify(s.signed(content), plain[ed25519.PublicKeySize:signatureEnd]); !proven {
		return letter{}, "", false
	}
	_, _ = binary.Decode(content, binary.BigEndian, &l.head) // it is long enough
	l.bytes = content[headSize:]
	author, _ = peer.IDFromPublicKey(key)
	return l, author, true
}
