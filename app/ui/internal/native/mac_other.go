//go:build !darwin

package native

// StayPrompt keeps the system from slowing the program's timers. Only a Mac would.
func StayPrompt() {}

func (*Desktop) outliveWindow() {}
