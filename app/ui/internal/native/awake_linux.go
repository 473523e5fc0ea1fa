package native

import "context"

// KeepAwake implements shell.Desktop. Fyne's own way waits for the bus on the UI thread, and starts one where there
// is none. The desktop drops the request when its connection ends.
func (d *Desktop) KeepAwake(on bool) {
	if d.letSleep != nil {
		d.letSleep()
		d.letSleep = nil
	}
	if !on {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	d.letSleep = cancel
	go func() {
		const saver = "org.freedesktop.ScreenSaver"
		if bus, err := sessionBus(ctx); err == nil {
			bus.Object(saver, "/org/freedesktop/ScreenSaver").Call(saver+".Inhibit", 0, AppID, "Presenting")
		}
	}()
}
