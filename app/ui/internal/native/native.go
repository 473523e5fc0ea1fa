// Package native is the shell's Desktop on a real system. It reaches past Fyne, to GLFW and
// to each system's own services.
package native

import (
	"context"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// AppID names the program to the system, and its menu entry on Linux.
const AppID = "game.bullpen.Bullpen"

const appName = "Bullpen"

// Requests are what the player can ask for outside the window. They come on any goroutine.
type Requests struct{ Open, Quit func() }

// A Desktop implements shell.Desktop.
type Desktop struct {
	frame    fyne.Window
	requests Requests
	notifier *notifier
	tray     *tray  // once it has been shown
	letSleep func() // undoes KeepAwake
}

// New returns the desktop around a window. Close it once the context has ended.
func New(ctx context.Context, frame fyne.Window, requests Requests) *Desktop {
	return &Desktop{frame: frame, requests: requests, notifier: startNotifier(ctx, requests.Open)}
}

// Close takes away the tray icon and any notification.
func (d *Desktop) Close() {
	if d.tray != nil {
		d.tray.stop()
	}
	d.notifier.wait()
}

// CheckDisplay panics if Fyne has not reached the display, of which Fyne itself only logs.
func CheckDisplay() { glfw.GetMonitors() }

// Flatten spares each window that is shown from now on a depth and a stencil buffer. Fyne uses
// neither, and with no graphics card they take 8 MB for a full screen, which is cleared at each frame.
func Flatten() {
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
}

// Opened reports whether showing a frame has made a window. Without OpenGL it has not, and Fyne would run on with none.
func Opened(frame fyne.Window) bool { return window(frame) != nil }

// window returns GLFW's side of the frame, which Fyne gives away only as the owner of the OpenGL context.
// It is nil before the frame is shown and once it is closed, and must not be kept: Fyne frees it.
func window(frame fyne.Window) (view *glfw.Window) {
	frame.(interface{ RunWithContext(func()) }).RunWithContext(func() { view = glfw.GetCurrentContext() })
	return view
}

func onWayland() bool { return glfw.GetPlatform() == glfw.PlatformWayland }
