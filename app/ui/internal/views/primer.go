package views

import (
	"cmp"
	"strings"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
)

// tips go with the first answers of a first game, one each. After them the primer is over.
var tips = []text.ID{"primer.go_on", "primer.pencil", "primer.fits"}

// Primer explains a first game in place, and the first one in the other format. It is nil in any other.
func Primer(s *shell.Shell, rules board.Rules, rows []board.Row) kit.View {
	set, font := s.Settings(), s.Pick(kit.Detail, kit.Fine)
	var lines []kit.View
	switch n := len(rows); {
	case n > len(tips), set.Taught && (set.Untaught != rules.Format || n != 1):
		return nil
	case n == 0 && rules.Repeats:
		lines = append(lines, kit.Text{Words: s.T.N("primer.type_any", rules.Digits), Font: kit.Detail})
	case n == 0:
		lines = append(lines, kit.Text{Words: s.T.N("primer.type", rules.Digits), Font: kit.Detail})
	default:
		lines = append(lines, kit.Head(s.T.T("primer.answer", text.With{"Code": string(rows[n-1].Guess)}), font))
		for _, r := range readings(s, rules, rows[n-1]) {
			meaning := kit.Text{Words: r.words, Font: font}
			lines = append(lines, kit.Row(8, kit.Align(0, 0.5, r.sample), kit.Grow(meaning)))
		}
		tip := s.T.T(tips[n-1])
		if n == 1 && rules.Format == board.Totals {
			upshot := text.ID("primer.which")
			if rows[0].Bulls+rows[0].Cows == 0 {
				upshot = "page.none_right"
			}
			tip = s.T.T(upshot) + " " + tip
		}
		lines = append(lines, kit.Text{Words: tip, Font: font, Color: look.Link})
	}
	primer := kit.Column(s.Pick(4, 2), lines...)
	return kit.Box{Fill: look.Panel, Radius: 12, PadX: 12, PadY: s.Pick(10, 6), Child: primer}
}

// A reading is one part of an answer, in words.
type reading struct {
	sample kit.View
	words  string
}

func readings(s *shell.Shell, rules board.Rules, row board.Row) []reading {
	bull, cow := text.With{"Colour": s.T.T("colour.green")}, text.With{"Colour": s.T.T("colour.yellow")}
	if s.Settings().Contrast {
		bull, cow = text.With{"Colour": s.T.T("colour.blue")}, text.With{"Colour": s.T.T("colour.orange")}
	}
	if rules.Format == board.Totals {
		bulls, cows := s.T.N("primer.bulls", row.Bulls, bull), s.T.N("primer.cows", row.Cows, cow)
		if row.Bulls == 0 {
			bulls = s.T.T("primer.no_bulls", bull)
		}
		if row.Cows == 0 {
			cows = s.T.T("primer.no_cows", cow)
		}
		return []reading{
			{sample: parts.Beast(look.IconBull, look.Bull, 20), words: bulls},
			{sample: parts.Beast(look.IconCow, look.Cow, 20), words: cows},
		}
	}
	absent := text.ID("primer.absent")
	if rules.Repeats {
		absent = "primer.surplus"
	}
	marked := func(mark board.Mark, meaning string) reading {
		var digits []string
		for place := range len(row.Guess) {
			if row.Marks.At(place) == mark {
				digits = append(digits, string(row.Guess[place]))
			}
		}
		here := s.T.T("primer.here", text.With{"Digits": cmp.Or(strings.Join(digits, ", "), s.T.T("primer.none"))})
		return reading{sample: parts.Swatch(mark, 18), words: meaning + " " + here}
	}
	return []reading{
		marked(board.Exact, s.T.T("primer.exact", bull)),
		marked(board.Present, s.T.T("primer.present", cow)),
		marked(board.Absent, s.T.T(absent)),
	}
}

var otherFormat = map[board.Format]board.Format{board.Totals: board.Positions, board.Positions: board.Totals}

// EndPrimer ends that of a format, once a game in it has ended that had an answer to explain.
func EndPrimer(s *shell.Shell, rules board.Rules, rows []board.Row) {
	if len(rows) == 0 || rows[0].Cracked() {
		return
	}
	s.Set(func(set *store.Settings) {
		switch {
		case !set.Taught:
			set.Taught, set.Untaught = true, otherFormat[rules.Format]
		case set.Untaught == rules.Format:
			set.Untaught = ""
		}
	})
}
