package ui

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"

	"github.com/libp2p/go-libp2p/core/peer"

	"fyne.io/fyne/v2"

	"bullpen/app/internal/clock"

	"bullpen/app/ladder"
	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/ui/internal/history"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/watch"
	"bullpen/app/ui/kit"
	"bullpen/app/watching"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/rating"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

var current = lobby.FeaturesOf(lobby.Challenges, lobby.Phrases, lobby.Watching, lobby.Cards)

func player(seed byte, name lobby.Name) play.Peer {
	_, id := testKey(seed)
	return play.Peer{Peer: lobby.Peer{ID: id, Name: name, Features: current}}
}

// rated is an player with a ladder of the test's.
type rated struct {
	*ladder.Service
	rungs []ladder.Rung
}

func (r rated) Rungs() ([]ladder.Rung, error) { return r.rungs, nil }

// office shows a lobby with a player of every kind. The first two are those of a scene.
func (s *stage) office() []play.Peer {
	people := []play.Peer{
		player(1, "Lucky Calf"), player(2, longName), player(3, "Bold Bison"), player(4, "Office"), player(5, "Calm Yak"),
		player(6, "Quiet Ox"), player(7, "Тихий Бык"), player(8, "Quiet Ox"), player(9, "Loud Bull"),
	}
	for i := range 2 {
		people[i].Activity = lobby.Activity{Playing: true, Pairing: lobby.Pairing{With: people[1-i].ID, Terms: colours}}
	}
	people[2].Offer, people[2].Score = &lobby.Offer{Terms: colours}, store.Score{Wins: 4, Losses: 2, Duels: 6}
	people[3].Offer, people[3].Bot = &lobby.Offer{Terms: widest}, true
	people[4].Score, people[6].Away, people[7].Features, people[8].Blocked = store.Score{Wins: 3, Losses: 3, Duels: 6}, true, lobby.Features{}, true
	ratings := rated{Service: s.player.Ladder}
	for i, p := range append(people[:5:5], play.Peer{Peer: lobby.Peer{ID: s.now.Me, Name: s.now.Name}}) {
		ratings.rungs = append(ratings.rungs, ladder.Rung{Name: p.Name, Tag: lobby.Tag(p.ID), Rung: rating.Rung[peer.ID]{Player: p.ID, Rating: 1712 - 70*i, Duels: 31 - 6*i, Wins: 21 - 4*i, Provisional: i > 3}})
	}
	s.lobby.Ladder = ratings
	s.openLobby()
	s.now.Nearby = people
	s.sees("1572")
	return people
}

// asked puts a request before a player who is on Practice.
func (s *stage) asked(requests ...lobby.Request) {
	s.GoTo(shell.PagePractice)
	s.now.Nearby = []play.Peer{player(2, longName), player(3, "Bold Bison")}
	s.now.Nearby[0].Score, s.now.Nearby[1].Offer = store.Score{Wins: 12, Losses: 20, Duels: 32}, &lobby.Offer{Terms: colours}
	for i := range requests {
		requests[i].From = s.now.Nearby[i].ID
	}
	s.now.Requests = requests
}

func (s *stage) missed(q lobby.Request) {
	s.asked(q)
	s.now.Requests, s.now.Missed = nil, s.now.Requests
}

// watching shows a scene as a watcher gets it.
func (s *stage) watching(c *scene) {
	people := s.office()
	s.Visit(shell.PageDuel, &watch.Screen{
		Shell: s.Shell, Watch: func(context.Context, peer.ID, peer.ID) error { return nil }, Now: &s.now, Refresh: func() {}, Players: [2]play.Peer(people),
	})
	s.now.Watch.Watching = &watching.Watching{}
	if c != nil {
		v := c.sides[match.Host].View()
		v.At = clock.Now()
		s.now.Watch.Watching.Duel = &watching.Watched{View: duel.View{State: v.State, At: v.At, Left: v.Left, Running: v.Running}, Series: [2]int{2, 1}}
	}
}

func (s *stage) talkative(c *scene) {
	t := c.table(longName)
	t.Series, t.Listens, s.now.Watch.Watchers = store.Score{Wins: 12, Losses: 11, Duels: 23}, true, 10
	t.Said, t.Heard = lobby.Remark{Phrase: lobby.Thanks, Count: 1}, lobby.Remark{Phrase: lobby.WellPlayed, Count: 1}
	s.seat(t)
}

func (s *stage) rate(c *scene, change ladder.RatingChange) {
	s.talkative(c)
	s.now.Ladder.Carded = true
	s.duel.RatingChange = func(store.Game) (ladder.RatingChange, error) { return change, nil }
}

// offerBackup drops another player's backup on Settings, of a profile that has a game.
func (s *stage) offerBackup() {
	other, err := store.Open(s.tb.TempDir())
	path := filepath.Join(s.tb.TempDir(), "me"+store.BackupExtension)
	check(s.tb, err, other.Set(func(set *store.Settings) { set.Name, set.Language, set.Animations = longName, s.T.Language(), false }))
	check(s.tb, store.WriteFile(path, other.Backup), other.Close())
	s.openLink(board.Classic, "1234 ")
	s.GoTo(shell.PageSettings)
	s.settings.OpenDropped(path)
	s.sees(s.T.T("backup.confirm_title"))
}

func init() {
	maps.Copy(states, map[string]func(s *stage){
		"room": func(s *stage) {
			people := s.office()
			people[1].Name, people[3].Offer.Terms = "Wise Gaur", blitz
			s.now.Nearby, s.now.Requests = people[:7], []lobby.Request{{From: people[5].ID, Terms: match.Standard, Challenge: true}}
		},
		"room-full": func(s *stage) {
			s.office()
			s.now.Name = longName
			for i := range byte(40) {
				s.now.Nearby = append(s.now.Nearby, player(20+i, lobby.Name(fmt.Sprint("Desk ", i))))
			}
		},
		"room-challenging": func(s *stage) {
			to := s.office()[4].ID
			s.now.Bid.To, s.now.Bid = to, lobby.Bid{To: to, Terms: widest, Challenge: true}
		},
		"room-waiting": func(s *stage) {
			to := s.office()[3].ID
			s.now.Bid.To, s.now.Bid = to, lobby.Bid{To: to, Terms: widest, Asked: true}
		},
		"room-same-terms": func(s *stage) { s.office()[3].Name = longName; s.now.Offer = &lobby.Offer{Terms: widest} },
		"room-player":     func(s *stage) { s.click(kit.ID("more." + s.office()[2].ID.String())) },
		"room-computer":   func(s *stage) { s.office(); s.now.Offer = &lobby.Offer{Terms: blitz}; s.press(fyne.KeyC) },
		"ladder":          func(s *stage) { s.office(); s.click("tab.1") },
		"ladder-player": func(s *stage) {
			gone := s.office()[4].ID
			s.now.Nearby = nil
			s.click("tab.1")
			s.click(kit.ID("more." + gone.String()))
		},
		"room-namesakes": func(s *stage) {
			s.openLobby()
			s.now.Nearby = []play.Peer{player(1, "Ann"), player(2, "Аnn"), player(3, "محمد علي"), player(4, "محمد علي"), player(5, "Bob")}
		},
		"end-rated": func(s *stage) {
			s.rate(newScene(colours).play(midGame+" 4217"), ladder.RatingChange{After: rating.Rung[peer.ID]{Rating: 1488, Duels: 2, Provisional: true}, By: 112})
		},
		"end-unrated": func(s *stage) { s.rate(newScene(colours).play(midGame+" 4217"), ladder.RatingChange{}) },
		"end-flagged": func(s *stage) {
			s.rate(newScene(blitz).play("4271 0586 0568 9876").wait(30), ladder.RatingChange{After: rating.Rung[peer.ID]{Rating: 1430, Duels: 20}, By: -9})
		},
		"watch-one-sided": func(s *stage) {
			s.watching(newScene(widest).play("11234 00417 43211 11234"))
			s.now.Watch.Watching.Duel.OnlyBy = s.now.Watch.Watching.Duel.Pact.Guest
		},
		"watch-disputed": func(s *stage) {
			s.watching(newScene(colours).play(midGame))
			shown := s.now.Watch.Watching.Duel
			shown.OnlyBy = shown.Pact.Host
			s.now.Watch.Watching.Rival = &watching.Watched{View: newScene(colours).play(midGame + " 4217").table("").View, OnlyBy: shown.Pact.Guest}
			s.click("whose.1")
			s.sees(s.T.T("watch.target"))
		},
		"watch-pending": func(s *stage) { s.watching(outOfReach(66)) },
		"history-pending": func(s *stage) {
			check(s.tb, s.profile.SaveGame(outOfReach(66).table(longName).Record.Game))
			s.GoTo(shell.PageHistory)
		},
		"review-unmarked": func(s *stage) {
			s.Visit(shell.PageDuel, duelPage{s.window})
			s.review(newScene(blitz).play("4271 0586 0568 9876").wait(30).table("Quiet Ox").Record.Game)
			s.analysed()
		},
		"backup-offered":  func(s *stage) { s.offerBackup() },
		"backup-restored": func(s *stage) { s.offerBackup(); s.click("dialog.confirm"); s.sees(s.T.T("backup.restored")) },
		"ladder-empty":    func(s *stage) { s.openLobby(); s.click("tab.1"); s.sees(s.T.T("ladder.empty")) },
		"ladder-forgotten": func(s *stage) {
			s.openLobby()
			s.now.Ladder.Forgotten = []store.Block{{ID: player(1, "Ox").ID, Name: "Ox"}}
			s.click("tab.1")
			s.sees(s.T.T("ladder.left_out"))
		},
		"today-empty": func(s *stage) { s.GoTo(shell.PageToday); s.settle(); s.now.Network.Known = true },
		"today": func(s *stage) {
			people := s.office()
			s.clicks("rail.today daily")
			s.types("0123 " + string(s.solo.Solo.Today().Secret()) + " ")
			for i := range 4 {
				people[i].Daily = lobby.Daily{Day: s.solo.Solo.Today(), Guesses: 21 - i/2*16, Easy: i == 3}
			}
			s.GoTo(shell.PageToday)
			s.settle()
			s.now.Nearby, s.now.Network.Known = people, true
		},
		"banner-offers":    func(s *stage) { s.asked() },
		"banner-challenge": func(s *stage) { s.asked(lobby.Request{Terms: widest, Challenge: true}) },
		"banner-guests":    func(s *stage) { s.asked(lobby.Request{Terms: colours}, lobby.Request{Terms: colours}) },
		"banner-missed":    func(s *stage) { s.missed(lobby.Request{Terms: colours}) },
		"banner-lapsed":    func(s *stage) { s.missed(lobby.Request{Terms: colours, Challenge: true}) },
		"banner-decline": func(s *stage) {
			s.asked(lobby.Request{Terms: colours, Challenge: true})
			s.surface.Redraw()
			s.banner.Refresh = func() {}
			s.click("banner-decline")
		},
		"banner-dueling": func(s *stage) { s.asked(); s.now.Table = newScene(colours).table(longName) },
		"banner-rematch": func(s *stage) {
			s.talkative(newScene(widest).play("11234 00417 00417"))
			s.now.Table.Theirs = lobby.Wants
			s.review(s.now.Table.Record.Game)
			s.analysed()
		},
		"end-phrases":   func(s *stage) { s.talkative(newScene(colours).play(midGame + " 4217")) },
		"end-table":     func(s *stage) { s.talkative(newScene(colours).play(midGame + " 4217")); s.click("table") },
		"watch":         func(s *stage) { s.watching(newScene(colours).play(midGame)) },
		"watch-waiting": func(s *stage) { s.watching(nil) },
		"watch-over":    func(s *stage) { s.watching(newScene(widest).play("11234 00417 43211 11234")) },
		"watch-closed": func(s *stage) {
			s.watching(newScene(match.Standard).play(midGame))
			s.now.Nearby[0].Pairing, s.now.Nearby[1].Pairing = lobby.Pairing{}, lobby.Pairing{}
		},
		"opponent": func(s *stage) {
			s.veteran()
			s.history.Open(history.Opponents)
			s.click(kit.ID("rival." + player(0, "").ID.String()))
		},
		"settings-room": func(s *stage) {
			s.GoTo(shell.PageSettings)
			s.now.Blocks = []store.Block{{ID: player(2, "").ID, Name: longName}}
			s.now.Ladder.Forgotten = []store.Block{{ID: player(3, "").ID, Name: longName}}
			s.surface.Focus(kit.ID("unblock." + player(2, "").ID.String()))
		},
	})
}
