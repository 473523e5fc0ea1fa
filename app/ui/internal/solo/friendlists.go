package solo

import (
	"fmt"
	"slices"
	"strings"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/parts"
	"bullpen/board/solo"
)

// How many of each the Friends page lists. History has the rest of the numbers.
const latestFriends, latestReceived = 3, 8

func (s *friendScreen) readLists() (err error) {
	profile := s.Solo.Profile
	s.received = nil
	s.friends, err = profile.Friends()
	if err != nil {
		return err
	}
	blocks, err := profile.Blocks()
	if err != nil {
		return err
	}
	s.friends = slices.DeleteFunc(s.friends, func(f store.Friend) bool {
		return slices.ContainsFunc(blocks, func(b store.Block) bool { return b.ID == f.ID })
	})
	ids, err := profile.Find(store.Filter{Modes: []store.Mode{store.ModeFriend}})
	for _, id := range ids[:min(len(ids), latestReceived)] {
		g, err := profile.Glance(id)
		if err != nil {
			return err
		}
		s.received = append(s.received, g)
	}
	return err
}

// entry is a line of either list: what it is, a word on it, and what can be done with it.
func entry(icon kit.View, title kit.Text, detail string, action kit.Button) kit.View {
	title.Bold, title.Font, action.Compact = true, kit.Detail, true
	words := kit.Column(0, title.Clipped(), kit.Note(detail).Clipped())
	return kit.Row(8, icon, kit.Grow(words), kit.Align(1, 0.5, action))
}

// friendList has the people whom I have played by invitation.
func (s *friendScreen) friendList() kit.View {
	if len(s.friends) == 0 {
		return kit.Note(s.T.T("friend.nobody"))
	}
	var lines []kit.View
	for i, f := range s.friends {
		if i == latestFriends && !s.allFriends {
			words := s.T.T("friend.all", text.With{"Count": s.T.Number(len(s.friends))})
			all := kit.Button{ID: "all-friends", Words: words, Style: kit.Link, Press: func() { s.allFriends = true }}
			return kit.Column(8, append(lines, kit.Row(0, all, kit.Spring))...)
		}
		name := s.T.Known(f.ID, f.Name)
		again := kit.Button{ID: kit.ID(fmt.Sprint("invite-again.", i)), Words: s.T.T("friend.again"), Press: func() {
			if f.Terms.Validate() == nil { // an imported duel may have come without its receipt
				*s.Terms = f.Terms
			}
			s.Invite()
		}}
		avatar := kit.When(!s.Narrow, parts.Avatar(f.ID, name, 32))
		lines = append(lines, entry(avatar, kit.Text{Words: string(name)}, explain.Score(s.T, f.Score), again))
	}
	return kit.Column(8, lines...)
}

// numbersCard has the numbers that friends have sent me, and those that I have sent.
func (s *friendScreen) numbersCard() kit.View {
	var received, sent []kit.View
	for i, g := range s.received {
		open := kit.Button{ID: kit.ID(fmt.Sprint("received.", i)), Words: s.T.T("friend.open"), Press: func() {
			s.OpenLink(g.Link)
		}}
		state := s.T.N("duel.guesses", len(g.Guesses))
		if g.Over() {
			state = explain.Ending(s.T, g)
		} else {
			open.Words = s.T.T("course.continue")
		}
		received = append(received, entry(nil, kit.Text{Words: s.T.Date(g.Started.Local())}, state, open))
	}
	for i, link := range s.Settings().Sent {
		if c, err := solo.FindChallenge(link); err == nil {
			again := kit.Button{ID: kit.ID(fmt.Sprint("sent.", i)), Words: s.T.T("friend.copy_again"), Press: func() {
				s.send(link)
			}}
			kind := strings.Join(s.T.Kind(c.Rules), text.Dot)
			sent = append(sent, entry(nil, kit.Text{Words: string(c.Secret)}, kind, again))
		}
	}
	if len(received)+len(sent) == 0 {
		return nil
	}
	list := func(title text.ID, lines []kit.View) kit.View {
		return kit.When(len(lines) > 0, kit.Column(8, kit.Head(s.T.T(title), kit.Body), kit.Column(8, lines...)))
	}
	return s.card(14, list("friend.received", received), list("friend.sent", sent))
}

// send copies the message with a number of mine, and keeps its link.
func (a *Area) send(link string) {
	a.Set(func(set *store.Settings) { set.NoteSent(link) })
	a.Copy(explain.LinkMessage(a.T, "friend.message", link), "friend.copied")
}

// reply copies my result with a number of my own, of the same kind. A second press copies the same one.
func (s *gameScreen) reply() {
	if s.answer.Secret == "" {
		rules := s.game.Rules
		c, err := solo.NewChallenge(rules, rules.Random(s.Solo.Random), s.Solo.Random)
		if err != nil {
			s.Report(err)
			return
		}
		s.answer = c
	}
	link := s.answer.Link()
	s.Set(func(set *store.Settings) { set.NoteSent(link) })
	s.Copy(explain.ReplyMessage(s.T, link, s.game, s.Settings().Contrast), "friend.copied")
	s.Explain(s.T.T("friend.replied", text.With{"Code": string(s.answer.Secret)}))
}
