package kit

import (
	"image"

	"fyne.io/fyne/v2/canvas"
)

// Pixels draws a small square image as large as fits, with each of its pixels a whole number of the screen's.
func Pixels(picture image.Image, label string) View {
	return Canvas{Paint: func(p *Painter, r Rect) {
		if !p.Shows(r) {
			return
		}
		o := p.layer.pictures.next(func() *canvas.Image { return &canvas.Image{ScaleMode: canvas.ImageScalePixels} })
		if o.Image != picture {
			o.Image = picture
			o.Refresh()
		}
		least := float32(picture.Bounds().Dx()) / p.surface.window.Scale()
		side := least * max(1, float32(int(min(r.W, r.H)/least)))
		p.place(o, r.Center(side, side))
		p.Describe(r, label)
	}}
}
