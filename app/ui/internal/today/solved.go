package today

import (
	"cmp"
	"slices"

	"bullpen/app/play"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/board/solo"
	"bullpen/net/lobby"
)

// solvedHere lists those on the network who say that they have solved the daily, and me among them.
func (s *screen) solvedHere() kit.View {
	connect := kit.Button{ID: "look", Words: s.T.T("today.look"), Compact: true}
	connect.Press = func() { s.Report(s.Connect()) }
	body := kit.Column(6, kit.Align(0, 0, connect), kit.Note(s.T.T("today.look_note")))
	if s.Now.Network.Known {
		body = kit.Column(6, s.solvers(), s.Toggles.Daily())
	}
	head := kit.Head(s.T.T("today.here"), kit.Subheading)
	return kit.Card(s.Pick(16, 10), kit.Column(6, head, kit.Grow(kit.Scroll{ID: "solved", Child: body})))
}

func (s *screen) solvers() kit.View {
	unsolved := func(p play.Peer) bool { return p.Daily.Day != s.day || p.Daily.Guesses == 0 || p.Blocked }
	solved := slices.DeleteFunc(slices.Clone(s.Now.Nearby), unsolved)
	if len(solved) == 0 {
		return kit.Note(s.T.T("today.empty"))
	}
	if g := s.daily; g.Day == s.day && g.Result == board.Win {
		mine := lobby.Daily{Day: g.Day, Guesses: len(g.Guesses), Easy: g.Rules.Format == solo.Easy}
		me := lobby.Peer{ID: s.Now.Me, Name: s.Now.Name, Traits: lobby.Traits{Daily: mine}}
		solved = append(solved, play.Peer{Peer: me})
	}
	slices.SortFunc(solved, byDaily)
	list := kit.List(len(solved), 26, 4, func(i int) kit.View { return s.solver(solved[i]) })
	return kit.Column(4, list, kit.Text{Words: s.T.T("today.about"), Font: kit.Fine, Color: look.Muted})
}

func (s *screen) solver(p play.Peer) kit.View {
	name := kit.Text{Words: s.T.Player(p.Name), Font: kit.Detail}.Clipped()
	var tag kit.View
	if p.ID == s.Now.Me {
		name.Words, name.Bold = s.T.T("clock.you"), true
	} else if s.T.NeedsTag(p.ID, p.Name) {
		tag = kit.Caption(s.T.Tag(p.ID), kit.Fine)
	}
	result := s.T.N("duel.guesses", p.Daily.Guesses)
	if p.Daily.Easy {
		result = s.T.T("solo.easy") + text.Dot + result
	}
	return kit.Row(8, parts.Avatar(p.ID, p.Name, 24), kit.Grow(kit.Lead(4, name, tag)), kit.Head(result, kit.Small))
}

// byDaily orders those who have solved the daily: Normal before Easy, and then by their guesses.
func byDaily(a, b play.Peer) int {
	switch {
	case a.Daily.Easy == b.Daily.Easy:
		return cmp.Or(a.Daily.Guesses-b.Daily.Guesses, cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	case a.Daily.Easy:
		return 1
	}
	return -1
}
