package progress

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bullpen/app/store"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/puzzle"
	"bullpen/board/solo"
)

// A shelf is a profile that counts the games read from it.
type shelf struct {
	*store.Profile
	t      *testing.T
	saved  int
	read   int
	onRead func()
}

func newShelf(t *testing.T) *shelf {
	p, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Close() })
	return &shelf{Profile: p, t: t, onRead: func() {}}
}

func (s *shelf) Game(id store.GameID) (store.Game, error) {
	s.read++
	s.onRead()
	return s.Profile.Game(id)
}

// played is practice whose secret is the first code, and whose guesses are the rest.
func played(codes string) store.Game {
	words := strings.Fields(codes)
	game := solo.Game{Rules: board.Classic, Secret: board.Code(words[0])}
	for _, guess := range words[1:] {
		game, _ = game.Guess(board.Code(guess))
	}
	return store.Game{Mode: store.ModePractice}.WithSolo(game)
}

// add saves games, a day apart.
func (s *shelf) add(games ...store.Game) {
	for _, g := range games {
		s.saved++
		g.ID, g.Started = store.GameID(fmt.Sprint("game-", s.saved)), solo.Day(s.saved).Start()
		if err := s.SaveGame(g); err != nil {
			s.t.Fatal(err)
		}
	}
}

// grade returns the first and the last report.
func (s *shelf) grade(topic Topic) (first, last Report) {
	s.t.Helper()
	var told []Report
	s.read = 0
	if err := Grade(s.t.Context(), s, topic, func(r Report) { told = append(told, r) }); err != nil {
		s.t.Fatal(err)
	}
	return told[0], told[len(told)-1]
}

const perfect, careless = "1564 0123 1456 1564", "1564 0123 0123 0123 1564"

func TestEachKindOfMistakeIsToldApart(t *testing.T) {
	for codes, want := range map[string][]Mistake{
		perfect:                              nil,
		careless:                             {Repeated, Repeated},
		"3958 2358 4258 3958":                {NoProbe},
		"4298 0765 9321 8934 4298":           {Weak},
		"4271 1234 5689 4270 4273 9865 4271": {Ignored, Missed},
	} {
		s, err := summarise(t.Context(), store.Stamp{}, played(codes))
		if err != nil || !slices.Equal(s.Mistakes, want) {
			t.Errorf("%s: %v, %v", codes, s.Mistakes, err)
		}
	}
}

func TestOnlyAGameOfMyOwnSkillIsInTheTrends(t *testing.T) {
	s, hinted, retried, daily := newShelf(t), played(careless), played("1564 1564"), played(careless)
	hinted.Hints, retried.Clues, daily.Mode = 1, hinted.Guesses[:1], store.ModeFriend
	s.add(played(careless), hinted, retried, daily, played("1564 0123"), played(perfect))
	first, r := s.grade(Practice)
	if first.Ungraded != 4 || first.Played != 0 || r.Ungraded != 0 || r.Played != 4 || r.Won != 4 || r.Rules != board.Classic {
		t.Errorf("first %+v, then %+v", first, r)
	}
	before, now, games := r.Skill.Ends()
	if len(r.Skill) != 2 || games != 1 || before >= 60 || now != 100 || len(r.Guesses) != 2 || r.Guesses[0].Value != 4 || r.Guesses[1].Value != 3 {
		t.Errorf("skill %v, guesses %v", r.Skill, r.Guesses)
	}
	if m, times := r.Commonest(); m != Repeated || times != 2 {
		t.Errorf("%s, %d times", m, times)
	}
	if _, duels := s.grade(Duels); duels.Played+duels.Ungraded != 0 {
		t.Errorf("duels: %+v", duels)
	}
}

func TestAGameThatILeftIsInNoTrendAndTheComputersTrendApart(t *testing.T) {
	s := newShelf(t)
	duel := func(mode store.Mode, codes string, result board.Outcome, reason board.Reason, confirmed bool) store.Game {
		g := played(codes)
		g.Mode, g.Result, g.Reason, g.Confirmed = mode, result, reason, confirmed
		return g
	}
	s.add(
		duel(store.ModeDuel, careless, board.Win, board.Cracked, true),
		duel(store.ModeDuel, "1564 0123", board.Loss, board.OutOfTime, true),
		duel(store.ModeDuel, "1564 0123 1456", board.Loss, board.Resigned, true),
		duel(store.ModeDuel, "1564 0123 1456", board.Loss, board.Forfeit, true),
		duel(store.ModeDuel, "1564 0123 1456", board.Win, board.Forfeit, false),
		duel(store.ModeDuel, "1564 0123", board.Win, board.Resigned, true),
		duel(store.ModePractice, "1564 0123 1456", board.Loss, board.Resigned, true),
		duel(store.ModeComputer, perfect, board.Win, board.Cracked, true),
		duel(store.ModeComputer, "1564 0123 1456", board.Win, board.OutOfTime, true),
	)
	for topic, want := range map[Topic][2]int{Duels: {5, 1}, Practice: {1, 0}, Computer: {2, 2}} {
		if _, r := s.grade(topic); r.Played != want[0] || len(r.Skill) != want[1] {
			t.Errorf("%s: %d are played, and the trend is %v", topic, r.Played, r.Skill)
		}
	}
}

func TestAGameIsGradedOnceWhateverStopsTheWork(t *testing.T) {
	s := newShelf(t)
	s.add(played(careless), played(careless), played(perfect))
	ctx, stop := context.WithCancel(t.Context())
	s.onRead = func() {
		if s.read == 2 {
			stop()
		}
	}
	if err := Grade(ctx, s, Practice, func(Report) {}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	first, whole := s.grade(Practice)
	if first.Ungraded != 2 || first.Skill[0].Value != 100 || s.read != 2 {
		t.Errorf("after a stop, read %d games and first told %+v", s.read, first)
	}
	same := func(r Report) bool {
		return r.Played == whole.Played && maps.Equal(r.Mistakes, whole.Mistakes) &&
			slices.EqualFunc(r.Skill, whole.Skill, func(a, b Point) bool { return a.At.Equal(b.At) && a.Value == b.Value })
	}
	if first, _ := s.grade(Practice); s.read != 0 || !same(first) {
		t.Errorf("read %d games again, for %+v", s.read, first)
	}
	path := filepath.Join(s.Dir(), "grades-practice.json")
	kept, _ := os.ReadFile(path)
	for _, content := range []string{string(kept[:len(kept)/2]), strings.Replace(string(kept), fmt.Sprint(`"method":`, method), `"method":0`, 1)} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, last := s.grade(Practice); s.read != 3 || !same(last) {
			t.Errorf("%.20s: read %d games, for %+v", content, s.read, last)
		}
	}
	if err := s.Delete([]store.GameID{"game-1", "game-2"}); err != nil {
		t.Fatal(err)
	}
	first, _ = s.grade(Practice)
	if kept, _ = os.ReadFile(path); first.Played != 1 || len(first.Mistakes) > 0 || strings.Contains(string(kept), "game-1") {
		t.Errorf("deleted games stay in %+v, or in %s", first, kept)
	}
}

func TestSmoothingKeepsATrendsOrderAndItsEnd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var rising Trend
		for i := range rapid.IntRange(1, 200).Draw(t, "games") {
			rising = append(rising, Point{time.Unix(int64(i), 0), float64(i)})
		}
		smooth := rising.Smooth(24)
		if len(rising) <= 24 && !reflect.DeepEqual(smooth, rising) || len(smooth) != min(24, len(rising)) || smooth[len(smooth)-1].At != rising[len(rising)-1].At {
			t.Fatalf("%v", smooth)
		}
		if !slices.IsSortedFunc(smooth, func(a, b Point) int { return int(a.Value - b.Value) }) {
			t.Fatalf("%v", smooth)
		}
	})
}

func TestAPuzzleIsRatedByItsFirstGuess(t *testing.T) {
	attempt := func(id store.GameID, codes string, hints int) store.Attempt {
		g := played(codes)
		return store.Attempt{ID: id, Rules: g.Rules, Puzzle: store.Pick{Level: puzzle.Easy}, Result: g.Result, Guesses: g.Guesses, Hints: hints}
	}
	givenUp := attempt("given up", "1564", 0)
	givenUp.Result = board.Loss
	p := Rate([]store.Attempt{
		attempt("only noted", "1564", 0), attempt("solved", "1564 1564", 0), attempt("order", "1564 1546 1564", 0),
		attempt("digit", "1564 1563", 0), attempt("hinted", "1564 1564", 1), givenUp,
	})
	sum := puzzle.Start
	for id, change := range p.Changes {
		if sum += change; id == "only noted" || (change > 0) != (id == "solved") {
			t.Errorf("%s changes the rating by %d", id, change)
		}
	}
	want := map[Mistake]int{WrongOrder: 1, WrongDigit: 1, Stuck: 2}
	if p.Played != 5 || p.Won != 1 || p.Rating != sum || len(p.Skill) != 6 || p.Skill[0].Value != 1000 || p.Changes["solved"] != 64 || len(p.Guesses) != 3 || !maps.Equal(p.Mistakes, want) {
		t.Errorf("%+v", p)
	}
}

func TestTheCoachNamesTheStepMissedInMostOfTheLatestGames(t *testing.T) {
	s := newShelf(t)
	coach := &Coach{Records: s}
	expect := func(want Advice) {
		t.Helper()
		if got, err := coach.Advise(t.Context()); got != want || err != nil {
			t.Errorf("got %+v (%v), want %+v", got, err, want)
		}
	}
	s.add(played("4271 4271"), played("4271 1234 5689")) // a lone guess, and an unfinished game
	expect(Advice{})
	overlooks, repeats := played("0123 4567 4589 4598 0123"), played("0123 0145 0145 0123")
	s.add(overlooks, repeats, overlooks)
	expect(Advice{Lesson: course.Nothing, Missed: 2, Games: 3})
	s.add(slices.Repeat([]store.Game{repeats}, recentGames-1)...)
	expect(Advice{Lesson: course.Read, Missed: recentGames - 1, Games: recentGames})
	if mean, err := Lately(s, board.Classic); math.Abs(mean-3.1) > 1e-9 || err != nil {
		t.Errorf("%v guesses lately (%v)", mean, err)
	}
}

func TestAfterOneGameTheCoachAgreesWithItsReview(t *testing.T) {
	s := newShelf(t)
	s.add(played("4271 1234 5689 1245 4270 4279 4271")) // 5689 misses an earlier lesson, and 4279 is the weaker
	if got, err := (&Coach{Records: s}).Advise(t.Context()); got.Lesson != course.Nothing || err != nil {
		t.Errorf("got %+v (%v)", got, err)
	}
}
