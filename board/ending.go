package board

// An Outcome is how a game ended for one player. It is empty until then.
type Outcome string

// The outcomes. A void duel has no winner and counts for neither.
const (
	Win  Outcome = "win"
	Loss Outcome = "loss"
	Void Outcome = "void"
)

// A Reason says why a game ended.
type Reason string

// The reasons. Giving up a solo game is Resigned.
const (
	Cracked        Reason = "cracked"
	OutOfTime      Reason = "time"
	Resigned       Reason = "resigned"
	Forfeit        Reason = "forfeit"
	Cheated        Reason = "cheated"
	NoSecret       Reason = "no-secret"
	ConnectionLost Reason = "connection-lost"
	OutOfGuesses   Reason = "out-of-guesses"
)

// Silent reports whether a duel can end for this reason with no word from one of its players.
func (r Reason) Silent() bool { return r == Forfeit || r == ConnectionLost || r == NoSecret }

// PlayedOut reports whether a game that ended for this reason was guessed to its end.
func (r Reason) PlayedOut() bool { return r == Cracked || r == OutOfGuesses }
