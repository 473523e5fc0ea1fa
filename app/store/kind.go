package store

// A Mode names a kind of game. Its methods say what that kind is like.
type Mode string

// The modes.
const (
	ModeDuel       Mode = "duel"
	ModeComputer   Mode = "computer"
	ModeDaily      Mode = "daily"
	ModeArchive    Mode = "archive"
	ModePractice   Mode = "practice"
	ModePuzzle     Mode = "puzzle"
	ModeFriend     Mode = "friend"
	ModeHotSeat    Mode = "hotseat" // two people at one computer
	ModeRace       Mode = "race"
	ModeTournament Mode = "tournament"
)

// A Shape says which of a Game's fields a kind fills.
type Shape int

// The shapes. A mode that is not known has none of them.
const (
	ShapeSolo       Shape = iota + 1 // a secret and my guesses
	ShapePuzzle                      // the same, with Puzzle and Clues
	ShapeDuel                        // two boards, an Opponent and a receipt
	ShapeHotSeat                     // two boards and a HotSeatState
	ShapeRace                        // Race alone
	ShapeTournament                  // Tournament alone
)

// A kind is all that the store knows of a mode.
type kind struct {
	mode     Mode
	shape    Shape
	idPrefix string // if set, the IDs of this kind begin with it, and those of a kind without it do not
	list     list   // of an export
	// vet checks a game from outside by playing it again. It may mend the game.
	vet func(*Game) error
	// setting returns the place that names the game to return to. It is nil if the kind has none.
	setting func(*Settings) *GameID

	dated     bool // a game is one date's
	streak    bool // it counts for the streak
	linked    bool // it is opened by a link
	clued     bool // rows may come with it
	hinted    bool // it gives hints
	aided     bool // it lists the numbers that fit, warns of a wasted guess, and suggests one
	deletable bool // no streak, record or link rests on it
	computer  bool // the opponent is the computer
}

// kinds is in the order in which History offers them. A new one needs an entry in package explain too.
var kinds = []kind{
	{mode: ModeDuel, shape: ShapeDuel, list: mainList, vet: vetDuel},
	{mode: ModeComputer, shape: ShapeDuel, list: mainList, vet: vetDuel, computer: true},
	{
		mode: ModeDaily, shape: ShapeSolo, idPrefix: dayPrefix, list: mainList, vet: vetDated,
		setting: func(s *Settings) *GameID { return &s.Daily },
		dated:   true, streak: true,
	},
	{
		mode: ModeArchive, shape: ShapeSolo, idPrefix: dayPrefix, list: mainList, vet: vetDated,
		setting: func(s *Settings) *GameID { return &s.Archive },
		dated:   true,
	},
	{
		mode: ModePractice, shape: ShapeSolo, list: mainList, vet: vetSolo,
		setting: func(s *Settings) *GameID { return &s.Practice },
		clued:   true, hinted: true, aided: true, deletable: true,
	},
	{
		mode: ModePuzzle, shape: ShapePuzzle, idPrefix: puzzlePrefix, list: puzzleList, vet: vetPuzzle,
		linked: true, clued: true, hinted: true,
	},
	{
		mode: ModeFriend, shape: ShapeSolo, list: mainList, vet: vetSolo,
		setting: func(s *Settings) *GameID { return &s.Friend },
		linked:  true,
	},
	{
		mode: ModeHotSeat, shape: ShapeHotSeat, list: hotSeatList, vet: vetHotSeat,
		setting:   func(s *Settings) *GameID { return &s.HotSeat },
		deletable: true,
	},
	{mode: ModeRace, shape: ShapeRace, idPrefix: racePrefix, list: raceList, vet: vetRace, deletable: true},
	{
		mode: ModeTournament, shape: ShapeTournament, idPrefix: tournamentPrefix, list: tournamentList,
		vet: vetTournament, deletable: true,
	},
}

var unknownKind kind

func (m Mode) kind() *kind {
	for i := range kinds {
		if kinds[i].mode == m {
			return &kinds[i]
		}
	}
	return &unknownKind
}

// Modes lists every mode.
func Modes() []Mode {
	modes := make([]Mode, len(kinds))
	for i, k := range kinds {
		modes[i] = k.mode
	}
	return modes
}

// Shape returns that of the mode's games.
func (m Mode) Shape() Shape { return m.kind().shape }

// Dueled reports whether games of the mode have an opponent with a key, and a receipt.
func (m Mode) Dueled() bool { return m.Shape() == ShapeDuel }

// AgainstComputer reports whether that opponent is the computer, whose level stands as its name.
func (m Mode) AgainstComputer() bool { return m.kind().computer }

// AgainstPeer reports whether that opponent is another player, over the network.
func (m Mode) AgainstPeer() bool { return m.Dueled() && !m.AgainstComputer() }

// SharedScreen reports whether two people play the mode at this computer, so that neither is "I".
func (m Mode) SharedScreen() bool { return m.Shape() == ShapeHotSeat }

// TwoSided reports whether games of the mode have two boards.
func (m Mode) TwoSided() bool { return m.Dueled() || m.SharedScreen() }

// Deduced reports whether the clues of the mode's games leave one number, so
// that a game has a worked solution and its guesses are not graded.
func (m Mode) Deduced() bool { return m.Shape() == ShapePuzzle }

// CountsForStreak reports whether games of the mode do. Such a game is tied to
// today's date, and its difficulty is chosen anew each time.
func (m Mode) CountsForStreak() bool { return m.kind().streak }

// Linked reports whether games of the mode are opened by a link.
func (m Mode) Linked() bool { return m.kind().linked }

// Hinted reports whether games of the mode give hints.
func (m Mode) Hinted() bool { return m.kind().hinted }

// Aided reports whether games of the mode list the numbers that fit, warn of a wasted guess, and suggest one.
func (m Mode) Aided() bool { return m.kind().aided }

// Deletable reports whether games of the mode may be deleted. No streak, record or link rests on them.
func (m Mode) Deletable() bool { return m.kind().deletable }

// knowsSecret reports whether a game's ID gives its secret, so that one exported unfinished can go on.
func (k *kind) knowsSecret() bool { return k.dated || k.shape == ShapePuzzle }

// ReturnTo makes a game the one that its mode's page returns to. It does nothing for a game with peers.
func (s *Settings) ReturnTo(g Game) {
	switch k := g.Mode.kind(); {
	case k.shape == ShapePuzzle:
		*s.puzzleLink(g) = g.PuzzleName().Link() // it need not be stored yet, and its link makes it again
	case k.setting != nil:
		*k.setting(s) = g.ID
	}
}

// puzzleLink returns the setting that names a puzzle. Those of the day have a page of their own.
func (s *Settings) puzzleLink(g Game) *string {
	if g.PuzzleName().Day() > 0 {
		return &s.DayPuzzle
	}
	return &s.Puzzle
}

// ReturnsTo reports whether a game is the one that its mode's page returns to.
func (s Settings) ReturnsTo(g Game) bool {
	switch k := g.Mode.kind(); {
	case k.shape == ShapePuzzle:
		return *s.puzzleLink(g) == g.PuzzleName().Link()
	case k.setting != nil:
		return *k.setting(&s) == g.ID
	}
	return false
}
