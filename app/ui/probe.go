//go:build probe

package ui

import (
	"context"
	"encoding/json"
	"log"
	"net"
	"os"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/ui/kit"
)

// startProbe lets the end-to-end tests read the window: each connection to the socket named by
// BULLPEN_PROBE gets its outline, once every key and click that came before is acted on and saved.
// It changes nothing, and is not in a release.
func startProbe(ctx context.Context, frame fyne.Window, saving func() bool) {
	path := os.Getenv("BULLPEN_PROBE")
	if path == "" {
		return
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", path)
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			var answer func()
			answer = func() {
				if saving() {
					time.AfterFunc(time.Millisecond, func() { inLoop(answer) })
					return
				}
				outline := frame.Content().(*kit.Surface).Outline()
				_ = json.NewEncoder(conn).Encode(outline) // the test has gone if this fails
				_ = conn.Close()
			}
			inLoop(answer)
		}
	}()
}
