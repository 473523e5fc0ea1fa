package native

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	user32          = windows.NewLazySystemDLL("user32.dll")
	createWindow    = user32.NewProc("CreateWindowExW")
	setWindowLong   = user32.NewProc("SetWindowLongPtrW")
	defWindowProc   = user32.NewProc("DefWindowProcW")
	getMessage      = user32.NewProc("GetMessageW")
	dispatchMessage = user32.NewProc("DispatchMessageW")
	loadIcon        = user32.NewProc("LoadIconW")
	notifyIcon      = windows.NewLazySystemDLL("shell32.dll").NewProc("Shell_NotifyIconW")
)

// iconData is NOTIFYICONDATAW.
type iconData struct {
	size               uint32
	window             uintptr
	id, flags, message uint32
	icon               uintptr
	tip                [128]uint16
	state, stateMask   uint32
	words              [256]uint16
	version            uint32
	title              [64]uint16
	wordFlags          uint32
	guid               windows.GUID
	bubbleIcon         uintptr
}

// The commands of Shell_NotifyIcon, and the message in which it tells of a click.
const (
	addIcon, changeIcon, deleteIcon = 0, 1, 2
	iconMessage                     = 0x8000
)

// A bubble is the program's one notification. It is the balloon of a tray icon that lasts as long as
// it does, and Windows shows that as a toast. The libraries for toasts proper can neither replace
// nor withdraw one, and fall back on a PowerShell script with the text in it.
type bubble struct {
	clicked func()
	icon    iconData
	shows   bool
}

func (b *bubble) show(words string) error {
	const withMessage, withIcon, withTip, withWords, noSound = 0x1, 0x2, 0x4, 0x10, 0x10
	if b.icon.window == 0 {
		var program windows.Handle
		if err := windows.GetModuleHandleEx(0, nil, &program); err != nil {
			return err
		}
		made := make(chan uintptr)
		go b.listen(made)
		b.icon = iconData{
			size: uint32(unsafe.Sizeof(b.icon)), window: <-made, message: iconMessage,
			flags: withMessage | withIcon | withTip | withWords, wordFlags: noSound,
		}
		resource := windows.StringToUTF16Ptr("GLFW_ICON")
		b.icon.icon, _, _ = loadIcon.Call(uintptr(program), uintptr(unsafe.Pointer(resource)))
		setText(b.icon.title[:], appName)
	}
	setText(b.icon.tip[:], words)
	setText(b.icon.words[:], words)
	command := uintptr(addIcon)
	if b.shows {
		command = changeIcon
	}
	done, _, err := notifyIcon.Call(command, uintptr(unsafe.Pointer(&b.icon)))
	b.shows = done != 0
	if !b.shows {
		return err
	}
	return nil
}

func setText(field []uint16, text string) {
	clear(field)
	copy(field[:len(field)-1], windows.StringToUTF16(text))
}

func (b *bubble) withdraw() {
	b.shows = false
	_, _, _ = notifyIcon.Call(deleteIcon, uintptr(unsafe.Pointer(&b.icon))) // it may never have shown
}

// listen makes the unseen window that an icon must belong to, and takes its clicks.
func (b *bubble) listen(made chan<- uintptr) {
	const messageOnly, procedure = ^uintptr(2), ^uintptr(3) // HWND_MESSAGE and GWLP_WNDPROC
	const iconClicked, bubbleClicked = 0x202, 0x405
	runtime.LockOSThread()
	class := windows.StringToUTF16Ptr("STATIC")
	window, _, _ := createWindow.Call(0, uintptr(unsafe.Pointer(class)), 0, 0, 0, 0, 0, 0, messageOnly, 0, 0, 0)
	onMessage := func(window, message, wParam, lParam uintptr) uintptr {
		if message == iconMessage && (lParam == iconClicked || lParam == bubbleClicked) {
			b.clicked()
		}
		result, _, _ := defWindowProc.Call(window, message, wParam, lParam)
		return result
	}
	_, _, _ = setWindowLong.Call(window, procedure, windows.NewCallback(onMessage))
	made <- window
	var message [8]uintptr // room for a MSG
	for {
		if got, _, _ := getMessage.Call(uintptr(unsafe.Pointer(&message)), window, 0, 0); int32(got) <= 0 {
			return
		}
		_, _, _ = dispatchMessage.Call(uintptr(unsafe.Pointer(&message)))
	}
}
