package mesh

import (
	"net"
	"time"
)

// Pipe links two meshes of this process, and returns the first one's end.
func Pipe(from, to *Mesh, route Route) (*Link, error) {
	near, far := net.Pipe()
	if _, err := to.Add(Conn{Stream: pipeEnd{far}, Peer: from.me, Route: route, Begun: time.Now()}); err != nil {
		return nil, err
	}
	return from.Add(Conn{Stream: pipeEnd{near}, Peer: to.me, Route: route, Dialled: true, Begun: time.Now()})
}

type pipeEnd struct{ net.Conn }

// CloseWrite loses nothing by closing both ways, since a pipe holds no bytes.
func (p pipeEnd) CloseWrite() error { return p.Close() }
