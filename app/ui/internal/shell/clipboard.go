package shell

import (
	"net/url"
	"time"

	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// Copy puts text on the clipboard, and says so.
func (s *Shell) Copy(content string, done text.ID) {
	s.app.Clipboard().SetContent(content)
	s.Announce(s.T.T(done))
}

// Browse opens one of our own constant addresses in the system's browser. Where there is none, it is copied.
func (s *Shell) Browse(address string) {
	page, _ := url.Parse(address)
	if s.app.OpenURL(page) != nil {
		s.Copy(address, "mailbox.no_browser")
	}
}

// A copying is the last press of a Copyable's button.
type copying struct {
	id    kit.ID
	until time.Time
}

// Copyable is words, and a button that copies an address or a path in them. The button
// itself says that it has, since a dialog would dim a toast.
func (s *Shell) Copyable(id kit.ID, words kit.Text, content string) kit.View {
	press := func() {
		s.app.Clipboard().SetContent(content)
		s.copied = copying{id: id, until: time.Now().Add(3 * time.Second)}
	}
	paint := func(p *kit.Painter, r kit.Rect) {
		button := kit.Button{ID: id, IconOnly: true, Style: kit.Link, Press: press}
		button.Words, button.Icon = s.T.T("dialog.copy"), look.IconCopy
		if left := s.copied.until.Sub(p.Now); s.copied.id == id && left > 0 {
			p.Wake(left)
			button.Words, button.Icon = s.T.T("dialog.copied"), look.IconCheck
		}
		button.Draw(p, r)
	}
	return kit.Lead(4, words, kit.Align(0, 0.5, kit.Canvas{W: 32, H: 28, Paint: paint}))
}

// PasteClipboard hands the clipboard's text to the screen, unless it is an invitation.
func (s *Shell) PasteClipboard() {
	if s.dialog == nil && s.mayPaste() {
		s.Unfocus()
		pasted := s.app.Clipboard().Content()
		found, err := s.Invited(pasted)
		s.Report(err)
		if !found {
			s.sendInput(func() { s.screen.Paste(pasted) })
		}
		s.surface.Redraw()
	}
}

func (s *Shell) mayPaste() bool {
	stalled := s.desktop.ClipboardStalled()
	if stalled {
		s.toast = Warning(s.T.T("error.clipboard"), 6*time.Second)
		s.surface.Redraw()
	}
	return !stalled
}
