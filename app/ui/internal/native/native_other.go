//go:build !linux

package native

import "fyne.io/fyne/v2"

// ClipboardStalled implements shell.Desktop. Here the system itself holds the clipboard.
func (*Desktop) ClipboardStalled() bool { return false }

// HasTray implements shell.Desktop.
func (*Desktop) HasTray() bool { return true }

// KeepAwake implements shell.Desktop. On Windows the request is its thread's, so it must come from the UI thread.
func (*Desktop) KeepAwake(on bool) { fyne.CurrentApp().Driver().SetDisableScreenBlanking(on) }
