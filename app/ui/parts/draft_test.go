package parts

import (
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/ui/kit"
	"bullpen/board"
)

func TestTypingReplacesASelectedDraftUnlessItIsTypedInOneGo(t *testing.T) {
	for _, c := range []struct {
		before board.Code
		pause  time.Duration
		key    fyne.KeyName
		want   board.Code
	}{
		{before: "5678", want: "34"}, {before: "56", pause: typingPause, want: "34"}, {before: "56", pause: typingPause / 2, want: "5634"},
		{before: "5678", key: fyne.KeyBackspace, want: "34"}, {before: "5678", key: fyne.KeyLeft, want: "5673"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var d Draft
			write := func(code board.Code) {
				for i := range len(code) {
					d.Edit(kit.Key{Name: kit.KeyDigit, Digit: code.At(i)}, 4)
				}
			}
			write(c.before)
			d.Select()
			time.Sleep(c.pause) // on the test's own clock
			d.Edit(kit.Key{Name: c.key}, 4)
			write("34")
			if d.Code != c.want || d.Selected() {
				t.Errorf("%+v: got %q", c, d.Code)
			}
		})
	}
}
