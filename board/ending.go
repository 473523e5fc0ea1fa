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
