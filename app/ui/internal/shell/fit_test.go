package shell

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestTheLeastSizeComesToFitAnyRoomAndStaysPut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		system := rapid.Float64Range(1, 4).Draw(t, "the system's scale")
		room := image.Pt(rapid.IntRange(640, 7680).Draw(t, "width"), rapid.IntRange(400, 4320).Draw(t, "height"))
		wanted := rapid.SampledFrom(zooms).Draw(t, "zoom")
		scale := func(zoom int) float32 { return float32(math.Round(system*float64(zoom)/10)) / 10 } // as Fyne has it
		fits := func(scale float32) bool {
			return math.Ceil(float64(LeastSize.Width*scale)) <= float64(room.X) && math.Ceil(float64(LeastSize.Height*scale)) <= float64(room.Y)
		}
		zoom := min(wanted, mostZoom(wanted, scale(wanted), room))
		if !fits(scale(zoom)) || mostZoom(zoom, scale(zoom), room) < zoom {
			t.Fatalf("at %d%% the scale is %v", zoom, scale(zoom))
		}
		if zoom < wanted && fits(scale(zoom)+0.21) {
			t.Fatalf("%d%% is lower than need be", zoom)
		}
	})
}
