package history

import (
	"slices"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
)

// opponents shows my record against each person, and apart from those against the computer.
func (s *screen) opponents() kit.View {
	people := s.rivalSection("history.people", store.Mode.AgainstPeer)
	computers := s.rivalSection("history.computer", store.Mode.AgainstComputer)
	return kit.Column(10, append(people, computers...)...)
}

// rivalSection is a heading and the rivals whom I have played in some modes, or nothing if there are none.
func (s *screen) rivalSection(title text.ID, admits func(store.Mode) bool) []kit.View {
	rivals := slices.DeleteFunc(slices.Clone(s.rivals), func(r store.Rival) bool { return !admits(r.Last.Mode) })
	if len(rivals) == 0 {
		return nil
	}
	list := kit.List(len(rivals), 58, 8, func(i int) kit.View { return s.rivalRow(rivals[i]) })
	return []kit.View{kit.Head(s.T.T(title), kit.Heading), list}
}

// rivalRow opens our games.
func (s *screen) rivalRow(r store.Rival) kit.View {
	label := explain.Opponent(s.T, r.Last) + ": " + s.T.N("history.duels", r.Duels) + ", " + explain.Score(s.T, r.Score)
	control := kit.Control{ID: kit.ID("rival." + r.Last.Opponent.ID.String()), Label: label, Radius: 12, Press: func() {
		s.rival = &r
		s.Enter()
	}}
	return kit.Pressable(control, func(hover bool) kit.View {
		return rowBox(hover, kit.Grow(s.summary(r)), kit.Icon(look.IconNext, look.Muted, 18))
	})
}

func (s *screen) rivalHead() kit.View {
	back := views.Back(s.Shell, "review.back", func() { s.rival = nil })
	return kit.Row(12, back, kit.Grow(s.summary(*s.rival)), kit.Canvas{})
}

func (s *screen) summary(r store.Rival) kit.View {
	name := explain.Opponent(s.T, r.Last)
	about := s.T.N("history.duels", r.Duels) + text.Dot + s.T.Date(r.Last.Started.Local())
	if r.Last.Mode.AgainstPeer() {
		name, about = s.T.Player(r.Last.Opponent.Name), s.T.Tag(r.Last.Opponent.ID)+text.Dot+about
	} else if s.hasNamesake(r) {
		about = s.T.Tag(r.Last.Opponent.ID) + text.Dot + about // another machine's computer of that level
	}
	return kit.Row(12,
		parts.Avatar(r.Last.Opponent.ID, lobby.Name(name), 32),
		kit.Grow(kit.Column(0, kit.Text{Words: name, Bold: true, OneLine: true, Foreign: true}, kit.Note(about))),
		kit.When(r.Duels > 0, kit.Head(explain.Score(s.T, r.Score), kit.Body)),
	)
}

func (s *screen) hasNamesake(r store.Rival) bool {
	return slices.ContainsFunc(s.rivals, func(other store.Rival) bool {
		return other.Last.ID != r.Last.ID && other.Last.Opponent.Name == r.Last.Opponent.Name
	})
}
