//go:build !linux

package native

// ClipboardStalled implements shell.Desktop. Here the system itself holds the clipboard.
func (*Desktop) ClipboardStalled() bool { return false }

// HasTray implements shell.Desktop.
func (*Desktop) HasTray() bool { return true }
