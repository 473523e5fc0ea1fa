package ui

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

func overlap(a, b kit.Rect) bool {
	return a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H
}

func TestADuelsEndingHasNoButtonWhereResignWas(t *testing.T) {
	for _, size := range []fyne.Size{shell.LeastSize, shell.UsualSize, {Width: 1400, Height: 560}} {
		s, c := newStage(t), newScene(match.Standard).play("4271 8052 0123 0123 1456 4567 2708 1489 8502 7241")
		s.frame.Resize(size)
		s.seat(c.table("Ox"))
		resign := s.places()["resign"]
		s.click("resign")
		confirm := s.places()["dialog.confirm"]
		s.seat(c.step(match.Host, duel.Guess{Code: "8052"}).table("Ox"))
		s.now.Table.Series = store.Score{Wins: 2, Losses: 1}
		s.shows("You won\nYou cracked the secret. Only one number was left for Ox to try.", "Series 2–1", "8, exact\n0, exact\n5, exact\n2, exact", "Their secret", "Your secret")
		s.lacks("Typed")
		places := s.places()
		for id, r := range places {
			if overlap(r, resign) || overlap(r, confirm) {
				t.Errorf("at %v, %s is where Resign was", size, id)
			}
		}
		if rematch, review := places["rematch"], places["review"]; rematch.Y != review.Y || rematch.W != review.W || rematch.W == 0 {
			t.Errorf("at %v, Rematch is at %v and Review at %v", size, rematch, review)
		}
		picture, empty := s.frame.Canvas().Capture(), s.surface.Palette.Color(look.Faint)
		for y := 0; y < int(size.Height); y += 8 {
			for x := 0; x < int(size.Width)-8; x += 8 {
				if picture.At(x, y) == empty && picture.At(x+8, y+8) == empty {
					t.Fatalf("at %v there is an empty tile at %d, %d", size, x, y)
				}
			}
		}
	}
}

func TestAClickMeantForTheNotepadMissesTheEndingsButtons(t *testing.T) {
	s := newStage(t)
	s.practise(board.Classic, "4271", "4271 ")
	s.sees("Review")
	review := s.places()["review"]
	s.practise(board.Classic, "0586", "")
	s.point(review)
	began := time.Now()
	s.types("0586 ")
	if _, armed := s.places()["review"]; armed && time.Since(began) < time.Second/2 {
		t.Error("Review can be pressed at once")
	}
	s.until(func() bool { return s.places()["review"] == review })
}

func TestTheEndingSaysHowCloseItWas(t *testing.T) {
	s := newStage(t)
	for want, c := range map[string]*scene{
		"You cracked the secret. Ox still had 216 numbers to choose from.":      newScene(match.Standard).play("4271 0586 1234 1234 0586"),
		"Ox cracked your secret. You still had 216 numbers to choose from.":     newScene(match.Standard).play("0586 4271 1234 0586"),
		"Ox resigned. Numbers still possible: 216 for you, and 5,040 for them.": newScene(match.Standard).play("0586 4271 1234").step(match.Guest, duel.Resign{}),
		"Nobody picked a secret in time.":                                       newScene(blitz).wait(31),
	} {
		s.seat(c.table("Ox"))
		s.shows("\n" + want + "\n")
	}
	s.sitTwo(match.Standard, seated+"1234 4271 ")
	s.shows("Player 2 won\nCracked in 1 guess. The other player still had 360 numbers to choose from.")
	s.practise(board.Classic, "4271", "1234 4271 ")
	s.shows("Cracked in 2 guesses. You picked it from 216 numbers that still fitted.")
	s.practise(board.Classic, "4270", "1234 5689 4271 1742 4370 ")
	s.clicks("give-up dialog.confirm")
	s.shows("You gave up. You were one guess away.")
}

func TestASecretThatINeverPickedIsNotCalledUnrevealed(t *testing.T) {
	s := newStage(t)
	table := newScene(blitz).wait(31).table("Ox")
	s.seat(table)
	s.shows("Your secret\nnot picked", "Their secret\nnot revealed")
	s.review(table.Record.Game)
	s.click("side.1")
	s.shows("Your secret\nnot picked")
}

func TestOnlyAnOpponentWhoSaidSoHasLeft(t *testing.T) {
	s := newStage(t)
	s.seat(newScene(colours).play("4271 0586 0586").table("Ox"))
	s.now.Table.Present = false
	s.shows("No connection to Ox")
	s.now.Network.Addrs = []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:24271")}
	s.shows("Your network is down")
	s.now.Table.Theirs = lobby.Left
	s.shows("Ox has left")
}

func TestASharedFriendsGameLeadsBackToItself(t *testing.T) {
	s := newStage(t)
	s.openLink(board.Classic, "1234 4271 ")
	s.click("share")
	s.GoTo(shell.PageDaily)
	s.follow(s.app.Clipboard().Content())
	s.shows("Play with a friend", "Cracked in 2 guesses")
}

func TestAToastCoversNoControlOfAGameAlone(t *testing.T) {
	for _, size := range []fyne.Size{shell.LeastSize, shell.UsualSize} {
		s := newStage(t)
		s.frame.Resize(size)
		s.practise(board.Classic, "4271", "4271 ")
		s.click("share")
		for _, next := range []kit.ID{"new", "rail.today"} {
			places, items := s.places(), s.surface.Outline().Items
			i := slices.IndexFunc(items, func(item kit.Item) bool { return strings.HasPrefix(item.Label, "Your result is copied") })
			for id, r := range places {
				if i < 0 || overlap(r, items[i].Inset(-18, -9)) {
					t.Fatalf("at %v the toast is missing, or covers %s", size, id)
				}
			}
			s.click(next)
		}
	}
}
