package duel

import (
	"slices"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board/match"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/mesh"
)

// Strip is the duel's line at the foot of the window: the series, the watchers and the phrases.
func (s *Screen) Strip() kit.View {
	v := s.table()
	series := kit.Head(explain.Standing(s.T, v.Record), s.Pick(kit.Body, kit.Small)).Clipped()
	seat := s.Now.Cup.Entered
	if seat.Has(v.Pact) {
		series.Words = explain.CupScore(s.T, seat, v.Over)
	}
	decided := v.Record.Length.Decided(v.Series.Wins, v.Series.Losses) // the ending says so
	shown := !v.Over || v.Record.Length != match.Single && !decided || seat.Has(v.Pact) && seat.Unfinished()
	row := []kit.View{kit.When(series.Words != "" && shown, series)}
	if v.Record.Game.Mode.AgainstPeer() {
		row = append(row, s.way(), s.watchers(), kit.Grow(s.remark()))
		if phrases := s.phrases(); len(phrases) > 0 {
			row = append(row, kit.Align(0, 0.5, s.say(phrases[0], "say")))
		}
		more := kit.Button{
			ID: "table", Words: s.T.T("table.title"), Icon: look.IconDots, IconOnly: true, Compact: true,
			Press: s.showTable,
		}
		row = append(row, kit.Align(0, 0.5, more))
	}
	return kit.Row(12, row...)
}

// way says whether a duel by invitation is direct, relayed or mailed, and that one against a phone is so.
func (s *Screen) way() kit.View {
	v := s.table()
	if s.Phone {
		unrated := kit.When(!s.competing(), kit.Caption(s.T.T("phones.unrated"), kit.Detail)) // there it counts
		return kit.Row(4, kit.Icon(look.IconPhone, look.Muted, 18), unrated)
	}
	warning := func(words string) kit.View {
		return kit.Row(6, kit.Icon(look.IconWarning, look.Cow, 18), kit.Caption(words, kit.Detail).In(look.Cow))
	}
	if s.mailStuck() && !v.Settled {
		return warning(s.T.T("invite.mail_trouble"))
	}
	if left := s.mail().Left(); left.Scarce() && !v.Over {
		return warning(s.T.N("mailbox.left", int(left)))
	}
	if v.Record.Route.Way == "" || !v.Present {
		return nil
	}
	way := kit.Caption(explain.Way(s.T, v.Record.Route.Way), kit.Detail)
	return kit.Row(6, kit.Icon(look.IconSignal, look.Muted, 18), way)
}

// mail returns how the mailbox is doing, if the duel goes through one.
func (s *Screen) mail() mailbox.Status {
	if s.table().Record.Route.Way != mesh.Mailed || s.Now.Invitation == nil {
		return mailbox.Status{}
	}
	return s.Now.Invitation.Mail
}

// mailStuck reports whether that mailbox does not answer.
func (s *Screen) mailStuck() bool { return s.mail().Trouble != nil && !s.mail().Left().Spent() }

func (s *Screen) watchers() kit.View {
	if s.Now.Watch.Watchers == 0 {
		return nil
	}
	label := s.T.N("table.watchers", s.Now.Watch.Watchers)
	control := kit.Control{ID: "watchers", Label: label, Press: s.showTable, Radius: 9}
	return kit.Pressable(control, func(bool) kit.View {
		return kit.Row(6, kit.Icon(look.IconEye, look.Link, 18), kit.Caption(label, kit.Detail).In(look.Link))
	})
}

// remark shows the opponent's last phrase, and under it mine. After the end, the opponent's stands by the result.
func (s *Screen) remark() kit.View {
	v := s.table()
	mine := s.quote(s.T.T("clock.you"), v.Said, look.Muted, 1)
	return kit.Align(1, 0.5, kit.Column(0, kit.When(!v.Over, s.heard(1)), mine))
}

func (s *Screen) heard(align float32) kit.View {
	v := s.table()
	return kit.When(!s.Settings().Mute, s.quote(s.T.Short(lobby.Name(s.opponent()), 13), v.Heard, look.Text, align))
}

func (s *Screen) quote(name string, m lobby.Remark, role look.Role, align float32) kit.View {
	if m.Phrase == "" || m.Phrase == lobby.GoodLuck && s.table().Over {
		return nil
	}
	words := s.T.T("table.said", text.With{"Name": name, "Phrase": s.T.Phrase(m.Phrase)})
	return kit.Text{Words: words, Font: kit.Small, Bold: role == look.Text, Color: role, Align: align}.Clipped()
}

// phrases returns those that suit the moment, the likeliest first. While the guessing goes on there are none.
func (s *Screen) phrases() []lobby.Phrase {
	v := s.table()
	var fitting []lobby.Phrase
	switch {
	case !v.Listens || v.Said.Spent():
	case v.Over:
		fitting = []lobby.Phrase{lobby.GoodGame, lobby.WellPlayed, lobby.Thanks, lobby.MustGo}
	case v.Match.Picking():
		fitting = []lobby.Phrase{lobby.GoodLuck}
	}
	return fitting
}

func (s *Screen) say(p lobby.Phrase, id kit.ID) kit.Button {
	b := kit.Button{ID: id, Words: s.T.Phrase(p), Compact: true}
	if s.table().Said.Phrase != p {
		b.Press = func() {
			s.Dismiss()
			s.Unfocus()
			s.act(s.Room.Say(p))
		}
	}
	return b
}

// showTable offers all that is not a move: phrases, mute, watchers and blocking.
func (s *Screen) showTable() {
	s.Show(&shell.Dialog{Title: "table.title", Body: func() kit.View {
		v := s.table()
		abroad := v.Record.Game.Invited
		var phrases []kit.View
		for _, p := range s.phrases() {
			phrases = append(phrases, s.say(p, kit.ID("say-"+p)))
		}
		_, myGuest := s.Now.Phones.Guest(v.Record.Game.Opponent.ID) // who is removed, and not blocked
		mayHaveWatchers := !abroad && !s.Phone
		unwatchable := mayHaveWatchers && !v.Watchable && !s.Settings().Private
		return kit.Column(12,
			kit.When(len(phrases) > 0, kit.Flow(8, phrases...)),
			s.Toggles.Phrases(),
			kit.When(mayHaveWatchers, s.Toggles.Watchers()),
			kit.When(unwatchable, kit.Note(s.about("table.unwatchable"))),
			kit.When(abroad, kit.Note(s.T.T("invite.private"))),
			kit.When(s.Phone, kit.Note(s.T.T("phones.private"))),
			kit.When(!myGuest, kit.Align(0, 0, s.blockButton())),
		)
	}})
}

// blockButton blocks the opponent, or undoes that.
func (s *Screen) blockButton() kit.Button {
	who := store.Block(s.table().Record.Game.Opponent)
	blocked := slices.ContainsFunc(s.Now.Blocks, func(b store.Block) bool { return b.ID == who.ID })
	words := text.ID("room.block_named")
	if blocked {
		words = "room.unblock_named"
	}
	return kit.Button{ID: "block", Words: s.about(words), Style: kit.Outlined, Press: func() {
		s.Dismiss()
		views.Block(s.Shell, s.Blocker, who, !blocked)
		s.Refresh()
	}}
}
