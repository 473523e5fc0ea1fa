package web

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"testing"
)

// The connections are bare, since an http.Client would hide a lost one by opening another.
func TestAClassBehindOneAddressLoadsAtOnceAndLosesNoConnection(t *testing.T) {
	r := newRoom(t, nil)
	var conns []net.Conn
	for range classSize * connsPerBrowser {
		conns = append(conns, r.dawdle(""))
	}
	const filesPerConn = 4
	var loading sync.WaitGroup
	for _, conn := range conns {
		loading.Go(func() {
			answers := bufio.NewReader(conn)
			for range filesPerConn {
				_, _ = fmt.Fprintf(conn, "GET /api/PASS/rules HTTP/1.1\r\nHost: %s\r\n\r\n", conn.RemoteAddr())
				response, err := http.ReadResponse(answers, nil)
				if err != nil || response.StatusCode != http.StatusOK {
					t.Errorf("got %v, %v", response, err)
					return
				}
				_, _ = io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
			}
		})
	}
	loading.Wait()
	for range classSize {
		r.joined()
	}
}
