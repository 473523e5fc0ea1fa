//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"bullpen/board/notepad"
)

// The marks that both hands make on the guesses 1234 and 5670, against 4271.
var pencilled = []string{
	"1, marked as a cow\n2, marked as a bull\n3, struck out\n4\n1 bull, 2 cows", "5, struck out\n6\n7, marked as a bull\n0\n1 bull, 0 cows",
	"1: certainly in", "1, first: not here", "2, second: here", "3: struck out", "7, third: here", "4, first: maybe here", "9: no note",
}

// findsItsMarks kills the window, and checks the marks in the next one and then in the export. win ends the game.
func (w *window) findsItsMarks(win func(*window)) {
	w.tb.Helper()
	w.sees(pencilled...)
	w = w.revive()
	w.sees(pencilled...)
	win(w)
	w.sees("You won", "Cracked in 3 guesses")
	quit(w)
	if notes := w.export()[0].Notes; notes.Cells[1][2] != notepad.Here || notes.Cells[0][1] != notepad.NotHere || notes.Digits[3] != notepad.Out {
		w.tb.Errorf("exported %v", notes)
	}
}

func challenged(h *host) *window {
	return h.open(strings.TrimSpace(h.start("challenge", "4271").result()))
}

func TestAGameWithPencilMarksByMouseAloneOutlivesAKill(t *testing.T) {
	w := challenged(alone(t))
	w.click("key.1", "key.2", "key.9", "key.4", "slot.2", "key.3", "submit")
	w.tap("5670")
	w.click("tile.1.1", "tile.1.1", "tile.1.2", "tile.1.2", "tile.1.2", "tile.1.3", "note.1.4")
	w.rightClick("tile.2.1", "note.3.7", "note.3.7")
	w.click("clear")
	w.lacks("struck out")
	w.click("undo", "note.0.9", "undo", "undo", "redo")
	w.findsItsMarks(func(w *window) { w.tap("4271") })
}

func TestAGameWithPencilMarksByKeyboardAloneOutlivesAKill(t *testing.T) {
	w := challenged(alone(t))
	keys := func(names string) { w.press(strings.Fields(names)...) }
	keys("1 2 space 4")
	w.sees("Typed: 12_4")
	keys("Left Left 3 Return 5 6 7 0 Return")
	keys("F6 x Up space space Right space space space Right space")
	keys("F2 Right Right Right Right Down space Right Right Right Down Down shift+space x Escape")
	keys("shift+9 shift+9")
	w.sees("9: certainly in")
	keys("ctrl+z ctrl+z ctrl+z ctrl+y ctrl+z ctrl+shift+z")
	w.findsItsMarks(func(w *window) { w.enter("4271") })
}

func TestPencilMarksInADuelOutliveAKillAndADraftFromBeforeTheTurnIsReplaced(t *testing.T) {
	first, second := pick(meet(pair(t)))
	second.enter("5678")
	second.sees("It is not your turn", "Typed: 5678, selected")
	first.enter("1234")
	second.sees("Your turn", "Typed: 5678, selected")
	second.enter("3490")
	second.sees("3\n4\n9\n0\n0 bulls, 1 cow")
	second.click("tile.1.1", "tile.1.2", "tile.1.2")
	marked := "3, struck out\n4, marked as a cow\n9\n0\n"
	second.sees(marked, "1\n2\n3\n4\nnothing", "1\n2\n3\n4\n5\nDelete") // neither the opponent's row nor the keypad has a mark
	second.revive().sees(marked, "4, second: not here")
}

func TestAPlayerWhoIsUnpluggedIsNotToldThatTheOtherHasLeft(t *testing.T) {
	first, second := pick(meet(pair(t)))
	first.enter("0586")
	first.sees("Fair play verified")
	second.sees("Fair play verified")
	first.unplug()
	first.sees("Your network is down")
	second.sees("No connection to")
	first.lacks("has left")
}

// sitTwo starts a duel at one computer from the lobby, with the secrets 4271 and 0586.
func (w *window) sitTwo() {
	w.tb.Helper()
	w.click("hotseat", "dialog.confirm")
	w.sees("Player 2, look away")
	w.click("lift")
	w.enter("4271")
	w.sees("Player 1, look away")
	w.press("Return")
	w.enter("0586")
	w.sees("Both secrets are sealed")
	w.press("Return")
}

func TestTwoAtOneComputerOutliveAKillAndStayOutOfTheRecord(t *testing.T) {
	w := alone(t).open()
	w.sitTwo()
	w.enter("1234")
	w.enter("1234")
	w.click("tile.1.3")
	w.sees("3, struck out")

	w = w.revive()
	w.click("hotseat", "dialog.confirm")
	w.sees("The clocks are stopped")
	winner, secret := "Player 1", "0586"
	if strings.Contains(w.words(), "Player 2 is to guess") {
		winner, secret = "Player 2", "4271"
	}
	w.click("lift")
	w.sees("3, struck out", "1 bull, 2 cows", "nothing")
	w.enter(secret)
	w.sees(winner+" won", "Had to crack\n0\n5\n8\n6\n", "Had to crack\n4\n2\n7\n1\n")
	w.click("rail.history")
	w.sees("Two at one computer: " + winner + " won")
	w.click("tab.2")
	w.sees("after your first duel")
}
