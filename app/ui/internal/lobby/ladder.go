package lobby

import (
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/explain"
	"bullpen/app/ladder"
	"bullpen/app/play"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/lobby"
)

// rateEvery keeps a stream of new cards from having the ladder worked out without a pause.
const rateEvery = 500 * time.Millisecond

// A ranking is the ladder as it was last worked out.
type ranking struct {
	rungs   []ladder.Rung
	ratings map[peer.ID]ladder.Rung
	unread  error // why it could not be
	of      *edition
	busy    bool
}

// An edition is all that the ladder depends on.
type edition struct {
	version int
	name    lobby.Name
	unrated bool
}

// keepLadder works the ladder out anew, off the UI thread, if it may have changed.
func (s *Screen) keepLadder() {
	now := edition{version: s.now.Ladder.Version, name: s.now.Name, unrated: s.Settings().Unrated}
	if s.busy || s.of != nil && *s.of == now {
		return
	}
	s.busy = true
	go func() {
		rungs, err := s.Ladder.Rungs()
		ratings := map[peer.ID]ladder.Rung{}
		for _, r := range rungs {
			ratings[r.Player] = r
		}
		s.Later(func() { s.ranking = ranking{rungs: rungs, ratings: ratings, unread: err, of: &now, busy: true} })
		time.AfterFunc(rateEvery, func() { s.Later(func() { s.busy = false }) })
	}()
}

func (s *Screen) ladder() kit.View {
	list := kit.List(len(s.rungs), 50, 5, func(i int) kit.View {
		r := s.rungs[i]
		who, here := s.now.Peer(r.Player)
		if !here {
			who.Peer = lobby.Peer{ID: r.Player, Name: r.Name, Traits: lobby.Traits{Bot: r.Bot}}
		}
		return s.ranked(i+1, who, r.Tag, explain.Record(s.T, r), explain.Rating(r.Rung))
	})
	switch {
	case s.unread != nil:
		list = kit.Card(18, kit.Text{Words: explain.Error(s.T, s.unread), Color: look.Danger})
	case len(s.now.Ladder.Forgotten)+len(s.now.Blocks) > 0:
		list = kit.Column(10, list, kit.Card(12, kit.Note(s.T.T("ladder.left_out"))))
	case s.of != nil && len(s.rungs) == 0:
		list = views.NothingYet(s.Shell, look.IconHistory, "ladder.empty")
	}
	scroll := kit.Scroll{ID: "ladder", Child: kit.Column(10, list, kit.Note(s.T.T("ladder.about")))}
	return kit.Column(8, kit.Grow(scroll), kit.Card(10, s.Toggles.Ladder()))
}

// ranked is a row of a list. The list may give a tag that tells the player from those who are not here.
func (s *Screen) ranked(place int, who play.Peer, tag, detail, figure string) kit.View {
	tag, more := max(tag, s.T.Tag(who.ID)), s.more(who) // one tag begins the other, so that is the longer
	box := kit.Box{Fill: look.Panel, Radius: 10, PadX: s.Pick(12, 8), PadY: 4}
	if who.ID == s.now.Me {
		box.Fill, more = look.Active, kit.Canvas{W: 20}
	}
	name := kit.Text{Words: s.T.Player(who.Name), Bold: true}.Clipped()
	title := kit.Lead(6, name, kit.When(who.Bot, s.pill("room.bot")), kit.Caption(tag, kit.Fine))
	box.Child = kit.Row(s.Pick(10, 6),
		kit.Sized(28, 0, kit.Caption(s.T.Number(place), kit.Detail).Centered()),
		parts.Avatar(who.ID, who.Name, s.Pick(32, 28)),
		kit.Grow(kit.Align(0, 0.5, kit.Wide(kit.Column(0, title, kit.Caption(detail, kit.Small))))),
		kit.Head(figure, s.Pick(kit.Subheading, kit.Body)), more,
	)
	return box
}
