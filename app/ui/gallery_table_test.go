package ui

import (
	"maps"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solo"
	"bullpen/net/duel"
)

func (s *stage) taught() { s.Set(func(set *store.Settings) { set.Taught = true }) }

func (s *stage) clicks(ids string) {
	s.tb.Helper()
	for id := range strings.FieldsSeq(ids) {
		s.click(kit.ID(id))
	}
}

// practise opens a practice game with a known secret, and types into it.
func (s *stage) practise(rules board.Rules, secret board.Code, keys string) {
	g := store.Game{ID: store.GameID("practice-" + secret), Mode: store.ModePractice, Started: s.clock}.WithSolo(solo.Game{Rules: rules, Secret: secret})
	check(s.tb, s.profile.SaveGame(g))
	s.solo.Resume(g)
	s.types(keys)
	s.game()
}

// sitTwo starts a duel at this computer. Among the keys, Enter lifts a cover too.
func (s *stage) sitTwo(terms match.Terms, keys string) {
	g := s.solo.Solo.NewHotSeat(terms)
	g.MovedFirst = true
	s.openHotSeat(g)
	s.types(keys)
}

const (
	eightRows = "0123 5689 1034 3407 7310 2147 1427 4217 "
	seated    = " 4271  0586  " // both secrets, and the three covers
)

// misses returns legal guesses that are none of the tests' secrets.
func misses(digits, count int) string {
	codes := board.Rules{Digits: digits}.Codes()
	var guesses strings.Builder
	for i := range count {
		guesses.WriteString(string(codes[(i*1237+611)%len(codes)]) + " ")
	}
	return guesses.String()
}

func init() {
	for name, id := range map[string]kit.ID{"tile": "tile.1.1", "digit": "note.0.1", "cell": "note.1.1"} {
		states["legend-"+name] = func(s *stage) { s.seat(newScene(widest).play("11234 00417 43211 51111").table("Ox")); s.hover(id) }
	}
	for name, keys := range map[string][]fyne.KeyName{"rows": {fyne.KeyF6}, "digits": {fyne.KeyF2}, "cells": {fyne.KeyF2, fyne.KeyDown}} {
		states["legend-keys-"+name] = func(s *stage) {
			s.seat(newScene(widest).play("11234 00417 43211 51111").table("Ox"))
			s.press(keys[0])
			for _, key := range keys[1:] {
				s.frame.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
			}
		}
	}
	maps.Copy(states, map[string]func(s *stage){
		"table": func(s *stage) {
			s.taught()
			s.openLink(board.Classic, eightRows+"42")
			s.clicks("tile.3.2 tile.3.3 tile.1.2 tile.1.3 tile.8.1 tile.8.1 note.2.2 slot.3 key.1 slot.2")
		},
		"table-twelve": func(s *stage) {
			s.taught()
			s.practise(widest.Rules, "00417", misses(5, 12)+"12345")
			s.clicks("warn hint")
			s.until(func() bool { return !strings.Contains(s.words(), s.T.T("hint.thinking")) })
		},
		"table-conflict": func(s *stage) {
			s.taught()
			s.openLink(colours.Rules, "1234 5689 7204 ")
			s.clicks("note.0.1 note.0.3 note.0.3 note.2.2 note.2.2 note.1.1 tile.3.1 tile.3.2 tile.3.2")
		},
		"table-keys":    func(s *stage) { s.taught(); s.openLink(board.Classic, eightRows+"1034"); s.reveal("rows") },
		"practice-list": func(s *stage) { s.practise(board.Classic, "4271", "1234 "); s.click("list") },
		"practice-won":  func(s *stage) { s.practise(board.Classic, "4271", eightRows+"4271 ") },
		"primer-totals": func(s *stage) { s.practise(board.Classic, "4271", "1234 5689 ") },
		"primer-marks": func(s *stage) {
			s.seat(newScene(match.Terms{Rules: board.Rules{Digits: 5, Repeats: true, Format: board.Positions}, Clock: 300, Grace: 60}).
				play("00417 21345 12678 11111 31145").table(longName))
		},
		"duel-twelve": func(s *stage) {
			s.taught()
			s.seat(newScene(widest).play("11234 00417 " + misses(5, 24)).table(longName))
			s.now.Table.Record.Game.Notes = notepad.Pad{}.Strike(3).Strike(8).PressDigit(1).PressDigit(1).Settle(0, 1).Settle(4, 7).Settle(4, 7)
			s.duel.Put("12345")
			s.duel.Draft.Select()
		},
		"end-close": func(s *stage) {
			s.seat(newScene(match.Standard).play("4271 8052 0123 0123 1456 4567 2708 1489 8502 7241 8052").table("Quiet Ox"))
			s.now.Table.Series = store.Score{Wins: 2, Losses: 1}
		},
		"end-unplugged": func(s *stage) { s.seat(outOfReach(0).step(match.Host, duel.Link{}).wait(70).table(longName)) },
		"hotseat-ask": func(s *stage) {
			s.sitTwo(widest, " 42711 ")
			s.openLobby()
			s.click("hotseat")
		},
		"hotseat-cover":   func(s *stage) { s.sitTwo(widest, " 42711 ") },
		"hotseat-picking": func(s *stage) { s.sitTwo(widest, " 42") },
		"hotseat-sealed":  func(s *stage) { s.sitTwo(colours, " 4271  0586 ") },
		"hotseat": func(s *stage) {
			s.taught()
			s.sitTwo(widest, " 42711  05866  "+misses(5, 9)+"12")
			s.clicks("tile.1.1 tile.2.2 tile.2.2")
		},
		"hotseat-paused": func(s *stage) { s.sitTwo(colours, seated+"1234 "); s.click("pause") },
		"hotseat-won":    func(s *stage) { s.sitTwo(colours, seated+"1234 1234 5678 4271 ") },
		"hotseat-time":   func(s *stage) { s.sitTwo(blitz, seated+"1234 "); s.clock = s.clock.Add(time.Minute) },
		"hotseat-review": func(s *stage) {
			s.sitTwo(colours, seated+"1234 1234 5678 4271 ")
			s.click("review")
			s.analysed()
		},
		"archive-won": func(s *stage) {
			s.veteran()
			s.GoTo(shell.PageToday)
			s.click("day.265")
		},
		"history-filtered": func(s *stage) {
			s.practise(board.Classic, "4271", "1234 ")
			s.practise(board.Classic, "0586", "1234 ")
			s.sitTwo(colours, seated+"1234 4271 ")
			s.GoTo(shell.PageHistory)
		},
		"history-no-match": func(s *stage) { s.veteran(); s.GoTo(shell.PageHistory); s.click("kind.3") },
		"history-delete": func(s *stage) {
			s.practise(board.Classic, "4271", "1234 ")
			s.practise(board.Classic, "0586", "1234 ")
			s.GoTo(shell.PageHistory)
			s.clicks("kind.3 tidy")
		},
		"statistics-empty": func(s *stage) { s.GoTo(shell.PageHistory); s.click("tab.1") },
	})
}
