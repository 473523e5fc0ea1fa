package native

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"runtime"

	"fyne.io/systray"
	"github.com/fyne-io/image/ico"
	"golang.org/x/image/draw"

	"bullpen/app/ui/internal/shell"
	"bullpen/assets"
)

// A tray is the icon and its menu. It uses Fyne's library itself, since Fyne starts that only along with its loop.
type tray struct {
	stop       func()
	open, quit *systray.MenuItem
	shown      shell.TrayIcon
	quitting   bool // the system has asked the program to end
}

// ShowTray implements shell.Desktop.
func (d *Desktop) ShowTray(icon shell.TrayIcon) {
	if d.tray == nil {
		d.tray = startTray(d.requests)
		d.outliveWindow()
	}
	if icon == d.tray.shown {
		return
	}
	d.tray.shown = icon
	systray.SetIcon(trayPicture(icon.Call != ""))
	systray.SetTooltip(cmp.Or(icon.Call, icon.Title))
	if icon.Call != "" {
		icon.Open = icon.Call + ": " + icon.Open
	}
	d.tray.open.SetTitle(icon.Open)
	d.tray.quit.SetTitle(icon.Quit)
}

// Quitting implements shell.Desktop.
func (d *Desktop) Quitting() bool {
	if d.tray == nil || !d.tray.quitting {
		return false
	}
	d.tray.quitting = false // the player may yet stay for their duel
	return true
}

func startTray(requests Requests) *tray {
	if runtime.GOOS == "linux" {
		systray.SetTitle(appName) // it names the icon there, and a Mac would print it
	}
	if runtime.GOOS != "darwin" { // where any click opens the menu
		systray.SetOnTapped(requests.Open)
	}
	start, stop := systray.RunWithExternalLoop(nil, nil)
	start()
	t := &tray{stop: stop, open: systray.AddMenuItem("", "")}
	systray.AddSeparator()
	t.quit = systray.AddMenuItem("", "")
	for item, request := range map[*systray.MenuItem]func(){t.open: requests.Open, t.quit: requests.Quit} {
		go func() {
			for range item.ClickedCh {
				request()
			}
		}()
	}
	return t
}

// trayPicture returns the logo, with a red dot if something waits.
func trayPicture(calling bool) []byte {
	const size, radius = 64, 15
	logo, err := png.Decode(bytes.NewReader(assets.Logo))
	if err != nil {
		panic(err) // it is embedded
	}
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	draw.BiLinear.Scale(picture, picture.Bounds(), logo, logo.Bounds(), draw.Src, nil)
	for y := -radius; y < radius && calling; y++ {
		for x := -radius; x < radius; x++ {
			if x*x+y*y < radius*radius {
				picture.Set(size-radius+x, radius+y, color.NRGBA{R: 0xf0, G: 0x38, B: 0x38, A: 0xff})
			}
		}
	}
	encode := png.Encode
	if runtime.GOOS == "windows" {
		encode = ico.Encode
	}
	var file bytes.Buffer
	_ = encode(&file, picture) // into memory
	return file.Bytes()
}
