package sheet

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"bullpen/app/marks"
	"bullpen/app/text"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// WriteBook writes marks as a workbook: a sheet with a row for each pupil, and one with a row for each of their rounds.
func WriteBook(ctx context.Context, to io.Writer, t *text.Catalog, book marks.Book) error {
	head := slices.Concat([]text.ID{"sheet.date"}, columns, []text.ID{"solo.secret", "race.aid"})
	rounds := [][]cell{headings(t, head...)}
	skills := map[lobby.Name][]int{}
	for _, lesson := range book.Lessons {
		entries, err := entriesOf(ctx, *lesson.Race)
		if err != nil {
			return err
		}
		for _, e := range entries {
			aid := words(t.Aid(e.Aid)).when(e.Aid != race.NoAid)
			row := append([]cell{dated(lesson.Started)}, e.cells(t)...)
			rounds = append(rounds, append(row, words(string(e.Secret)), aid))
			if e.graded {
				skills[e.Name] = append(skills[e.Name], e.skill)
			}
		}
	}
	f := excelize.NewFile()
	first, second := t.T("sheet.marks"), t.T("race.round_count")
	_, err := f.NewSheet(second)
	return errors.Join(
		err, f.SetSheetName(f.GetSheetName(0), first),
		fill(f, t, first, pupilRows(t, book, skills)), fill(f, t, second, rounds), f.Write(to), f.Close(),
	)
}

// pupilRows has each lesson's points under its date. A lesson that a pupil missed is empty.
func pupilRows(t *text.Catalog, book marks.Book, skills map[lobby.Name][]int) [][]cell {
	head := headings(t, "sheet.name")
	for _, lesson := range book.Lessons {
		head = append(head, dated(lesson.Started))
	}
	totals := headings(t,
		"sheet.all_points", "sheet.played", "sheet.rounds_cracked", "sheet.mean_guesses", "review.skill",
	)
	rows := [][]cell{append(head, totals...)}
	for _, pupil := range book.Rows {
		row, total, skill := []cell{named(pupil.Name)}, pupil.Total, 0.0
		for _, mark := range pupil.Lessons {
			row = append(row, whole(mark.Points).when(mark.Played > 0))
		}
		for _, each := range skills[pupil.Name] {
			skill += float64(each) / float64(len(skills[pupil.Name]))
		}
		rows = append(rows, append(row,
			whole(total.Points), whole(total.Played), whole(total.Cracked),
			decimal(total.MeanGuesses()).when(total.Cracked > 0),
			whole(int(math.Round(skill))).when(len(skills[pupil.Name]) > 0),
		))
	}
	return rows
}

// numberFormats are the built-in ones, which a spreadsheet shows in its own region's way.
var numberFormats = map[form]int{empty: 0, asWords: 49, asName: 49, asWhole: 1, asDecimal: 2, asDate: 22}

// fill writes a sheet whose first row is its headings.
func fill(f *excelize.File, t *text.Catalog, sheet string, rows [][]cell) error {
	onePageWide := &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}
	err := errors.Join(
		f.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}), f.SetPageLayout(sheet, onePageWide),
	)
	w, failure := f.NewStreamWriter(sheet)
	if err := errors.Join(err, failure); err != nil {
		return err
	}
	frozen := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	err = w.SetPanes(frozen)
	for column := range rows[0] {
		err = errors.Join(err, w.SetColWidth(column+1, column+1, widthOf(rows, column)))
	}
	var styles [2][asDate + 1]int // of the headings, and of the rest
	for i := range styles {
		for form := range asDate + 1 {
			style, failure := f.NewStyle(styleOf(t, form, i == 0))
			styles[i][form], err = style, errors.Join(err, failure)
		}
	}
	for i, row := range rows {
		values := make([]any, len(row))
		for column, c := range row {
			values[column] = c.styled(styles[min(i, 1)][c.form])
		}
		err = errors.Join(err, w.SetRow("A"+strconv.Itoa(i+1), values))
	}
	return errors.Join(err, w.Flush())
}

// styleOf centres all but the names. A date that is a heading stands over points, and says so.
func styleOf(t *text.Catalog, f form, heading bool) *excelize.Style {
	style := &excelize.Style{NumFmt: numberFormats[f], Font: &excelize.Font{Bold: heading}}
	if f != asName {
		style.Alignment = &excelize.Alignment{Horizontal: "center"}
	}
	if f == asDate && heading {
		style.CustomNumFmt = new(`"` + t.T("sheet.points") + ` "yyyy-mm-dd hh:mm`)
	}
	return style
}

func (c cell) styled(style int) excelize.Cell {
	styled := excelize.Cell{StyleID: style}
	switch c.form {
	case asWords, asName:
		styled.Value = c.words
	case asWhole, asDecimal:
		styled.Value = c.number
	case asDate:
		styled.Value = c.date
	case empty:
	}
	return styled
}

// widthOf is in characters.
func widthOf(rows [][]cell, column int) float64 {
	const narrowest, ofDate = 7, 22
	width := narrowest
	for _, row := range rows {
		width = max(width, utf8.RuneCountInString(row[column].words))
		if row[column].form == asDate {
			width = max(width, ofDate)
		}
	}
	return float64(width + 3)
}
