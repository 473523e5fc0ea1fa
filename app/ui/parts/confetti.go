package parts

import (
	"math/rand/v2"
	"time"

	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// Confetti celebrates a win, for a moment after it. It takes no input.
func Confetti(won time.Time) kit.View {
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		t := p.Progress(won.Add(400*time.Millisecond), 1500*time.Millisecond)
		if t == 0 || t == 1 {
			return
		}
		random := rand.New(rand.NewPCG(uint64(won.UnixNano()), 0)) //nolint:gosec // the same flakes in every frame
		for i := range 48 {
			drift, lift, size := random.Float32()-0.5, 1.3+random.Float32(), (5+6*random.Float32())*min(1, 4*(1-t))
			x, y := 0.5+drift*1.1*t*(2-t), 0.7-lift*t+2.1*t*t
			flake := kit.Rect{X: r.X + r.W*x, Y: r.Y + r.H*y, W: size, H: size}
			p.Fill(flake, float32(i%2)*size, []look.Role{look.Bull, look.Present, look.Accent}[i%3])
		}
	}}
}
