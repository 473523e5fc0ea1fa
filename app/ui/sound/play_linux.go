package sound

import (
	"time"

	"github.com/jfreymuth/pulse"
	"github.com/jfreymuth/pulse/proto"
)

// play speaks to PulseAudio or PipeWire in pure Go. Linking ALSA would stop the
// program from starting where that library is missing.
func play(samples []int16) error {
	client, err := pulse.NewClient(pulse.ClientApplicationName("Bullpen"))
	if err != nil {
		return err
	}
	defer client.Close()
	span := time.Duration(len(samples)) * time.Second / rate
	// Silence follows the chime, because the library drops what is unplayed at the end of data.
	chime := pulse.Int16Reader(func(out []int16) (int, error) {
		clear(out)
		samples = samples[copy(out, samples):]
		return len(out), nil
	})
	smallBuffer := pulse.PlaybackRawOption(func(c *proto.CreatePlaybackStream) { c.BufferMaxLength = 1 << 16 })
	stream, err := client.NewPlayback(chime, pulse.PlaybackSampleRate(rate), pulse.PlaybackLatency(0.05), smallBuffer)
	if err != nil {
		return err
	}
	defer stream.Close()
	stream.Start()
	time.Sleep(span + 200*time.Millisecond)
	return nil
}
