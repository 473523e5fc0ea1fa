package sheet

import (
	"errors"
	"io"

	"github.com/xuri/excelize/v2"

	"bullpen/app/text"
	"bullpen/board/pairing"
	"bullpen/net/tournament"
)

// WriteTournament writes one as a workbook: its cross-table, a row for each duel, and its season if there is one.
func WriteTournament(to io.Writer, t *text.Catalog, r tournament.Results, season []tournament.Results) error {
	f := excelize.NewFile()
	first := t.T("race.standings")
	err := errors.Join(f.SetSheetName(f.GetSheetName(0), first), fill(f, t, first, crossRows(t, r)))
	add := func(title text.ID, rows [][]cell) {
		_, failure := f.NewSheet(t.T(title))
		err = errors.Join(err, failure, fill(f, t, t.T(title), rows))
	}
	add("filter.duels", duelRows(t, r))
	if len(season) > 1 {
		add("cup.season", seasonRows(t, season))
	}
	return errors.Join(err, f.Write(to), f.Close())
}

// crossRows has, for each round, a player's points and then their opponent.
func crossRows(t *text.Catalog, r tournament.Results) [][]cell {
	head := append(headings(t, "sheet.place", "sheet.name", "sheet.points"), words(t.TieBreak(r.Format.System)))
	head = append(head, words(t.T("cup.direct")))
	for i, round := range r.Rounds {
		head = append(head, words(t.CupRound(i+1, 0, round.PlayOff)), words(t.T("review.opponent")))
	}
	rows := [][]cell{head}
	for _, s := range r.Standings {
		var direct cell
		if s.Direct != nil {
			direct = whole(*s.Direct)
		}
		row := []cell{whole(s.Place), named(s.Name), whole(s.Points), whole(s.TieBreak), direct}
		for _, c := range r.Cells(s.Player) {
			row = append(row, whole(c.Score[0]).when(c.Round > 0), opponentIn(t, r, c, s.Player))
		}
		rows = append(rows, row)
	}
	return rows
}

func opponentIn(t *text.Catalog, r tournament.Results, c tournament.Cell, p pairing.Player) cell {
	if c.Match == 0 {
		return words(t.T("cup.rest")).when(c.Round > 0)
	}
	m := r.Rounds[c.Round-1].Matches[c.Match-1]
	side, _ := m.SideOf(p)
	opponent := named(r.Player(m.Players[side.Other()]).Name)
	if c.Corrected {
		opponent.words += " (" + t.T("cup.corrected") + ")"
	} else if c.Forfeited {
		opponent.words += " (" + t.T("cup.forfeited") + ")"
	}
	return opponent
}

func duelRows(t *text.Catalog, r tournament.Results) [][]cell {
	rows := [][]cell{headings(t,
		"sheet.round", "rail.duel", "room.player", "review.opponent", "cup.starter", "cup.winner", "cup.how",
	)}
	name := func(p pairing.Player) cell { return named(r.Player(p).Name) }
	for n, round := range r.Rounds {
		stage := whole(n + 1)
		if round.PlayOff {
			stage = words(t.T("cup.play_off"))
		}
		for _, m := range round.Matches {
			for i, d := range m.Duels {
				rows = append(rows, []cell{
					stage, whole(i + 1), name(m.Players[0]), name(m.Players[1]),
					name(m.Players[d.Starter]).when(d.Begun()), name(d.Winner()), words(howDecided(t, d)),
				})
			}
		}
	}
	return rows
}

func howDecided(t *text.Catalog, d tournament.Duel) string {
	switch {
	case d.Corrected():
		return t.T("cup.corrected")
	case d.Missed():
		return t.T("cup.forfeited")
	case d.Ending == nil:
		return t.T("cup.no_result")
	}
	return t.Reason(d.Ending.Reason)
}

func seasonRows(t *text.Catalog, season []tournament.Results) [][]cell {
	rows := [][]cell{headings(t, "sheet.place", "sheet.name", "sheet.points", "cup.events_played", "cup.events_won")}
	for _, line := range tournament.Season(season) {
		rows = append(rows, []cell{
			whole(line.Place), named(line.Name), whole(line.Points), whole(line.Played), whole(line.Won),
		})
	}
	return rows
}
