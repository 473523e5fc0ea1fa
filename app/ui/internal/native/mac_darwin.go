package native

/*
#cgo LDFLAGS: -framework Foundation -framework UserNotifications
void bullpenHoldOffAppNap(void);
void bullpenWithdrawNotifications(void);
void bullpenListenForReopen(void);
*/
import "C"

import (
	"sync"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// StayPrompt holds off App Nap, which stretches a hidden program's timers until its peers
// take it for gone. The machine may still sleep.
var StayPrompt = sync.OnceFunc(func() { C.bullpenHoldOffAppNap() })

// A bubble is the program's one notification. A click on it comes as one on the Dock's icon does.
type bubble struct{ clicked func() }

func (b *bubble) show(words string) error {
	b.withdraw()
	fyne.CurrentApp().SendNotification(fyne.NewNotification(appName, words))
	return nil
}

func (*bubble) withdraw() { C.bullpenWithdrawNotifications() }

var reopen func()

//export bullpenReopened
func bullpenReopened() { reopen() }

// outliveWindow has the Dock's icon open a window that is closed to the tray, and Cmd+Q and a
// log-out still end the program. GLFW passes those two on as a request to close each window,
// the newest first, so an unseen one tells them from the close button.
func (d *Desktop) outliveWindow() {
	reopen = d.requests.Open
	C.bullpenListenForReopen()

	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	defer glfw.WindowHint(glfw.ClientAPI, glfw.OpenGLAPI)
	if unseen, err := glfw.CreateWindow(1, 1, appName, nil, nil); err == nil {
		unseen.SetCloseCallback(func(*glfw.Window) { d.tray.quitting = true })
	}
}
