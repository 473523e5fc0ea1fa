package native

import "testing"

func TestTheSpareScreenIsAnotherOneAndNoMirror(t *testing.T) {
	laptop, mirror, beamer := screen{bounds: rectangle(0, 0, 1920, 1080)}, screen{bounds: rectangle(0, 0, 1024, 768)}, screen{bounds: rectangle(-1280, 0, 1280, 720)}
	for _, c := range []struct {
		all      []screen
		on, want screen
	}{
		{[]screen{laptop}, laptop, screen{}}, {[]screen{laptop, mirror}, laptop, screen{}}, {[]screen{laptop, beamer}, screen{}, screen{}},
		{[]screen{laptop, mirror, beamer}, laptop, beamer}, {[]screen{laptop, beamer}, beamer, laptop},
	} {
		if got, found := spareScreen(c.all, c.on.name()); got != c.want || found != (c.want != screen{}) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
