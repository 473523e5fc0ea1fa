package views

import (
	"image"
	"net/netip"
	"strconv"
	"time"

	"github.com/skip2/go-qrcode"

	"bullpen/app/play"
	"bullpen/app/serving"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
)

// An Entrance shows how phones get to the web port, for a race and for duels alike.
type Entrance struct {
	*shell.Shell
	Now *play.Snapshot
	// ShowAddress picks which of the port's addresses players are given. It waits for the disk.
	ShowAddress func(netip.Addr) error
	Refresh     func() // brings Now up to date

	url  string      // that code was made of
	code image.Image // it is kept between drawings
}

func (e *Entrance) port() serving.Port {
	if e.Now.Port == nil {
		return serving.Port{}
	}
	return *e.Now.Port
}

// QR is black on white in both themes, with the margin that a scanner needs.
func (e *Entrance) QR() kit.View {
	if url := e.port().URL(); e.url != url {
		// The lowest level has the largest squares. New fails only on thousands of characters.
		code, _ := qrcode.New(url, qrcode.Low)
		e.url, e.code = url, code.Image(-1)
	}
	return kit.Pixels(e.code, e.T.T("phones.qr"))
}

// Address stays on one line, unless it is of IPv6 and too long for any.
func (e *Entrance) Address(font float32) kit.Text {
	port := e.port()
	return kit.Text{Words: port.Address(), Font: font, Bold: true, OneLine: port.Addr.Addr().Is4()}
}

// Card is the QR code at a height, over the address and the way to help.
func (e *Entrance) Card(height, font float32) kit.View {
	help := kit.Button{ID: "trouble", Words: e.T.T("phones.trouble"), Style: kit.Link, Press: e.showTrouble}
	return kit.Card(e.Pick(14, 10), kit.Column(2,
		kit.Sized(0, height, e.QR()),
		kit.Align(0.5, 0, e.Copyable("copy-url", e.Address(font), e.port().URL())),
		kit.Align(0.5, 0, help),
	))
}

// NoNetwork warns that no phone can reach this computer. It is nil if one can.
func (e *Entrance) NoNetwork() kit.View {
	if !e.port().Addr.Addr().IsLoopback() || !e.Now.Network.Known {
		return nil
	}
	words := kit.Text{Words: e.T.T("phones.no_network"), Font: kit.Detail}
	return kit.Box{Fill: look.Panel, Stroke: look.Cow, Radius: 12, PadX: 16, PadY: 14, Child: words}
}

func (e *Entrance) showTrouble() {
	body := func() kit.View { return e.Trouble("address") }
	e.Show(&shell.Dialog{Title: "phones.trouble", Body: body})
}

// Trouble offers each of my addresses, and lists the likely causes.
func (e *Entrance) Trouble(id kit.ID) kit.View {
	port := e.port()
	var addresses []kit.View
	for i, at := range port.Addrs {
		b := kit.Button{
			ID: id + kit.ID("."+strconv.Itoa(i)), Words: at.Addr().String(), Compact: true, Style: kit.Outlined,
			Press: func() { e.pick(at.Addr()) },
		}
		if at == port.Addr {
			b.Icon, b.Style = look.IconCheck, kit.Plain
		}
		addresses = append(addresses, kit.Flow(8, b, Through(e.Shell, e.Now.Network, at.Addr())))
	}
	number := text.With{"Port": strconv.Itoa(int(port.Addr.Port()))}
	pick := kit.Text{Words: e.T.T("phones.pick_address"), Font: kit.Detail}
	firewall := Firewall(e.Shell, e.T.T("phones.cause_firewall", number))
	return kit.Column(12,
		kit.When(len(addresses) > 1, kit.Column(6, pick, kit.Column(4, addresses...))),
		Causes(
			e.T.T("phones.cause_wifi"), e.T.T("phones.cause_guest"), firewall,
			e.T.T("trouble.vpn"), e.T.T("phones.cause_https"),
		),
	)
}

func (e *Entrance) pick(addr netip.Addr) {
	e.Move(func() error { return e.ShowAddress(addr) }, func(err error) {
		e.Refresh()
		e.Report(err)
	})
}

// Alarm is a card that says why something has failed, or stands still.
func Alarm(words string) kit.View {
	why := kit.Text{Words: words}
	return kit.Box{Fill: look.Urgent, Stroke: look.Danger, Radius: 12, PadX: 16, PadY: 14, Child: why}
}

// lonelyAfter is how long an event may stay empty before the organiser is told why it might be.
const lonelyAfter = 45 * time.Second

// Lonely says how players get in to an event that opened at some time, and after a while why they may not.
func (e *Entrance) Lonely(since time.Time) kit.View {
	if warning := e.NoNetwork(); warning != nil {
		return warning
	}
	if wait := lonelyAfter - time.Since(since); wait > 0 {
		return kit.Waking(wait, NothingYet(e.Shell, look.IconSignal, "race.how_to_join"))
	}
	return kit.Card(16, kit.Column(10, kit.Head(e.T.T("race.lonely"), kit.Body), e.Trouble("listed")))
}
