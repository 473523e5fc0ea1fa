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
	context, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: rate, ChannelCount: 1, Format: oto.FormatSignedInt16LE})
	if err == nil {
		<-ready
	}
	return context, err
})

func play(samples []int16) error {
	context, err := device()
	if err != nil {
		return err
	}
	raw, err := binary.Append(nil, binary.LittleEndian, samples)
	if err != nil {
		return err
	}
	player := context.NewPlayer(bytes.NewReader(raw))
	player.Play()
	time.Sleep(time.Duration(len(samples))*time.Second/rate + 200*time.Millisecond)
	return player.Err()
}
