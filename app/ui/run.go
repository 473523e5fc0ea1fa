// Package ui is the window: it hands a shell and each area what they use. It and
// the packages below it are the only users of Fyne.
package ui

import (
	"bytes"
	"context"
	"io"
	"log"
	"log/slog"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"bullpen/app/desktop"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/native"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/sound"
	"bullpen/assets"
)

// Run opens the window, and returns when it has closed or the context has ended.
func Run(ctx context.Context, launch play.Launch) error {
	return runFrame(ctx, launch.Texts, launch.Version, func(_ context.Context, p *program) { p.start(launch) })
}

// A program is Fyne's one run of its loop. The game starts in it at once, or after a rescue.
type program struct {
	app   fyne.App
	frame fyne.Window
	start func(play.Launch)
	work  sync.WaitGroup // ends with the context
}

func runFrame(ctx context.Context, t *text.Catalog, version string, fill func(context.Context, *program)) error {
	keepHeap()
	links, unclaimed := desktop.ClaimLinks()
	a, frame, err := openFrame(t, version)
	if err != nil {
		return err
	}
	p, logged := &program{app: a, frame: frame}, &fyneLog{}
	defer p.work.Wait()
	ctx, cancel := context.WithCancel(ctx)
	var w *window
	system := native.New(ctx, frame, native.Requests{
		Open: func() { w.Later(w.reveal) },
		Quit: func() { w.Later(w.askToQuit) },
	})
	defer system.Close()
	defer cancel()
	p.start = func(launch play.Launch) {
		logged.log.Store(launch.Log)
		if unclaimed != nil {
			launch.Log.Warn("links are not registered", "err", unclaimed)
		}
		host := shell.Host{App: a, Frame: frame, Desktop: system, Do: fyne.Do, Ring: sound.Chime.Play}
		w = newWindow(ctx, host, launch)
		p.listen(ctx, w, launch, links)
		p.work.Go(func() {
			inLoop(w.ShowTray) // the window comes first
			eachSecond(ctx, w.attend)
		})
	}
	fill(ctx, p)
	defer func() {
		if w != nil {
			w.Close()
		}
	}()
	defer context.AfterFunc(ctx, func() { fyne.Do(a.Quit) })()
	startProbe(ctx, frame, func() bool { return w != nil && w.Saving() })
	log.SetOutput(logged)
	frame.Show()
	if !native.Opened(frame) {
		return desktop.ErrNoOpenGL
	}
	a.Run()
	return nil
}

// listen hands the window the links that later launches and the system bring.
func (p *program) listen(ctx context.Context, w *window, launch play.Launch, links <-chan string) {
	receive := func(request string) { w.Later(func() { w.receive(request) }) }
	p.work.Go(func() {
		if err := launch.Player.Profile.Inbox(ctx, receive); err != nil {
			launch.Log.Warn("links will open in a new window", "err", err)
		}
	})
	p.work.Go(func() {
		for {
			select {
			case link := <-links:
				receive(link)
			case <-ctx.Done():
				return
			}
		}
	})
}

func eachSecond(ctx context.Context, f func()) {
	for tick := time.Tick(time.Second); ctx.Err() == nil; {
		inLoop(f)
		select {
		case <-tick:
		case <-ctx.Done():
		}
	}
}

// inLoop runs f on the UI thread, once the window has taken the input that is waiting, and never after
// the loop has stopped. fyne.Do promises neither, but Fyne steps its animations at just that point.
func inLoop(f func()) {
	fyne.Do(fyne.NewAnimation(0, func(float32) { f() }).Start)
}

// fyneLog sends what Fyne logs to the profile's log, once there is one.
type fyneLog struct{ log atomic.Pointer[slog.Logger] }

func (l *fyneLog) Write(line []byte) (int, error) {
	if log := l.log.Load(); log != nil {
		log.Warn("fyne", "says", string(bytes.TrimSpace(line)))
	}
	return len(line), nil
}

func openFrame(t *text.Catalog, version string) (a fyne.App, frame fyne.Window, err error) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return nil, nil, desktop.ErrNoDisplay
	}
	// Fyne logs and then panics if it cannot reach the display that is named.
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			err = desktop.ErrNoDisplay
		}
	}()
	_ = os.Setenv("RESOURCE_NAME", "bullpen") // names the X11 window for the menu entry, whatever its title
	app.SetMetadata(fyne.AppMetadata{
		ID: native.AppID, Name: "Bullpen", Version: version, Release: true,
		Icon: fyne.NewStaticResource("bullpen.png", assets.Logo), Migrations: map[string]bool{"fyneDo": true},
	})
	a = app.NewWithID(native.AppID)
	// Fyne queues this hook just as its loop stops, and if the hook is quick the program never
	// exits. It only saves Fyne's preferences, which the game does not use.
	if hooks, ok := a.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		hooks.SetOnStoppedHookExecuted(nil)
	}
	// Loading the fonts takes as long as reaching the display, so the two go side by side.
	var fonts sync.WaitGroup
	defer fonts.Wait()
	fonts.Go(func() {
		for _, bold := range []bool{false, true} {
			fyne.MeasureText("B", kit.Body, fyne.TextStyle{Bold: bold})
		}
	})
	frame = a.NewWindow(t.T("app.title"))
	frame.SetPadded(false)
	native.CheckDisplay()
	native.Flatten()
	return a, frame, nil
}
