//go:build cgo

package desktop

/*
#cgo LDFLAGS: -framework Foundation
void bullpenListenForLinks(void);
*/
import "C"

var links = make(chan string, 1)

// AttachConsole lets commands print when they are run from a terminal.
func AttachConsole() {}

// ClaimLinks returns the bullpen:// links that the system sends. The bundle's
// Info.plist claims them, and they come as Apple events. Call it before the window opens.
func ClaimLinks() (<-chan string, error) {
	C.bullpenListenForLinks()
	return links, nil
}

//export bullpenLinkOpened
func bullpenLinkOpened(link *C.char) {
	select {
	case links <- C.GoString(link):
	default:
	}
}
