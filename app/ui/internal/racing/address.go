package racing

import (
	"image"
	"strconv"
	"time"

	"github.com/skip2/go-qrcode"

	"bullpen/app/racing"
	"bullpen/app/serving"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// lonelyAfter is how long a race may stay empty before the organiser is told why it might be.
const lonelyAfter = 45 * time.Second

// A qrCode is the picture of an address, kept between drawings.
type qrCode struct {
	url  string
	code image.Image
}

// port returns the web port, which is open while I organise a race.
func (a *Area) port() serving.Port {
	if a.now.Port == nil {
		return serving.Port{}
	}
	return *a.now.Port
}

// qr is black on white in both themes, with the margin that a scanner needs.
func (a *Area) qr(o serving.Port) kit.View {
	if a.qrCode.url != o.URL() {
		// The lowest level has the largest squares. New fails only on thousands of characters.
		code, _ := qrcode.New(o.URL(), qrcode.Low)
		a.qrCode = qrCode{url: o.URL(), code: code.Image(-1)}
	}
	return kit.Pixels(a.qrCode.code, a.T.T("race.qr"))
}

// address stays on one line, unless it is of IPv6 and too long for any.
func address(o serving.Port, font float32) kit.Text {
	return kit.Text{Words: o.Address(), Font: font, Bold: true, OneLine: o.Addr.Addr().Is4()}
}

func (a *Area) addressCard(o serving.Port) kit.View {
	help := kit.Button{ID: "trouble", Words: a.T.T("race.trouble"), Style: kit.Link, Press: a.showTrouble}
	return kit.Card(a.Pick(14, 10), kit.Column(2,
		kit.Sized(0, a.Pick(200, 134), a.qr(o)),
		kit.Align(0.5, 0, a.Copyable("copy-url", address(o, a.Pick(kit.Value, kit.Detail)), o.URL())),
		kit.Align(0.5, 0, help),
	))
}

// emptyRoster says how players get in, and after a while why they may not.
func (a *Area) emptyRoster(o *racing.Organising) kit.View {
	wait := lonelyAfter - time.Since(o.Record.Started)
	switch {
	case a.port().Addr.Addr().IsLoopback() && a.now.Network.Known:
		words := kit.Text{Words: a.T.T("race.no_network"), Font: kit.Detail}
		return kit.Box{Fill: look.Panel, Stroke: look.Cow, Radius: 12, PadX: 16, PadY: 14, Child: words}
	case wait <= 0:
		return kit.Card(16, kit.Column(10, kit.Head(a.T.T("race.lonely"), kit.Body), a.trouble(o, "listed")))
	}
	return waking(wait, views.NothingYet(a.Shell, look.IconSignal, "race.how_to_join"))
}

func (a *Area) showTrouble() {
	body := func() kit.View { return a.trouble(a.now.Organising, "address") }
	a.Show(&shell.Dialog{Title: "race.trouble", Dismiss: "dialog.close", Body: body})
}

// trouble offers each of my addresses, and lists the likely causes.
func (a *Area) trouble(o *racing.Organising, id kit.ID) kit.View {
	if o == nil {
		return kit.Canvas{}
	}
	var addresses []kit.View
	for i, at := range a.port().Addrs {
		b := kit.Button{
			ID: id + kit.ID("."+strconv.Itoa(i)), Words: at.Addr().String(), Compact: true, Style: kit.Outlined,
			Press: func() { a.do(func() error { return a.ShowAddress(at.Addr()) }) },
		}
		if at == a.port().Addr {
			b.Icon, b.Style = look.IconCheck, kit.Plain
		}
		addresses = append(addresses, kit.Flow(8, b, views.Through(a.Shell, a.now.Network, at.Addr())))
	}
	port := text.With{"Port": strconv.Itoa(int(a.port().Addr.Port()))}
	pick := kit.Text{Words: a.T.T("race.pick_address"), Font: kit.Detail}
	firewall := views.Firewall(a.Shell, a.T.T("race.cause_firewall", port))
	return kit.Column(12,
		kit.When(len(addresses) > 1, kit.Column(6, pick, kit.Column(4, addresses...))),
		views.Causes(
			a.T.T("race.cause_wifi"), a.T.T("race.cause_guest"), firewall,
			a.T.T("trouble.vpn"), a.T.T("race.cause_https"),
		),
	)
}
