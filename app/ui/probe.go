//go:build probe

package ui

import (
	"context"
	"encoding/json"
	"log"
	"net"
	"os"

	"fyne.io/fyne/v2"

	"bullpen/app/ui/kit"
)

// startProbe lets the end-to-end tests read the window: each connection to the socket named by
// BULLPEN_PROBE gets its outline, after any key or click that came before. It changes nothing, and is not in a release.
func startProbe(ctx context.Context, frame fyne.Window) {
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
			inLoop(func() {
				_ = json.NewEncoder(conn).Encode(frame.Content().(*kit.Surface).Outline()) // the test has gone if this fails
				_ = conn.Close()
			})
		}
	}()
}
