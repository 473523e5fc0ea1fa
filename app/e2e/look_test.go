//go:build e2e

package e2e

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
)

var shots = flag.String("shots", "", "a folder for pictures of the phones and the projector")

// findFlaws lists what is wrong with the layout, a line for each element.
const findFlaws = `
	const [width, height] = arguments;
	// WCAG 2.2 wants 24 pixels of a target. On a short screen a row's digits give some up, to keep all the clues in
	// sight. The strip and the notepad make the same notes.
	const finger = (e) => height < 600 && e.matches(".tile") ? 17 : 24;
	const name = (e) => e.ariaLabel || e.textContent.trim() || e.labels.length;
	const flaws = {
		"lies outside the page": (e, box) => box.left < -1 || box.right > width + 1,
		"is cut off": (e, box) => e.matches("#keypad button, .clock") && (box.top < 0 || box.bottom > height),
		"overflows": (e, box, style) => e.scrollWidth > e.clientWidth + 1 && style.textOverflow !== "ellipsis" &&
			(e.matches("button:not([data-note]), h1, h2, p") || style.overflowX === "auto"),
		"is too small for a finger": (e, box) => e.matches("button, input") && Math.min(box.width, box.height) < finger(e),
		"has no name": (e) => e.matches("button, input, [role=img]") && !name(e),
		"lets a double tap zoom": (e, box, style) => e.matches("button") && style.touchAction !== "manipulation",
	};
	const found = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
	for (const e of document.querySelectorAll("body *:not(.unseen, .unseen *)")) {
		const box = e.getBoundingClientRect();
		for (const [flaw, has] of Object.entries(flaws)) {
			if (box.width > 0 && has(e, box, getComputedStyle(e))) {
				found.push([e.cloneNode().outerHTML, flaw, "at", box.width, "by", box.height].join(" "));
			}
		}
	}
	return found.slice(0, 10).join("\n");`

// look fails if the layout has a flaw that lasts. With -shots it saves pictures.
func (p *phone) look(name string) {
	p.tb.Helper()
	eventually(p.tb, func() string {
		var flaws string
		check(p.tb, p.script(findFlaws, &flaws, p.size.X, p.size.Y))
		return unless(flaws == "", "at "+name+":\n"+flaws)
	})
	if *shots == "" {
		return
	}
	p.engine.inEachTheme(p.driver, func(theme string) {
		path := filepath.Join(*shots, fmt.Sprintf("%s-%s-%s.png", p.engine, name, theme))
		check(p.tb, os.WriteFile(path, p.screenshot(), 0o600))
	})
}

// inSight fails unless the whole of each element that a selector finds can be seen, with no scrolling.
func (p *phone) inSight(selector string) {
	p.tb.Helper()
	p.awaits(fmt.Sprintf(`$$(%[1]q).length === 0 ? "none" : $$(%[1]q).filter((e) => {
		const {x, width, top, bottom} = e.getBoundingClientRect();
		return [top + 2, bottom - 2].some((y) => !e.contains(document.elementFromPoint(x + width / 2, y)));
	}).map((e) => e.outerHTML)`, selector), "")
}

// awaitLine waits until a line is drawn through the hollow of a zero, or until none is.
func (p *phone) awaitLine(zero string, want bool) {
	p.tb.Helper()
	const measure = `
		const {x, y, width, height} = document.querySelector(arguments[0]).getBoundingClientRect();
		const at = (across) => ({x: Math.floor(x + across), y: Math.floor(y + height / 2)});
		return {hollow: at(width / 2), ground: at(3)};`
	eventually(p.tb, func() string {
		var at struct{ Hollow, Ground image.Point }
		check(p.tb, p.script(measure, &at, zero))
		picture, err := png.Decode(bytes.NewReader(p.screenshot()))
		check(p.tb, err)
		hollow, ground := brightness(picture, at.Hollow), brightness(picture, at.Ground)
		const plainToSee = 40
		drawn := max(hollow-ground, ground-hollow) > plainToSee
		return unless(drawn == want, fmt.Sprintf("the middle of %s has the brightness %d, on %d", zero, hollow, ground))
	})
}

func brightness(picture image.Image, at image.Point) int {
	return int(color.GrayModel.Convert(picture.At(at.X, at.Y)).(color.Gray).Y)
}
