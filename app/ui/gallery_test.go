package ui

import (
	"context"
	"flag"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/play"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/app/ui/internal/history"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/notepad"
	"bullpen/board/solo"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
)

var shots = flag.String("shots", "", "a folder for pictures of every state")

const longName = "Широкоплечий Вымпельщик"

var (
	colours = match.Terms{Rules: board.Rules{Digits: 4, Format: board.Positions}, Clock: 300, Grace: 60}
	widest  = match.Terms{Rules: board.Rules{Digits: 5, Repeats: true, Format: board.Totals}, Clock: 3600, Increment: 30, Grace: 90}
	blitz   = match.Terms{Rules: board.Classic, Clock: 30, Grace: 5}
)

func (s *stage) openLobby(hosts ...lobby.Name) {
	s.Visit(shell.PageDuel, duelPage{s.window})
	s.now.Network = lan.Status{Addrs: []netip.AddrPort{netip.MustParseAddrPort("192.168.1.20:24271")}}
	for i, name := range hosts {
		_, id := testKey(byte(i))
		offer := &lobby.Offer{Terms: []match.Terms{colours, widest, match.Standard}[i%3]}
		s.now.Nearby = append(s.now.Nearby, play.Peer{Peer: lobby.Peer{ID: id, Name: name, Offer: offer}, Score: []store.Score{{Wins: 4, Losses: 2, Duels: 6}, {}}[i%2]})
	}
}

func (s *stage) openLink(rules board.Rules, keys string) {
	s.follow(solo.Challenge{Rules: rules, Secret: "4271"}.Link())
	s.types(keys)
	s.game()
}

// veteran fills the profile with a few weeks of games.
func (s *stage) veteran() {
	today := s.clock
	for ago := 30; ago > 0; ago-- {
		s.clock = today.AddDate(0, 0, -ago)
		g, _ := s.solo.Solo.TodaysDaily()
		for _, guess := range []board.Code{"0123", "4567", "8901", "2345", "6789", "0246", "1357"}[:3+ago*ago%5] {
			if ago%11 != 0 {
				g, _ = s.solo.Solo.Guess(g, guess)
			}
		}
		if ago == 15 {
			_, _ = s.solo.Solo.GiveUp(g)
		} else if ago%11 != 0 && ago != 8 {
			_, _ = s.solo.Solo.Guess(g, g.Secret)
		}
	}
	s.clock = today
	for i, name := range []lobby.Name{longName, "expert"} {
		d := newScene([]match.Terms{colours, match.Standard}[i]).play("4271 0586 1234 5678 0586").table(name).Record
		d.Game.Mode, d.Game.Started = []store.Mode{store.ModeDuel, store.ModeComputer}[i], today.Add(-time.Hour*time.Duration(i))
		_, d.Game.Opponent.ID = testKey(byte(i))
		check(s.tb, s.profile.SaveDuel(d, 0))
	}
}

func (s *stage) analysed() {
	s.until(func() bool {
		return strings.Contains(s.words(), s.T.T("review.skill")) || strings.Contains(s.words(), s.T.T("review.no_guesses"))
	})
}

// hostOn sets the lobby's form to some terms.
func (s *stage) hostOn(terms match.Terms) {
	s.Set(func(set *store.Settings) { set.Terms = terms })
	s.lobby.RecallTerms()
}

// withAGap is a profile whose second game cannot be read.
type withAGap struct{ *store.Profile }

func (p withAGap) Find(f store.Filter) ([]store.GameID, error) {
	ids, err := p.Profile.Find(f)
	ids[1] = "gone"
	return ids, err
}

// outOfReach is a duel whose guest is on turn, with half a minute, and has been cut off for some seconds.
func outOfReach(seconds int) *scene {
	c := newScene(match.Terms{Rules: board.Classic, Clock: 30, Grace: 60}).play("4271 0586 1234")
	c.cut = true
	return c.wait(seconds)
}

const damagedPath = `C:\Users\Ann\AppData\Roaming\bullpen\profile.db`

// offerRescue puts the offer for a damaged profile in the window's place.
func (s *stage) offerRescue(failure error) {
	rescued := store.Rescued{Games: 412, Lost: []store.GameID{"day-12", store.GameID(duel.Hash{0xab}.String())}, Key: true, Old: damagedPath}
	offer := play.Rescue{Texts: s.T, Path: damagedPath, Save: func(context.Context) (store.Rescued, error) { return rescued, failure }}
	s.surface = showRescue(s.Context(), &program{app: s.app, frame: s.frame}, offer, s.do).surface
}

const midGame = "9508 4217 0123 1234 4567 5678 8219 0958"

var states = map[string]func(s *stage){
	"lobby-empty": func(s *stage) { s.openLobby() },
	"lobby":       func(s *stage) { s.openLobby("Quiet Ox", "Тихий Бык") },
	"lobby-full": func(s *stage) {
		s.openLobby(longName, "Ox", "Ox", "**<b>Ann</b>**", "", "Toro Veloz")
		s.hostOn(widest)
		s.now.Offer = &lobby.Offer{Terms: widest}
		s.now.Network.Outdated = []netip.Addr{netip.MustParseAddr("192.168.1.7")}
	},
	"lobby-offline": func(s *stage) {
		s.openLobby()
		s.now.Network.Addrs = []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:24271")}
	},
	"lobby-twin": func(s *stage) {
		s.openLobby()
		s.now.Network.Twins = []netip.Addr{netip.MustParseAddr("192.168.1.7")}
	},
	"lobby-renew": func(s *stage) {
		s.openLobby()
		s.now.Network.Twins = []netip.Addr{netip.MustParseAddr("192.168.1.7")}
		s.click("renew")
	},
	"lobby-blind":    func(s *stage) { s.openLobby(); s.now.Network = lan.Status{Known: true} },
	"lobby-trouble":  func(s *stage) { s.openLobby(); s.click("trouble") },
	"lobby-address":  func(s *stage) { s.openLobby(); s.click("address") },
	"lobby-clock":    func(s *stage) { s.openLobby(); s.hostOn(widest); s.click("custom") },
	"lobby-computer": func(s *stage) { s.openLobby(); s.click("computer") },
	"picking":        func(s *stage) { s.seat(newScene(widest).wait(4).table(longName)); s.duel.Draft.Code = "42" },
	"picked":         func(s *stage) { s.seat(newScene(colours).play("4271").table("Quiet Ox")) },
	"duel": func(s *stage) {
		s.taught()
		s.seat(newScene(colours).play(midGame).wait(40).table("Quiet Ox"))
		s.duel.Draft.Code = "42"
		s.now.Table.Record.Game.Notes = notepad.Pad{}.PressDigit(0).PressDigit(3).PressDigit(2).PressDigit(2).PressCell(3, 7).PressCell(1, 1).PressCell(1, 1)
	},
	"duel-five": func(s *stage) {
		s.seat(newScene(widest).play("11234 00417 43211 51111 56789 11678 00471").table(longName))
	},
	"duel-long": func(s *stage) {
		s.seat(newScene(widest).play("11234 00417 " + strings.Repeat("43211 51111 ", 100)).table("Ox"))
	},
	"duel-urgent": func(s *stage) { s.seat(newScene(blitz).play("4271 0586 1234 5678").wait(14).table("Quiet Ox")) },
	"duel-resign": func(s *stage) {
		s.seat(newScene(colours).play(midGame).table("Ox"))
		s.duel.AskToQuit(nil)
	},
	"reconnecting": func(s *stage) {
		c := newScene(colours).play(midGame)
		c.cut = true
		s.seat(c.step(match.Host, duel.Link{}).step(match.Host, duel.Guess{Code: "4271"}).wait(9).table("Quiet Ox"))
	},
	"awaiting-move": func(s *stage) { s.seat(outOfReach(40).table(longName)) },
	"last-try":      func(s *stage) { s.seat(outOfReach(61).table(longName)) },
	"offline-last-try": func(s *stage) {
		s.seat(outOfReach(0).step(match.Host, duel.Link{}).wait(61).table(longName))
	},
	"awaiting-flag": func(s *stage) {
		s.seat(newScene(blitz).play("4271 0586 1234").table(longName))
		s.now.Table.Left[match.Guest] = 0
	},
	"end-abandoned": func(s *stage) {
		s.seat(outOfReach(0).step(match.Host, duel.Unknown{}).table(longName))
		s.now.Table.Record.Game.Abandoned, s.now.Table.Present = true, true
	},
	"rescue": func(s *stage) { s.offerRescue(nil) },
	"rescue-failed": func(s *stage) {
		s.offerRescue(&store.Error{Path: damagedPath, Err: fs.ErrPermission})
		s.click("rescue")
		s.sees(s.T.T("error.permission"))
	},
	"rescued": func(s *stage) {
		s.offerRescue(nil)
		s.click("rescue")
		s.sees(s.T.T("rescue.done"))
	},
	"history-unreadable": func(s *stage) {
		s.veteran()
		s.history.Records = withAGap{s.profile}
		s.GoTo(shell.PageHistory)
		s.sees(s.T.T("history.unreadable"))
		s.Hush()
	},
	"end-won": func(s *stage) {
		s.seat(newScene(colours).play(midGame + " 4217").table(longName))
		s.now.Table.Theirs = lobby.Wants
	},
	"end-lost": func(s *stage) {
		s.seat(newScene(widest).play("11234 00417 43211 11234").table("Quiet Ox"))
		s.now.Table.Mine = lobby.Wants
	},
	"end-time": func(s *stage) { s.seat(newScene(blitz).play("4271 0586").wait(30).table("Quiet Ox")) },
	"end-resigned": func(s *stage) {
		s.seat(newScene(colours).play(midGame).step(match.Guest, duel.Resign{}).table("Quiet Ox"))
	},
	"end-void": func(s *stage) { s.seat(newScene(blitz).wait(31).table("Quiet Ox")) },
	"end-forfeit": func(s *stage) {
		c := newScene(blitz).play("4271 0586 1234")
		c.cut = true
		s.seat(c.wait(11).table("Quiet Ox"))
	},
	"end-connection": func(s *stage) {
		c := newScene(blitz).play("4271 0586 1234")
		c.cut = true
		c.wait(11).cut = false
		s.seat(c.wait(2).table("Quiet Ox"))
	},
	"end-cheated": func(s *stage) {
		s.seat(newScene(colours).play(midGame + " 4217").table("Quiet Ox"))
		s.now.Table.Record.Game.Reason, s.now.Table.Record.Game.Secret, s.now.Table.Verified = board.Cheated, "", false
	},
	"daily-first": func(s *stage) { s.GoTo(shell.PageDaily); s.game() },
	"daily-easy":  func(s *stage) { s.GoTo(shell.PageDaily); s.click("difficulty.0") },
	"daily-won": func(s *stage) {
		s.veteran()
		s.GoTo(shell.PageDaily)
		s.types("0123 4567 8901 " + string(s.solo.Solo.Today().Secret()) + " ")
		s.game()
	},
	"daily-overnight": func(s *stage) {
		s.GoTo(shell.PageDaily)
		s.types("0123 ")
		s.game()
		s.clock = s.clock.AddDate(0, 0, 1)
	},
	"daily-no-clock": func(s *stage) { s.clock = time.Unix(0, 0); s.GoTo(shell.PageDaily) },
	"practice-hint": func(s *stage) {
		s.solo.Resume(s.solo.Solo.NewPractice(widest.Rules))
		s.types("01234 56789 01256 34701 ")
		s.game()
		s.click("hint")
		s.until(func() bool { return !strings.Contains(s.words(), s.T.T("hint.thinking")) })
	},
	"friend":      func(s *stage) { s.GoTo(shell.PageFriends); s.types("4271 "); s.Hush() },
	"friend-easy": func(s *stage) { s.openLink(colours.Rules, "1234 5689 42") },
	"friend-lost": func(s *stage) { s.openLink(board.Classic, strings.Repeat("1234 ", solo.NormalGuesses)) },
	"review": func(s *stage) {
		s.openLink(board.Classic, "1234 5689 1245 4270 4271 ")
		s.review(s.game())
		s.analysed()
		s.reveal("remark.1.0")
	},
	"review-duel": func(s *stage) {
		s.Visit(shell.PageDuel, duelPage{s.window})
		s.review(newScene(colours).play(midGame + " 4217").table("Quiet Ox").Record.Game)
		s.analysed()
	},
	"history-empty": func(s *stage) { s.GoTo(shell.PageHistory) },
	"history":       func(s *stage) { s.veteran(); s.GoTo(shell.PageHistory) },
	"statistics":    func(s *stage) { s.veteran(); s.history.Open(history.Statistics) },
	"opponents":     func(s *stage) { s.veteran(); s.history.Open(history.Opponents) },
	"rules":         func(s *stage) { s.GoTo(shell.PageRules) },
	"rules-faq":     func(s *stage) { s.GoTo(shell.PageRules); s.click("tab.1") },
	"rules-keys":    func(s *stage) { s.GoTo(shell.PageRules); s.click("tab.2") },
	"settings":      func(s *stage) { s.GoTo(shell.PageSettings) },
	"about":         func(s *stage) { s.GoTo(shell.PageSettings); s.reveal("about") },
	"contrast": func(s *stage) {
		s.Set(func(set *store.Settings) { set.Contrast = true })
		s.seat(newScene(colours).play(midGame).table("Quiet Ox"))
	},
}

// TestGallery draws every state in every language, theme and size, and fails on
// text that is cut short, out of the window or not translated. With -shots it
// also saves the pictures.
func TestGallery(t *testing.T) {
	rawID := regexp.MustCompile(`^[a-z]+\.[a-z_0-9]+$|<no value>|{{`)
	for name, setUp := range states {
		for _, language := range text.Languages {
			t.Run(name+"/"+string(language), func(t *testing.T) {
				s := newStage(t)
				s.SetLanguage(language)
				setUp(s)
				s.settle()
				sizes := []fyne.Size{shell.LeastSize, shell.UsualSize, shell.RoomySize, {Width: 1400, Height: 560}, {Width: 3840, Height: 2160}}
				if strings.HasPrefix(name, "projector") {
					s.lookAtProjector()
					sizes = []fyne.Size{{Width: 1024, Height: 768}, {Width: 1280, Height: 720}, {Width: 800, Height: 600}, {Width: 1920, Height: 1080}}
				}
				for i, size := range sizes {
					s.frame.Resize(size)
					s.surface.Redraw()
					outline := s.surface.Outline()
					for _, item := range outline.Items {
						if rawID.MatchString(item.Label) && !strings.HasSuffix(item.Label, ".json") && item.Label != mailbox.Public.Name() || item.Label == "" && !slices.Contains([]kit.ID{"link", "path", "address.field", "filter", "relay", "forwarded", "secrets", "class-name", "class-list", "title"}, item.ID) || item.X < 0 || item.X+item.W > size.Width+1 {
							outline.Flaws = append(outline.Flaws, fmt.Sprintf("%+v", item))
						}
					}
					if len(outline.Flaws) > 0 {
						t.Errorf("at %v: %q", size.Width, outline.Flaws)
					}
					if *shots != "" && i < 2 {
						s.photograph(fmt.Sprintf("%s-%s-%v", name, language, size.Width))
					}
				}
			})
		}
	}
}

func (s *stage) photograph(name string) {
	for _, theme := range []store.Theme{store.Dark, store.Light} {
		s.Set(func(set *store.Settings) { set.Theme = theme })
		s.ApplyAppearance()
		s.surface.Palette = look.NewPalette(theme == store.Dark, s.Settings().Contrast) // the rescue has a surface of its own
		s.surface.Redraw()
		encoder := png.Encoder{CompressionLevel: png.BestSpeed}
		check(s.tb, os.MkdirAll(*shots, 0o750), store.WriteFile(filepath.Join(*shots, name+"-"+string(theme)+".png"), func(w io.Writer) error {
			return encoder.Encode(w, s.frame.Canvas().Capture())
		}))
	}
}
