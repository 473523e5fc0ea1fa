//go:build !windows && !(darwin && cgo)

package desktop

// AttachConsole lets commands print when they are run from a terminal.
func AttachConsole() {}

// ClaimLinks has the system send bullpen:// links to this program. Those that do
// not come as an argument come on the channel, which may be nil.
func ClaimLinks() (<-chan string, error) { return nil, nil }
