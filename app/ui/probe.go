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

// startProbe lets the end-to-end tests read the window: each connection to the socket named by BULLPEN_PROBE gets its outline,
// after any key or click that came before. With ".projector" added, it gets the projector's. It changes nothing, and is not in a release.
func startProbe(ctx context.Context, frame fyne.Window) {
	path := os.Getenv("BULLPEN_PROBE")
	if path == "" {
		return
	}
	probe(ctx, path, func(w fyne.Window) bool { return w == frame })
	_ = os.Remove(path + ".projector") // a tool that has cleared the first may not know of it
	probe(ctx, path+".projector", func(w fyne.Window) bool { return w != frame })
}

func probe(ctx context.Context, path string, reads func(fyne.Window) bool) {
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
				for _, w := range fyne.CurrentApp().Driver().AllWindows() {
					if surface, ours := w.Content().(*kit.Surface); ours && reads(w) {
						_ = json.NewEncoder(conn).Encode(surface.Outline()) // the test has gone if this fails
					}
				}
				_ = conn.Close()
			})
		}
	}()
}
