// Package worksheet lays out puzzles for printing, with a key.
package worksheet

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/puzzle"
	"bullpen/board/reason"
)

// A sheet has StandardCount puzzles unless it is asked for others, and at most MaxCount.
const (
	StandardCount = 12
	MaxCount      = 100
)

// The measures of a page, in millimetres. It is A4, and its foot is high enough for Letter paper too.
const (
	margin, width   = 15, 180
	top, foot       = 12, 268
	firstBand, band = 40, 57 // where the puzzles begin, and the height of each
	perPage         = 4
	line            = 4.6
)

// The sizes of text, in points.
const titleFont, digitFont, bodyFont, smallFont = 16, 13, 10, 8

const family, regular, bold = "Go", "", "B"

type printer struct {
	*fpdf.Fpdf

	t     *text.Catalog
	first puzzle.Name
}

// Write writes a PDF of some puzzles: one of a name, and those of the seeds after it. The key begins on a new page.
func Write(ctx context.Context, to io.Writer, t *text.Catalog, first puzzle.Name, count int) error {
	p := printer{Fpdf: fpdf.New("P", "mm", "A4", ""), t: t, first: first}
	p.AddUTF8FontFromBytes(family, regular, goregular.TTF)
	p.AddUTF8FontFromBytes(family, bold, gobold.TTF)
	p.SetTitle(t.T("worksheet.title"), true)
	p.SetLang(string(t.Language()))
	p.SetMargins(margin, top, margin)
	p.SetCellMargin(0)
	p.SetAutoPageBreak(false, 0)
	p.SetFooterFunc(p.footer)
	puzzles := make([]puzzle.Puzzle, count)
	for i := range puzzles {
		if err := ctx.Err(); err != nil {
			return err
		}
		name := first
		name.Seed = (first.Seed + puzzle.Seed(i)) % puzzle.Seeds
		puzzles[i] = name.Make()
		if i%perPage == 0 {
			p.beginPuzzles()
		}
		p.puzzle(i+1, puzzles[i], float64(firstBand+i%perPage*band))
	}
	p.beginPage("worksheet.key")
	for i, each := range puzzles {
		p.solution(i+1, each)
	}
	return p.Output(to)
}

// put writes words in a box. align is L, C or R.
func (p printer) put(x, y, w, h float64, align, style string, font float64, words string) {
	p.SetFont(family, style, font)
	p.SetXY(x, y)
	p.CellFormat(w, h, words, "", 0, align+"M", false, 0, "")
}

// digit writes one in a box. The font of the words has a slash through its zero, which here would mean crossed out.
func (p printer) digit(x, y, w, h float64, d board.Digit) {
	p.SetFont("Helvetica", bold, digitFont)
	p.SetXY(x, y)
	p.CellFormat(w, h, strconv.Itoa(int(d)), "", 0, "CM", false, 0, "")
}

func (p printer) beginPage(title text.ID) {
	p.AddPage()
	p.put(margin, top, width, 8, "L", bold, titleFont, p.t.T(title))
	p.SetXY(margin, top+11)
}

func (p printer) beginPuzzles() {
	p.beginPage("worksheet.title")
	p.put(margin+100, top, 30, 8, "R", regular, bodyFont, p.t.T("sheet.name"))
	p.Line(margin+132, top+6, margin+width, top+6)
	r, answers := p.first.Rules, p.t.T("page.bull")+" "+p.t.T("page.cow")
	if r.Format == board.Positions {
		answers = p.t.T("page.positions")
	}
	kind := text.ID("worksheet.different")
	if r.Repeats {
		kind = "worksheet.repeats"
	}
	sentences := []string{p.t.T("worksheet.aim"), p.t.T(kind), answers, p.t.T("worksheet.grid")}
	p.SetXY(margin, top+9)
	p.MultiCell(width, line-0.2, strings.Join(sentences, " "), "", "L", false)
}

// footer names the sheet, so that it can be made again and matched with its key.
func (p printer) footer() {
	facts := append(p.t.Rules(p.first.Rules),
		p.t.PuzzleLevel(p.first.Level), p.t.T("worksheet.seed", text.With{"Seed": fmt.Sprint(p.first.Seed)}),
	)
	p.put(margin, foot, width, 5, "L", regular, smallFont, "Bullpen"+text.Dot+strings.Join(facts, text.Dot))
	p.put(margin, foot, width, 5, "R", regular, smallFont, strconv.Itoa(p.PageNo()))
}

func (p printer) title(number int) string {
	return p.t.T("phone.puzzle", text.With{"Number": p.t.Number(number)})
}

// puzzle draws the rows, and beside them the notepad over the boxes for the secret.
func (p printer) puzzle(number int, made puzzle.Puzzle, y float64) {
	const tile, pitch, padX, box = 7, 7.7, margin + 98, 9.5
	digits := p.first.Rules.Digits
	p.Line(margin, y, margin+width, y)
	p.put(margin, y+1, 60, 7, "L", bold, bodyFont+1, p.title(number))
	for i, row := range made.Rows {
		rowY := y + 9 + pitch*float64(i)
		p.put(margin, rowY, 5, tile, "L", regular, smallFont, strconv.Itoa(i+1))
		for place := range digits {
			p.tile(margin+5+(tile+1)*float64(place), rowY, tile, row, place)
		}
		if row.Marks == "" {
			p.put(margin+7+(tile+1)*float64(digits), rowY, 45, tile, "L", regular, bodyFont, p.t.Totals(row.Answer))
		}
	}
	p.notepad(padX, y+3)
	boxesX, boxesY := margin+width-(box+1)*float64(digits)+1, y+band-box-3
	p.put(padX, boxesY, boxesX-padX-2, box, "R", bold, bodyFont, p.t.T("solo.secret"))
	for place := range digits {
		p.RoundedRect(boxesX+(box+1)*float64(place), boxesY, box, box, 1.2, "1234", "D")
	}
}

// tile draws a digit. Its mark is a shape, as on the screen, so that it needs no colour.
func (p printer) tile(x, y, side float64, row board.Row, place int) {
	p.RoundedRect(x, y, side, side, 1, "1234", "D")
	p.digit(x-0.6*float64(min(1, len(row.Marks))), y+0.2, side, side, row.Guess.At(place))
	const radius = 0.8
	switch markX, markY := x+side-1.35, y+1.35; row.Marks.At(place) {
	case board.Exact:
		p.Circle(markX, markY, radius, "FD")
	case board.Present:
		p.Circle(markX, markY, radius, "D")
	case board.Absent:
		p.Rect(markX-radius, markY-0.2, 2*radius, 0.4, "F")
	case board.Unmarked:
	}
}

// notepad has the digits across the top, and the places down the side.
func (p printer) notepad(x, y float64) {
	const label, cellW, cellH = 12, 7, 6.3
	places := strings.Fields(p.t.T("page.places"))
	for d := range board.Digit(10) {
		p.digit(x+label+cellW*float64(d), y, cellW, cellH, d)
	}
	for place := range p.first.Rules.Digits {
		rowY := y + cellH*float64(place+1)
		p.put(x, rowY, label-2, cellH, "R", regular, smallFont, places[place])
		for d := range 10 {
			p.Rect(x+label+cellW*float64(d), rowY, cellW, cellH, "D")
		}
	}
}

// solution writes a puzzle's secret and the steps to it, on one page if they fit one.
func (p printer) solution(number int, made puzzle.Puzzle) {
	type keyLine struct {
		indent float64
		label  string
		words  string
	}
	var lines []keyLine
	p.SetFont(family, regular, bodyFont)
	for i, step := range reason.Solution(p.first.Rules, made.Rows) {
		label := strconv.Itoa(i+1) + "."
		for _, remark := range p.t.Step(step) {
			indent := 8.0
			if remark.Within {
				indent = 14
			}
			for _, words := range p.SplitText(remark.Words, width-indent) {
				lines, label = append(lines, keyLine{indent: indent, label: label, words: words}), ""
			}
		}
	}
	var rows []string
	for i, row := range made.Rows {
		rows = append(rows, fmt.Sprintf("(%d) %s", i+1, row.Guess))
	}
	y := p.GetY()
	makeRoom := func(height float64) {
		if y+height > foot-2 {
			p.beginPage("worksheet.key")
			y = p.GetY()
		}
	}
	makeRoom(min(7+line*float64(len(lines)), foot/5))
	p.Line(margin, y, margin+width, y)
	p.put(margin, y, width, 7, "L", bold, bodyFont+1, p.title(number)+": "+string(made.Secret))
	p.put(margin, y, width, 7, "R", regular, smallFont+1, strings.Join(rows, "   "))
	y += 7
	for _, l := range lines {
		makeRoom(line)
		p.put(margin, y, 6, line, "R", regular, bodyFont, l.label)
		p.put(margin+l.indent, y, width-l.indent, line, "L", regular, bodyFont, l.words)
		y += line
	}
	p.SetY(y + 3)
}
