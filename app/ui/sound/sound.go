// Package sound makes the game's few quiet chimes. With no audio device it is silent.
package sound

import (
	"math"
	"sync/atomic"

	"bullpen/board"
)

const rate = 44100

// A Chime is up to four notes, in semitones from A440. Its zero notes are rests.
type Chime [4]int

// The chimes.
var (
	Joined  = Chime{3, 10}
	Turn    = Chime{10}
	LowTime = Chime{15, 0, 15}
)

// Ending returns the chime for the end of a game.
func Ending(outcome board.Outcome) Chime {
	return map[board.Outcome]Chime{board.Win: {3, 7, 10, 15}, board.Loss: {-2, -5, -9}, board.Void: {-2, -2}}[outcome]
}

// samples rings each note like a small bell: a sine and its octave, dying away.
func (c Chime) samples() []int16 {
	const gap, ring, volume = rate / 9, rate * 2 / 5, 0.12
	mix := make([]int16, gap*(len(c)-1)+ring)
	for n, note := range c {
		pitch := 2 * math.Pi * 440 * math.Exp2(float64(note)/12) / rate
		for i := 0; i < ring && note != 0; i++ {
			t := float64(i)
			envelope := min(1, t/200) * math.Exp(-6*t/ring) * (1 - t/ring)
			mix[n*gap+i] += int16(math.MaxInt16 * volume * envelope * (math.Sin(pitch*t) + math.Sin(2*pitch*t)/4))
		}
	}
	return mix
}

// playing counts the chimes under way, so that a sound server that hangs costs little.
var playing atomic.Int32

// Play starts a chime, and returns at once.
func (c Chime) Play() {
	go func() {
		defer playing.Add(-1)
		if playing.Add(1) <= 3 {
			_ = play(c.samples()) // silence is the right report of a missing device
		}
	}()
}
