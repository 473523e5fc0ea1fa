package ui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// Rescue opens the window on a damaged profile. It offers to save what can be read, and
// then starts the game in the same window.
func Rescue(ctx context.Context, offer play.Rescue) error {
	fill := func(ctx context.Context, p *program) { showRescue(ctx, p, offer, fyne.Do) }
	return runFrame(ctx, offer.Texts, offer.Version, fill)
}

// rescueSize is small enough for any screen at any likely scale.
var rescueSize = fyne.NewSize(600, 400)

// rescueScreen fills the window on its own, as there is no profile for any other page.
type rescueScreen struct {
	*program
	offer   play.Rescue
	surface *kit.Surface

	title   text.ID
	lines   []string
	path    string // of the damaged file
	failure error
	action  kit.Button
}

func showRescue(ctx context.Context, p *program, offer play.Rescue, do func(func())) *rescueScreen {
	t := offer.Texts
	s := &rescueScreen{program: p, offer: offer, title: "rescue.title", path: offer.Path}
	s.lines = []string{t.T("rescue.offer"), offer.Path}
	save := func() { s.save(ctx, do) }
	s.action = kit.Button{ID: "rescue", Words: t.T("rescue.save"), Style: kit.Primary, Press: save}
	s.surface = kit.NewSurface(p.frame.Canvas(), rescueSize, do, s.view)
	s.surface.Palette = look.NewPalette(p.app.Settings().ThemeVariant() != theme.VariantLight, false)
	s.surface.OnKey = func(k kit.Key) {
		if k.Name == fyne.KeyReturn && s.action.Press != nil {
			s.action.Press()
		}
	}
	p.app.Settings().SetTheme(look.Theme(s.surface.Palette))
	p.frame.SetCloseIntercept(p.app.Quit) // see window.quit
	p.frame.SetContent(s.surface)
	p.frame.Resize(rescueSize)
	p.frame.Canvas().AddShortcut(shell.Command(fyne.KeyQ), func(fyne.Shortcut) { p.app.Quit() })
	return s
}

func (s *rescueScreen) save(ctx context.Context, do func(func())) {
	t, again := s.offer.Texts, s.action
	s.action.Words, s.action.Press, s.failure = t.T("rescue.saving"), nil, nil
	s.work.Go(func() {
		rescued, err := s.offer.Save(ctx)
		if ctx.Err() != nil {
			return
		}
		do(func() {
			s.action, s.failure = again, err
			if err == nil {
				s.title, s.lines, s.path = "rescue.done", explain.Rescued(t, rescued), rescued.Old
				s.action = kit.Button{ID: "play", Words: t.T("today.play"), Style: kit.Primary, Press: s.play}
			}
			s.surface.Redraw()
		})
	})
}

func (s *rescueScreen) play() {
	var launch play.Launch
	launch, s.failure = s.offer.Launch()
	if s.failure == nil {
		s.action.Press = nil
		s.frame.Canvas().Unfocus()
		s.start(launch)
	}
}

func (s *rescueScreen) view(kit.Rect) kit.View {
	t := s.offer.Texts
	var body []kit.View
	for _, line := range s.lines {
		body = append(body, kit.Text{Words: line})
	}
	if s.failure != nil {
		body = append(body, kit.Text{Words: explain.Error(t, s.failure), Color: look.Danger})
	}
	copyPath := kit.Button{
		ID: "copy-path", Words: t.T("rescue.copy"), Icon: look.IconCopy, IconOnly: true,
		Press: func() { s.app.Clipboard().SetContent(s.path) },
	}
	quit := kit.Button{ID: "quit", Words: t.T("rescue.quit"), Press: s.app.Quit}
	return kit.Pad(20, 20, kit.Align(0.5, 0.45, kit.Sized(560, 0, kit.Card(24, kit.Column(16,
		kit.Head(t.T(s.title), kit.Large),
		kit.Grow(kit.Scroll{ID: "report", Child: kit.Column(10, body...)}),
		kit.Row(10, kit.Align(0, 0.5, copyPath), kit.Spring, quit, s.action),
	)))))
}
