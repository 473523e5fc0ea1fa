//go:build probe

package ui

import (
	"encoding/json"
	"log"
	"net"
	"os"
)

// startProbe lets the end-to-end tests read the window, as a screen reader
// would: each connection to the socket named by BULLPEN_PROBE gets the outline of
// the last drawing. It changes nothing, and is not in a release.
func startProbe(w *window) {
	path := os.Getenv("BULLPEN_PROBE")
	if path == "" {
		return
	}
	listener, err := new(net.ListenConfig).Listen(w.ctx, "unix", path)
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			w.do(func() {
				_ = json.NewEncoder(conn).Encode(w.surface.Outline()) // the test has gone if this fails
				_ = conn.Close()
			})
		}
	}()
}
