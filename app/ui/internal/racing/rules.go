package racing

import (
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
)

// rules shows how a guess is answered, by an example.
func (w wall) rules() kit.View {
	r, tile := w.o.Terms.Rules, 70*w.U
	secret, rows := w.T.Example(r)
	line := func(code board.Code, marks board.Marks, totals kit.View, words kit.Text) kit.View {
		words.Font = 25 * w.U
		return kit.Sized(0, tile, kit.Row(16*w.U,
			parts.Tiles(w.T, code, marks, tile), kit.Sized(130*w.U, 0, totals), kit.Grow(kit.Align(0, 0.5, words)),
		))
	}
	legend := func(icon look.Icon, role look.Role, words text.ID) kit.View {
		says := kit.Text{Words: w.T.T(words), Font: 24 * w.U}
		return kit.Row(10*w.U, kit.Align(0, 0.5, parts.Beast(icon, role, 44*w.U)), kit.Grow(kit.Align(0, 0.5, says)))
	}
	lines := []kit.View{
		kit.Text{Words: w.T.Aim(r), Font: 40 * w.U, Bold: true, OneLine: true},
		kit.Sized(0, 66*w.U, kit.Even(20*w.U,
			legend(look.IconBull, look.Bull, "page.bull"), legend(look.IconCow, look.Cow, "page.cow"),
		)),
		line(secret, "", kit.Canvas{}, kit.Text{Words: w.T.T("projector.example"), Bold: true, Color: look.Link}),
	}
	for _, row := range rows {
		lines = append(lines, line(row.Guess, row.Marks, parts.Totals(w.T, row.Answer, tile), kit.Text{Words: row.Why}))
	}
	more := w.T.T("projector.may_be_zero") + " " + w.T.Scoring(w.o.Terms)
	scoring := kit.Text{Words: more, Font: 22 * w.U, Color: look.Muted}
	return kit.Column(10*w.U, append(lines, scoring)...)
}
