package native

import (
	"io"
	"time"

	"fyne.io/fyne/v2/driver"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// x11Window returns the window's number on an X server, or 0.
func (d *Desktop) x11Window() (id uint32) {
	d.frame.(driver.NativeWindow).RunNative(func(context any) {
		if x11, ok := context.(driver.X11WindowContext); ok {
			id = uint32(x11.WindowHandle)
		}
	})
	return id
}

// ClipboardStalled implements shell.Desktop. On X11 the clipboard is whichever program last copied, and
// GLFW waits for its answer without end. So it is first asked something here, with a limit.
func (d *Desktop) ClipboardStalled() bool {
	const patience = 2 * time.Second
	mine := d.x11Window()
	if mine == 0 {
		return false
	}
	xgb.Logger.SetOutput(io.Discard)
	x, err := xgb.NewConn()
	if err != nil {
		return false
	}
	defer x.Close()
	if !askOwner(x, mine) {
		return false
	}
	answered := make(chan struct{})
	go func() {
		_, _ = x.WaitForEvent() // the answer is the only event that can come
		close(answered)
	}()
	select {
	case <-answered:
		return false
	case <-time.After(patience):
		return true
	}
}

// askOwner asks what kinds of content the clipboard has, and reports whether another program is to answer.
func askOwner(x *xgb.Conn, mine uint32) bool {
	var atoms []xproto.Atom
	for _, name := range []string{"CLIPBOARD", "TARGETS"} {
		reply, err := xproto.InternAtom(x, false, uint16(len(name)), name).Reply()
		if err != nil {
			return false
		}
		atoms = append(atoms, reply.Atom)
	}
	clipboard, targets, setup := atoms[0], atoms[1], xproto.Setup(x)
	owner, err := xproto.GetSelectionOwner(x, clipboard).Reply()
	if err != nil || owner.Owner == xproto.WindowNone {
		return false
	}
	// The windows of one program differ only within the mask.
	if uint32(owner.Owner)&^setup.ResourceIdMask == mine&^setup.ResourceIdMask {
		return false
	}
	asker, err := xproto.NewWindowId(x)
	if err != nil {
		return false
	}
	xproto.CreateWindow(x, 0, asker, setup.DefaultScreen(x).Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	xproto.ConvertSelection(x, asker, clipboard, targets, targets, xproto.TimeCurrentTime)
	return true
}
