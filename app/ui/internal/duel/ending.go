package duel

import (
	"context"

	"fyne.io/fyne/v2"

	"bullpen/app/explain"
	"bullpen/app/ladder"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/board"
	"bullpen/net/lobby"
)

func (s *Screen) endingKey(k kit.Key) {
	switch {
	case !s.finale.Heeds(k):
	case k.Name == fyne.KeyReturn && s.competing():
		if press := s.Sequel(s.leave).Button.Press; press != nil {
			press()
		}
	case k.Name == fyne.KeyReturn && s.table().MayRematch() && !s.mail().Left().Spent():
		s.Room.Wish(lobby.Wants)
	case k.Name == fyne.KeyR:
		s.Review(s.table().Record.Game)
	case k.Name == fyne.KeyEscape:
		s.leave()
	}
}

func (s *Screen) leave() { s.act(s.Room.Leave()) }

// absence says why the opponent is not here. A lost link does not tell whose fault it is.
func (s *Screen) absence() text.ID {
	switch v := s.table(); {
	case v.Theirs == lobby.Left:
		return "rematch.left"
	case v.Offline || s.Now.Network.Offline() && !v.Record.Route.Addr.Addr().IsLoopback():
		return "rematch.offline"
	}
	return "rematch.unreachable"
}

// ending is the page of a duel that is over.
func (s *Screen) ending() kit.View {
	v := s.table()
	g := v.Record.Game
	rematch, decline, word := s.rematch()
	myAvatar := parts.Avatar(s.Now.Me, s.Now.Name, 40)
	theirAvatar := parts.Avatar(g.Opponent.ID, lobby.Name(s.opponent()), 40)
	toLobby := kit.Button{ID: "lobby", Words: s.T.T("duel.to_lobby"), Style: kit.Link, Press: s.leave}
	if s.FromTrain {
		toLobby.Words = s.T.T("duel.to_train")
	}
	aside := views.SeriesScore(s.Shell, myAvatar, theirAvatar, v.Record.Length, [2]int{v.Series.Wins, v.Series.Losses})
	if s.competing() {
		next := s.Sequel(s.leave)
		rematch, decline, word, aside = kit.Latched(&s.latch, next.Button.ID, next.Button), nil, next.Word, next.Aside
		toLobby.Words = s.T.T("cup.title")
		if !s.Now.Cup.Entered.Unfinished() { // the main button leads there
			toLobby.Press = nil
		}
	} else if word == nil && v.Record.Length.Decided(v.Series.Wins, v.Series.Losses) {
		word = kit.Text{Words: explain.Standing(s.T, v.Record), Font: kit.Detail, Bold: true}
	}
	share := kit.When(explain.Shareable(g) && decline == nil, views.ShareButton(s.Shell, g, kit.Link))
	mine := views.Sheet{
		Name: s.T.T("clock.you"), Left: &v.Left[v.Me], Board: s.board(v.Me),
		Secret: views.Secret(s.Shell, "duel.their_secret", g.Secret),
	}
	theirs := views.Sheet{
		Name: s.opponent(), Left: &v.Left[v.Me.Other()], Board: s.board(v.Me.Other()),
		Secret: views.OwnSecret(s.Shell, "duel.my_secret", g.MySecret),
	}
	verdicts := kit.Flow(0, s.ratingChange(), s.fairPlay(g, v.Verified))
	var cause string
	allowance := explain.Allowance(s.T, s.mail()) // a rematch may not last, or cannot be had
	if s.mail().Left().Spent() && g.Reason == board.ConnectionLost {
		cause, allowance = allowance, ""
	}
	return s.finale.View(s.Shell, views.Ending{
		Game:   g,
		Cause:  cause,
		More:   kit.Column(0, verdicts, s.heard(0), word, kit.When(allowance != "", kit.Note(allowance).In(look.Cow))),
		Aside:  aside,
		First:  rematch,
		Second: views.ReviewButton(s.Shell, func() { s.Review(g) }),
		Links:  []kit.View{decline, share, kit.When(toLobby.Press != nil, toLobby)},
		Body:   s.finale.Duel(s.Shell, g, mine, theirs),
	})
}

// rematch returns the button that offers, accepts or withdraws a rematch. The link that declines
// one, and the word on how things stand, are nil where there is no call for them.
func (s *Screen) rematch() (button, decline, word kit.View) {
	wish := func(id kit.ID, words text.ID, style kit.Style, w lobby.Wish) kit.Button {
		return kit.Button{ID: id, Words: s.T.T(words), Style: style, Press: func() {
			s.Room.Wish(w)
			s.Refresh()
		}}
	}
	say := func(id text.ID, role look.Role) kit.View {
		return kit.Text{Words: s.about(id), Font: kit.Detail, Bold: true, Color: role, OneLine: true}
	}
	sequel := explain.SequelOf(s.table().Record)
	first := wish("rematch", sequel.Offer, kit.Primary, lobby.Wants)
	switch v := s.table(); {
	case v.Disowned, s.mail().Left().Spent():
		first.Press = nil
	case !v.MayRematch():
		first.Press, word = nil, say(s.absence(), look.Muted)
	case v.Theirs == lobby.Wants:
		first.Words, word = s.T.T(sequel.Accept), say(sequel.Offered, look.Link)
		decline = wish("decline", "rematch.decline", kit.Link, lobby.Declines)
	case v.Mine == lobby.Wants:
		first = wish("withdraw", "rematch.withdraw", kit.Plain, lobby.Withdraws)
		word = say("rematch.waiting", look.Link)
	case v.Theirs == lobby.Declines:
		word = say("rematch.declined", look.Muted)
	}
	// A double click must not withdraw what its first half has offered.
	return kit.Latched(&s.latch, first.ID, first), decline, word
}

// A rating is what the duel has done to mine, or why that is not known.
type rating struct {
	ladder.RatingChange
	err error
}

// ratingChange shows once both players have signed the result.
func (s *Screen) ratingChange() kit.View {
	if !s.Now.Ladder.Carded {
		return nil
	}
	g := s.table().Record.Game
	r, known := s.rating.Get(s.Shell, true, func(context.Context) rating {
		change, err := s.RatingChange(g)
		return rating{RatingChange: change, err: err}
	})
	if !known || r.err != nil { // the ladder reports a profile that cannot be read
		return nil
	}
	words := kit.Head(explain.RatingChange(s.T, r.RatingChange), kit.Small)
	if r.After.Duels == 0 {
		words = kit.Note(s.T.T("ladder.unrated"))
	}
	return kit.Row(0, words, kit.Canvas{W: 14})
}

func (s *Screen) fairPlay(g store.Game, verified bool) kit.View {
	icon, role, id := look.IconCheck, look.Bull, text.ID("result.verified")
	switch {
	case g.Mode.AgainstComputer():
		return nil
	case g.Abandoned:
		icon, role, id = look.IconMinus, look.Muted, "result.abandoned"
	case g.Pending():
		return nil
	case !g.Confirmed:
		icon, role, id = look.IconWarning, look.Cow, "result.unconfirmed"
	case !verified:
		return nil
	}
	return kit.Row(5, kit.Icon(icon, role, 14), kit.Text{Words: s.T.T(id), Font: kit.Small, Color: role, OneLine: true})
}
