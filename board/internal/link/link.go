// Package link writes 48 bits as a link, and finds them again in a text. The code is 80 bits in
// Crockford's base 32: a version of 5, a body of 43, and a CRC-32 of both.
package link

import (
	"encoding/base32"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"iter"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// Scheme starts every link.
	Scheme = "bullpen://"
	// Alphabet is that of the code.
	Alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

	codeLength = 16
	bodyBits   = 43
)

// A Version says what a link's body means. It is the code's first letter.
type Version uint64

// The versions.
const (
	Challenge   Version = 11 // B
	Puzzle      Version = 12 // C
	Long        Version = 13 // D, which more letters follow
	ShortPuzzle Version = 14 // E, of three digits
)

var encoding = base32.NewEncoding(Alphabet)

// The reasons for which a text holds no link.
var (
	ErrNone    = errors.New("no link")
	ErrDamaged = errors.New("the link is damaged")
)

// Write returns a link.
func Write(v Version, body uint64) string {
	head := binary.BigEndian.AppendUint64(nil, uint64(v)<<bodyBits|body)[2:]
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

// A Code is one that has been found in a text.
type Code struct {
	Version Version
	Body    uint64
	Rest    string // the letters and digits after it
}

func asRead(text string) string {
	return lookalikes.Replace(strings.Map(unicode.ToUpper, norm.NFKC.String(text)))
}

// All yields the codes in a text, however it was passed on, and may yield each twice. It
// tries every run of 16 letters and digits, so only a checksum decides what is a code.
func All(text string) iter.Seq[Code] {
	return func(yield func(Code) bool) {
		text := asRead(text)
		for _, variant := range []string{text, escapes.ReplaceAllString(text, "")} {
			letters := skippedRun.ReplaceAllString(variant, "")
			for i := 0; i+codeLength <= len(letters); i++ {
				raw, err := encoding.DecodeString(letters[i : i+codeLength])
				if err != nil || crc32.ChecksumIEEE(raw[:6]) != binary.LittleEndian.Uint32(raw[6:]) {
					continue
				}
				head := binary.BigEndian.Uint64(raw) >> 16
				code := Code{
					Version: Version(head >> bodyBits),
					Body:    head % (1 << bodyBits),
					Rest:    letters[i+codeLength:],
				}
				if !yield(code) {
					return
				}
			}
		}
	}
}

// Find finds the first link in a text.
func Find(text string) (v Version, body uint64, err error) {
	for c := range All(text) {
		return c.Version, c.Body, nil
	}
	if likeALink.MatchString(asRead(text)) {
		return 0, 0, ErrDamaged
	}
	return 0, 0, ErrNone
}
