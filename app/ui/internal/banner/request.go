package banner

import (
	"time"

	"bullpen/app/explain"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/sound"
	"bullpen/net/lobby"
)

// request shows the oldest of the requests that wait for the player.
func (b *Banner) request(all []lobby.Request) notice {
	q := all[0]
	from, _ := b.Now.Peer(q.From)
	n := notice{
		subject: subject{title: "banner.knocks", who: q.From, terms: q.Terms, length: q.Length},
		name:    from.Name,
		detail:  explain.Score(b.T, from.Score),
		calls:   true,
	}
	if len(all) > 1 {
		n.detail = b.T.N("banner.more", len(all)-1)
	}
	n.buttons = []kit.Button{
		b.button("banner-decline", "rematch.decline", kit.Outlined, func() { b.askReason(from) }),
		b.button("accept", "banner.accept", kit.Primary, func() {
			err := b.Room.Admit(q)
			b.Refresh()
			if err == nil {
				b.toDuel()
			}
			b.Report(err)
		}),
	}
	if b.invited(q) {
		n.title = "banner.invited"
		decline := func() { b.Room.Decline(q.From, lobby.NotNow) } // the terms are my own, so no reason is asked
		n.buttons[0] = b.button("banner-decline", "rematch.decline", kit.Outlined, decline)
	} else if q.Challenge {
		n.title = "banner.challenges"
	}
	return n
}

// invited reports whether a request is that of my invitation's guest.
func (b *Banner) invited(q lobby.Request) bool {
	return b.Now.Invitation.Open() && b.Now.Invitation.Friend.ID == q.From
}

func (b *Banner) missed(q lobby.Request) notice {
	from, _ := b.Now.Peer(q.From)
	n := notice{subject: subject{title: "banner.missed", who: q.From}, name: from.Name}
	if q.Challenge {
		n.title, n.terms, n.length = "banner.missed_challenge", q.Terms, q.Length
	}
	forget := func() { b.Room.Decline(q.From, lobby.NotNow) }
	n.buttons = []kit.Button{b.button("banner-close", "dialog.close", kit.Outlined, forget)}
	if !b.AtLobby() {
		n.buttons = append(n.buttons, b.button("banner-lobby", "banner.to_lobby", kit.Plain, func() {
			forget()
			b.ToLobby()
		}))
	}
	return n
}

var reasons = map[lobby.Reason]text.ID{
	lobby.NotNow: "decline.not_now", lobby.OtherRules: "decline.rules",
	lobby.TooFast: "decline.too_fast", lobby.TooSlow: "decline.too_slow",
}

func (b *Banner) askReason(from play.Peer) {
	choice := func(id kit.ID, words text.ID, style kit.Style, act func()) kit.View {
		return b.button(id, words, style, func() {
			b.Dismiss()
			act()
		})
	}
	b.Show(&shell.Dialog{Title: "decline.title", Dismiss: "dialog.cancel", Body: func() kit.View {
		var choices []kit.View
		for _, reason := range lobby.Reasons {
			decline := func() { b.Room.Decline(from.ID, reason) }
			choices = append(choices, choice(kit.ID("reason-"+reason), reasons[reason], kit.Plain, decline))
		}
		if guest, mine := b.Now.Phones.Guest(from.ID); mine {
			remove := choice("remove", "race.remove", kit.Outlined, func() { b.RemoveGuest(guest) })
			return kit.Column(8, append(choices, remove)...)
		}
		return kit.Column(8, append(choices, choice("block", "room.block", kit.Outlined, func() {
			views.Block(b.Shell, b.Blocker, store.Block{ID: from.ID, Name: from.Name}, true)
		}))...)
	}})
}

// Changed calls a player who is looking elsewhere to a request or a rematch. Of several
// requests it tells only the first.
func (b *Banner) Changed(before play.Snapshot) {
	if len(b.Now.Requests) > 0 && len(before.Requests) == 0 {
		if q := b.Now.Requests[0]; q.Challenge && !b.invited(q) {
			b.call(shell.NotifyChallenge)
		} else {
			b.call(shell.NotifyGuest)
		}
	}
	if t := b.Now.Table; t != nil && t.Theirs == lobby.Wants && t.Mine != lobby.Wants && t.ID != b.calledTo {
		b.calledTo = t.ID // once, however often it is withdrawn and made again
		b.call(shell.NotifyRematch)
	}
}

// call rings at most once in a while, however many keys a pest may make.
func (b *Banner) call(n shell.Notification) {
	const gap = 10 * time.Second
	b.Mark(n)
	if time.Since(b.called[n]) < gap {
		return
	}
	if b.called == nil {
		b.called = map[shell.Notification]time.Time{}
	}
	b.called[n] = time.Now()
	b.Chime(sound.Turn)
	b.Notify(n)
}
