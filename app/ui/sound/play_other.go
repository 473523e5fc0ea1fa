//go:build !linux

package sound

import (
	"bytes"
	"encoding/binary"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

// A process may open the device only once.
var device = sync.OnceValues(func() (*oto.Context, error) {
	options := oto.NewContextOptions{SampleRate: rate, ChannelCount: 1, Format: oto.FormatSignedInt16LE}
	context, ready, err := oto.NewContext(&options)
	if err == nil {
		<-ready
	}
	return context, err
})

// ringing counts the chimes under way. Between them the device is suspended, or it would keep the machine awake.
var ringing struct {
	sync.Mutex
	count int
}

func ring(context *oto.Context, more int) error {
	ringing.Lock()
	defer ringing.Unlock()
	ringing.count += more
	if ringing.count == 0 {
		return context.Suspend()
	}
	return context.Resume()
}

func play(samples []int16) error {
	context, err := device()
	if err != nil {
		return err
	}
	raw, err := binary.Append(nil, binary.LittleEndian, samples)
	if err != nil {
		return err
	}
	err = ring(context, 1)
	defer ring(context, -1) //nolint:errcheck // the next chime meets the same failure
	if err != nil {
		return err
	}
	player := context.NewPlayer(bytes.NewReader(raw))
	player.Play()
	time.Sleep(time.Duration(len(samples))*time.Second/rate + 200*time.Millisecond)
	return player.Err()
}
