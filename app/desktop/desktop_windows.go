package desktop

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// AttachConsole lets commands print when they are run from a terminal. The .exe
// is a windowed one, so that a double-click opens no console, and it starts with none.
func AttachConsole() {
	const parent = ^uintptr(0)
	streams := map[**os.File]string{&os.Stdin: "CONIN$", &os.Stdout: "CONOUT$", &os.Stderr: "CONOUT$"}
	for stream := range streams {
		kind, _ := windows.GetFileType(windows.Handle((*stream).Fd()))
		if kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE {
			delete(streams, stream) // it is redirected, and stays so
		}
	}
	if attached, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(parent); attached == 0 {
		return
	}
	for stream, device := range streams {
		if console, err := os.OpenFile(device, os.O_RDWR, 0); err == nil {
			*stream = console
		}
	}
}

// ClaimLinks has the system send bullpen:// links to this program, for the current
// user. They come as an argument, so the channel is nil.
func ClaimLinks() (<-chan string, error) {
	exe, err := os.Executable()
	if err != nil {
		return nil, err
	}
	const scheme = `Software\Classes\bullpen`
	// The -- keeps anything in a link from being read as a flag.
	return nil, errors.Join(
		setValue(scheme, "", "URL:Bullpen challenge"),
		setValue(scheme, "URL Protocol", ""),
		setValue(scheme+`\DefaultIcon`, "", `"`+exe+`",0`),
		setValue(scheme+`\shell\open\command`, "", `"`+exe+`" -- "%1"`),
	)
}

func setValue(path, name, value string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err != nil {
		return err
	}
	return errors.Join(key.SetStringValue(name, value), key.Close())
}
