//go:build e2e

package e2e

import (
	"errors"
	"net"
	"time"

	"golang.org/x/sys/unix"
)

const delayVariable = "BULLPEN_E2E_DELAY"

// delay carries frames between the host's ports p0 and p1, each after a span.
func (h *host) delay(oneWay time.Duration) {
	cmd := h.role("delay")
	cmd.Env = append(cmd.Env, delayVariable+"="+oneWay.String())
	h.spawn(cmd)
}

// delayFrames is the main function of a slow cable between two of a switch's ports.
// It stands in for netem, which not every kernel has.
func delayFrames(a, b, span string) error {
	oneWay, errSpan := time.ParseDuration(span)
	left, errLeft := tap(a)
	right, errRight := tap(b)
	if err := errors.Join(errSpan, errLeft, errRight); err != nil {
		return err
	}
	failed := make(chan error)
	go func() { failed <- carry(left, right, oneWay) }()
	go func() { failed <- carry(right, left, oneWay) }()
	return <-failed
}

// tap opens a socket for every frame that comes in at an interface.
func tap(name string) (int, error) {
	const everyProtocol = unix.ETH_P_ALL << 8 // in network order
	iface, err := net.InterfaceByName(name)
	if err != nil {
		return 0, err
	}
	fd, err := unix.Socket(unix.AF_PACKET, unix.SOCK_RAW, 0)
	return fd, errors.Join(err,
		// veth leaves checksums undone, and this header says so to the other side.
		unix.SetsockoptInt(fd, unix.SOL_PACKET, unix.PACKET_VNET_HDR, 1),
		unix.SetsockoptInt(fd, unix.SOL_PACKET, unix.PACKET_IGNORE_OUTGOING, 1),
		unix.Bind(fd, &unix.SockaddrLinklayer{Protocol: everyProtocol, Ifindex: iface.Index}))
}

func carry(from, to int, oneWay time.Duration) error {
	type frame struct {
		bytes []byte
		due   time.Time
	}
	cable := make(chan frame, 4096)
	go func() {
		for f := range cable {
			time.Sleep(time.Until(f.due))
			_, _ = unix.Write(to, f.bytes) // a cable may lose a frame
		}
	}()
	for buffer := make([]byte, 1<<17); ; {
		n, err := unix.Read(from, buffer)
		if err == nil {
			cable <- frame{append([]byte{}, buffer[:n]...), time.Now().Add(oneWay)}
		} else if !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
