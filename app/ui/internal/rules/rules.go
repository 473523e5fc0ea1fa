// Package rules is the page that explains the game.
package rules

import (
	"runtime"
	"strings"

	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
)

// screen explains the game. Its examples are scored by the game itself.
type screen struct {
	*shell.Shell
	shell.Escapes
	tab int
}

// Open shows the page. Escape goes back to the present screen.
func Open(sh *shell.Shell) {
	s := &screen{Shell: sh, Escapes: shell.Escapes{Back: sh.WayBack()}}
	switch before := sh.Screen().(type) {
	case *screen:
		s.Back = before.Back
	case nil: // the window opens here; Today, unlike the lobby, starts no network
		s.Back = func() { sh.GoTo(shell.PageToday) }
	}
	sh.Visit(shell.PageRules, s)
}

func (s *screen) View() kit.View {
	names := []text.ID{"help.tab_game", "help.tab_questions", "help.tab_keys"}
	tabs := kit.Choice[int]{
		ID: "tab", Options: []int{0, 1, 2}, Chosen: s.tab, Ground: look.Panel,
		Words: func(i int) string { return s.T.T(names[i]) }, Choose: func(i int) { s.tab = i },
	}
	body := []func() kit.View{s.howToPlay, s.questions, s.keys}[s.tab]()
	return views.Tabbed(s.Shell, "rail.rules", tabs, kit.ID(names[s.tab]), kit.Align(0, 0, kit.Sized(820, 0, body)))
}

func (s *screen) section(title, body text.ID, more ...kit.View) kit.View {
	head := kit.Text{Words: s.T.T(title), Font: kit.Subheading, Bold: true}
	lines := append([]kit.View{head, kit.Text{Words: s.T.T(body)}}, more...)
	return kit.Card(16, kit.Column(8, lines...))
}

// An example is a guess, and what to notice in its answer.
type example struct {
	guess board.Code
	note  text.ID
}

func (s *screen) examples(format board.Format, secret board.Code, examples ...example) kit.View {
	const tile = 36
	rules := board.Rules{Digits: len(secret), Repeats: true, Format: format}
	label := kit.Text{Words: s.T.T("help.the_secret"), Font: kit.Detail, Bold: true, Color: look.Link}
	lines := []kit.View{kit.Row(14, parts.Tiles(s.T, secret, "", tile), kit.Grow(label))}
	for _, e := range examples {
		row := rules.Score(secret, e.guess)
		lines = append(lines, kit.Row(14,
			parts.Tiles(s.T, e.guess, row.Marks, tile),
			kit.When(format == board.Totals, parts.Totals(s.T, row.Answer, tile)),
			kit.Grow(kit.Text{Words: s.T.T(e.note), Font: kit.Detail, Color: look.Muted}),
		))
	}
	return kit.Pad(0, 4, kit.Column(6, lines...))
}

func (s *screen) howToPlay() kit.View {
	return kit.Column(12,
		s.section("help.aim", "help.aim_body"),
		s.section("rules.totals", "help.totals_body", s.examples(board.Totals, "4271",
			example{guess: "1234", note: "help.totals_1"}, example{guess: "5689", note: "help.totals_2"},
			example{guess: "4270", note: "help.totals_3"}, example{guess: "1742", note: "help.totals_4"},
			example{guess: "4271", note: "help.totals_5"},
		)),
		s.section("rules.positions", "help.positions_body", s.examples(board.Positions, "4271",
			example{guess: "1234", note: "help.positions_1"}, example{guess: "4270", note: "help.positions_2"},
		)),
		s.section("rules.repeats", "help.repeats_body",
			s.examples(board.Positions, "11234",
				example{guess: "43211", note: "help.repeats_1"}, example{guess: "51111", note: "help.repeats_2"},
			),
			s.examples(board.Positions, "21345", example{guess: "11678", note: "help.repeats_3"}),
		),
		s.section("course.title", "help.course_body"),
		s.section("help.duel", "help.duel_body"),
		s.section("phones.title", "phones.help"),
		s.section("help.alone", "help.alone_body"),
		s.section("rail.puzzles", "help.puzzles_body"),
		s.section("rail.race", "help.race_body"),
		s.section("cup.title", "help.cup_body"),
		s.section("review.open", "help.review_body"),
		s.section("notepad.title", "help.notepad_body"),
		s.section("help.pencil", "help.pencil_body"),
	)
}

func (s *screen) questions() kit.View {
	var cards []kit.View
	for _, qa := range [][2]text.ID{
		{"faq.leading", "faq.leading_answer"}, {"faq.three", "faq.three_answer"}, {"faq.good", "faq.good_answer"},
		{"faq.cheat", "faq.cheat_answer"}, {"faq.outage", "faq.outage_answer"}, {"faq.first", "faq.first_answer"},
		{"faq.streak", "faq.streak_answer"}, {"faq.link", "faq.link_answer"}, {"faq.afar", "faq.afar_answer"},
		{"faq.ladder", "faq.ladder_answer"}, {"faq.watch", "faq.watch_answer"}, {"faq.data", "faq.data_answer"},
	} {
		cards = append(cards, s.section(qa[0], qa[1]))
	}
	return kit.Column(10, cards...)
}

// shortcuts lists the keys. Spaces part the caps of those that share their words.
var shortcuts = []struct {
	caps  string
	words text.ID
}{
	{caps: "0–9", words: "keys.type"},
	{caps: "Enter", words: "keys.enter"},
	{caps: "Left Right", words: "keys.cursor"},
	{caps: "Space", words: "keys.blank"},
	{caps: "Backspace", words: "keys.delete"},
	{caps: "Esc", words: "keys.escape"},
	{caps: "Ctrl+V", words: "keys.paste"},
	{caps: "Shift+0–9", words: "keys.note"},
	{caps: "F2", words: "keys.notepad"},
	{caps: "F6", words: "keys.rows"},
	{caps: "X Shift+Space", words: "keys.second"},
	{caps: "Ctrl+Z Ctrl+Y", words: "keys.undo"},
	{caps: "F4", words: "keys.banner"},
	{caps: "H F3", words: "keys.hint"},
	{caps: "E", words: "keys.earlier"},
	{caps: "L F7", words: "keys.list"},
	{caps: "N F5", words: "keys.new"},
	{caps: "H", words: "keys.host"},
	{caps: "J", words: "keys.join"},
	{caps: "C", words: "keys.computer"},
	{caps: "A–Z", words: "keys.letters"},
	{caps: "F1", words: "keys.help"},
	{caps: "Tab Shift+Tab", words: "keys.tab"},
	{caps: "PgUp PgDn", words: "keys.scroll"},
	{caps: "Ctrl+1–8", words: "keys.pages"},
	{caps: "Ctrl+= Ctrl+- Ctrl+0", words: "keys.zoom"},
	{caps: "Ctrl+Q", words: "tray.quit"},
}

func (s *screen) keys() kit.View {
	var lines []kit.View
	for _, key := range shortcuts {
		if runtime.GOOS == "darwin" {
			key.caps = strings.ReplaceAll(key.caps, "Ctrl", "Cmd")
		}
		caps := kit.Sized(196, 0, kit.Align(0, 0.5, kit.Chips(strings.Fields(key.caps)...)))
		lines = append(lines, kit.Row(12, caps, kit.Grow(kit.Text{Words: s.T.T(key.words), Font: kit.Detail})))
	}
	return kit.Card(16, kit.Column(9, lines...))
}
