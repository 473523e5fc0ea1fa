//go:build e2e

package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"bullpen/board"
)

var shots = flag.String("shots", "", "a folder for pictures of the race's phone and projector")

// A phone is real Chromium on a host, worked by taps and keys.
type phone struct {
	*host
	ctx context.Context //nolint:containedctx // it is the browser

	faults []string // that the page's script or its content policy has reported
}

// browse opens an address at some size, in a language.
func (h *host) browse(url, language string, width, height int64) *phone {
	h.tb.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.Flag("accept-lang", language),
		chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) {
			inside := h.command(cmd.Path, cmd.Args[1:]...)
			cmd.Path, cmd.Args, cmd.Env = inside.Path, inside.Args, inside.Env
		}),
	}
	for _, off := range []string{"background-networking", "component-update", "sync", "quic", "dev-shm-usage"} {
		options = append(options, chromedp.Flag("disable-"+off, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.WithoutCancel(h.tb.Context()), options...)
	ctx, stop := chromedp.NewContext(allocator)
	p := &phone{host: h, ctx: ctx}
	check(h.tb, chromedp.Do(ctx, chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch)))
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for m, err := range messages {
			if err == nil && (m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "Content Security Policy")) {
				p.faults = append(p.faults, m.Text)
			}
		}
	})
	h.tb.Cleanup(func() {
		stop()
		release()
		reading.Wait()
		if len(p.faults) > 0 {
			h.tb.Errorf("the page reports %q", p.faults)
		}
	})
	p.do(chromedp.Navigate(url))
	return p
}

func (p *phone) do(steps ...chromedp.Action[chromedp.Void]) {
	p.tb.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.tb.Fatalf("%v, with the page at %q", err, p.eval("document.body.innerText"))
	}
}

// eval returns an expression's value as text, or nothing while the page is loading.
func (p *phone) eval(expression string) string {
	text, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	return text
}

// words returns what the page shows, and the labels of what it shows.
func (p *phone) words() string {
	return p.eval(`document.body.innerText + "\n" + [...document.querySelectorAll("[aria-label]")].filter((e) => e.offsetParent).map((e) => e.ariaLabel).join("\n")`)
}

func (p *phone) sees(phrases ...string) {
	p.tb.Helper()
	for _, phrase := range phrases {
		eventually(p.tb, func() string {
			return unless(strings.Contains(p.words(), phrase), "the phone does not say "+phrase+", but "+p.words())
		})
	}
}

func (p *phone) tap(selectors ...string) {
	p.tb.Helper()
	for _, selector := range selectors {
		p.do(chromedp.Tap(chromedp.CSS(selector)))
	}
}

func (p *phone) tapKeys(code board.Code) {
	p.tb.Helper()
	for _, digit := range code {
		p.tap(`[data-key="` + string(digit) + `"]`)
	}
}

func (p *phone) guess(code board.Code) {
	p.tb.Helper()
	p.tapKeys(code)
	p.tap(`[data-key="Enter"]`)
}

// lockedWhile hides and freezes the page, as a locked screen does, for as long as something happens.
func (p *phone) lockedWhile(happen func()) {
	p.tb.Helper()
	_, err := chromedp.Call(p.ctx, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateFrozen})
	check(p.tb, err)
	happen()
	_, err = chromedp.Call(p.ctx, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateActive})
	check(p.tb, err)
	_, err = chromedp.Call(p.ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}) // thawing alone leaves it hidden
	check(p.tb, err)
}

// rows returns the guesses that the page shows as answered.
func (p *phone) rows() []string {
	return strings.Fields(p.eval(`[...document.querySelectorAll("#rows li")].map((row) => [...row.querySelectorAll(".tile")].map((tile) => tile.textContent).join("")).join(" ")`))
}

func (p *phone) awaitRows(guesses ...board.Code) {
	p.tb.Helper()
	eventually(p.tb, func() string {
		return unless(fmt.Sprint(p.rows()) == fmt.Sprint(guesses), fmt.Sprint("the phone has ", p.rows(), ", and not ", guesses))
	})
}

// look fails if anything lies outside the page's width, or a control is too small for a finger or has no name. With -shots it saves pictures.
func (p *phone) look(name string) {
	p.tb.Helper()
	flaws := p.eval(`[...document.querySelectorAll("body *")].filter((e) => {
		const box = e.getBoundingClientRect(), control = e.matches("button, input");
		return box.width > 0 && (box.left < 0 || box.right > innerWidth || innerWidth > screen.width || e.matches("#board") && e.scrollWidth > e.clientWidth ||
			 e.matches("#keypad button") && box.bottom > innerHeight ||
			control && (Math.min(box.width, box.height) < 24 || e.scrollWidth > e.clientWidth + 1 && e.matches("button") || !(e.ariaLabel || e.textContent || e.labels.length)));
	}).map((e) => e.outerHTML.slice(0, 80))`)
	if flaws != "" {
		p.tb.Errorf("at %s: %s", name, flaws)
	}
	for _, theme := range []string{"dark", "light"} {
		if *shots == "" {
			return
		}
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
		check(p.tb, err)
		picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		check(p.tb, err)
		check(p.tb, os.WriteFile(filepath.Join(*shots, "phone-"+name+"-"+theme+".png"), picture, 0o600))
	}
}
