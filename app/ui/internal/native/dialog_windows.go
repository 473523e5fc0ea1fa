package native

import (
	"context"
	"fmt"
	"runtime"
	"unicode/utf16"
	"unsafe"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"github.com/TheTitanrain/w32"
	"golang.org/x/sys/windows"

	"bullpen/app/ui/internal/shell"
)

// ChooseFile implements shell.Desktop. The window owns the dialog, which so stays in front of it.
// sqweek/dialog, which the Mac has, takes no owner.
func (d *Desktop) ChooseFile(_ context.Context, q shell.FileRequest) (string, error) {
	path := make([]uint16, windows.MAX_LONG_PATH)
	setText(path, q.Name)
	filters := utf16.Encode([]rune(fmt.Sprintf("*%s\x00*%[1]s\x00*.*\x00*.*\x00\x00", q.Extension)))
	request := w32.OPENFILENAME{
		File: &path[0], MaxFile: uint32(len(path)), Filter: &filters[0],
		InitialDir: windows.StringToUTF16Ptr(q.Folder), Title: windows.StringToUTF16Ptr(q.Title),
		Flags: w32.OFN_NOCHANGEDIR | w32.OFN_FILEMUSTEXIST,
	}
	request.StructSize = uint32(unsafe.Sizeof(request))
	fyne.DoAndWait(func() {
		d.frame.(driver.NativeWindow).RunNative(func(context any) {
			request.Owner = w32.HWND(context.(driver.WindowsWindowContext).HWND)
		})
	})
	ask := w32.GetOpenFileName
	if q.Save {
		ask, request.Flags = w32.GetSaveFileName, w32.OFN_NOCHANGEDIR|w32.OFN_OVERWRITEPROMPT
	}
	runtime.LockOSThread() // Windows keeps the reason for a failure with the thread
	defer runtime.UnlockOSThread()
	if ask(&request) {
		return windows.UTF16ToString(path), nil
	}
	if code := w32.CommDlgExtendedError(); code != 0 {
		return "", fmt.Errorf("the file dialog failed with %#x", code)
	}
	return "", nil // it was cancelled
}

// Tell shows a message with no need of OpenGL, and waits until it is closed.
func Tell(title, message string) { w32.MessageBox(0, message, title, w32.MB_OK|w32.MB_ICONERROR) }
