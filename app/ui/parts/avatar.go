package parts

import (
	"crypto/sha256"
	"strings"
	"unicode"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/lobby"
)

// Avatar is a player's initial, on a colour that follows from their key.
func Avatar(id peer.ID, name lobby.Name, size float32) kit.View {
	initial := "?"
	suits := func(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && kit.Drawable(r) }
	if i := strings.IndexFunc(string(name), suits); i >= 0 {
		initial = strings.ToUpper(string([]rune(string(name[i:]))[0]))
	}
	hue := look.Hue(sha256.Sum256([]byte(id))[sha256.Size-1])
	return kit.Canvas{W: size, H: size, Paint: func(p *kit.Painter, r kit.Rect) {
		r = r.Center(size, size)
		p.Fill(r, size/2, hue)
		p.Glyphs(r, initial, size*0.46, true, look.OnHue)
	}}
}
