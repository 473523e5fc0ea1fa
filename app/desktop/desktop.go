// Package desktop does what one system needs for the program to behave there as it
// does on Linux, where the menu entry and the shell see to both.
package desktop

import "errors"

// The reasons for which the window cannot be opened.
var (
	ErrNoDisplay = errors.New("no display")
	ErrNoOpenGL  = errors.New("no OpenGL")
)
