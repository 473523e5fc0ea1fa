//go:build !probe

package ui

import (
	"context"

	"fyne.io/fyne/v2"
)

func startProbe(context.Context, fyne.Window, func() bool) {}
