package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bullpen/board/course"
	"bullpen/net/duel"
	"bullpen/net/mesh"
	"bullpen/net/race"
)

func backupOf(tb testing.TB, p *Profile) []byte {
	tb.Helper()
	var file bytes.Buffer
	check(tb, p.Backup(&file))
	return file.Bytes()
}

func restore(t *testing.T, p *Profile, file []byte) Restored {
	t.Helper()
	b, err := OpenBackup(t.Context(), bytes.NewReader(file))
	check(t, err)
	r, err := p.Restore(t.Context(), b)
	check(t, err, b.Close())
	return r
}

func TestARestoreBringsTheWholePlayerAndKeepsWhatWasThere(t *testing.T) {
	from, to, ann, sibling := played(t), open(t, t.TempDir()), seed{1}.key(), seed{2}.key()
	meet(t, from, "ann's", ann)
	meet(t, from, mesh.ThisMachine, sibling)
	deal(t, from, ann, cardBetween(ann, from.Key(), 1, 0, 1), cardBetween(ann, sibling, 1, 0, 0))
	computer := subprofile(t, from, club)
	check(t, from.SetBlock(Block{ID: idOf(seed{3}.key())}, true), from.OpenRace(Organised{Opening: race.Opening{ID: duel.Hash{1}}}))
	check(t, from.SaveGame(Game{ID: "begun", Mode: ModePractice, Secret: "4271"}), to.SaveGame(daily(40, "0123")), to.SaveGame(daily(1, "5678")))
	check(t, from.SaveClass(fiveB))
	before, want := to.Key(), contents(t, from)
	want[DayID(40)] = contents(t, to)[DayID(40)]

	r := restore(t, to, backupOf(t, from))
	check(t, to.Close())
	to = open(t, to.dir)
	blocks, _ := to.Blocks()
	organised, _ := to.Organised()
	hand, _ := to.Deal(duel.Bookmark{})
	if others(t, to) != others(t, from) || !maps.Equal(contents(t, to), want) || !slices.Equal(ladder(t, to), ladder(t, from)) {
		t.Error("the player has changed on the way")
	}
	if r.Added != len(want)-1 || r.Games != len(want) || len(blocks) != 1 || organised.Opening.ID != (duel.Hash{1}) || len(hand.Cards) != 1 {
		t.Errorf("got %+v, %v, %+v and %+v", r, blocks, organised, hand)
	}
	if got := register(t, to); got != "[Ann Bob]" {
		t.Errorf("the class is %s", got)
	}
	if !subprofile(t, to, club).Key().Equals(computer.Key()) {
		t.Error("the computer is another")
	}
	// The one who shared the old machine no longer shares mine.
	deal(t, to, sibling, cardBetween(sibling, to.Key(), 2, 0, 0))
	if slices.Equal(ladder(t, to), ladder(t, from)) {
		t.Error("a duel with the old machine's player does not count")
	}
	restore(t, to, read(t, r.Old))
	if !to.Key().Equals(before) || len(contents(t, to)) != len(want) {
		t.Error("the player who was there cannot come back")
	}
}

func TestARestoredPlayerKeepsTheirStreakAndIsNeverRescuedAsTheOneBefore(t *testing.T) {
	from, to := open(t, t.TempDir()), open(t, t.TempDir())
	gaveUp, err := daily(1, "0123").Solo().GiveUp()
	check(t, err, from.SaveGame(daily(1, "2796")), to.SaveGame(daily(1).WithSolo(gaveUp)), copyFile(to.path(), filepath.Join(to.dir, "profile-v6.db")))
	restore(t, to, backupOf(t, from))
	stats, err := to.Stats(1)
	check(t, err, to.Close(), os.Truncate(to.path(), 100))
	if r, err := Rescue(t.Context(), to.dir); err != nil || r.Key || stats.Streak != 1 {
		t.Errorf("the streak is %d, and the rescue %+v, %v", stats.Streak, r, err)
	}
}

func TestAnOldBackupTakesNoGameBack(t *testing.T) {
	p := open(t, t.TempDir())
	var old []byte
	check(t, p.SaveGame(daily(1, "0123")), p.OpenRace(Organised{Opening: race.Opening{ID: duel.Hash{1}}}))
	playDuel(p.Key(), 0, wholeDuel, func(d Duel, kept int) {
		check(t, p.SaveDuel(d, kept))
		if !d.Game.Over() {
			old = backupOf(t, p)
		}
	})
	finished := largestRace()
	finished.Race.Rounds = finished.Race.Rounds[:1]
	check(t, p.SaveGame(daily(1, "0123", "2796")), p.CloseRace(&finished))
	games := exported(t, p)
	r := restore(t, p, old)
	open, _ := p.OpenDuels()
	if _, raced := p.Organised(); r.Added != 0 || r.Old != "" || exported(t, p) != games || len(open) > 0 || !errors.Is(raced, ErrNoGame) {
		t.Errorf("got %+v, with %v open, and %v", r, open, raced)
	}
}

func TestARestoredPlayerHoldsALaterCardThatTheMachineKnewAsAnothers(t *testing.T) {
	from, to, ann := open(t, t.TempDir()), open(t, t.TempDir()), seed{1}.key()
	file, later := backupOf(t, from), cardBetween(ann, from.Key(), 1, 0, 0)
	meet(t, to, "ann's", ann)
	_, err := to.AddHand(idOf(ann), duel.Hand{Cards: []duel.Card{later}, Next: duel.Bookmark{Count: 1}})
	check(t, err)
	restore(t, to, file)
	people, _ := to.People()
	deal(t, to, ann, later)
	if hand, _ := to.Deal(duel.Bookmark{}); len(hand.Cards) != 1 || people[0].Dealt.Count != 0 {
		t.Errorf("I deal %+v, and know %+v", hand, people)
	}
}

func TestAFileThatIsNoSoundBackupIsRefusedWithItsCause(t *testing.T) {
	p, scratch := played(t), t.TempDir()
	whole := backupOf(t, p)
	archive := func(comment string, profile []byte) []byte {
		var file bytes.Buffer
		w := gzip.NewWriter(&file)
		w.Comment = comment
		_, err := w.Write(profile)
		check(t, err, w.Close())
		return file.Bytes()
	}
	flipped := bytes.Clone(whole)
	flipped[len(flipped)/2] ^= 1
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, scratch)
	}
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"nothing":             {nil, ErrNotBackup},
		"an export":           {[]byte(exported(t, p)), ErrNotBackup},
		"another archive":     {archive("", nil), ErrNotBackup},
		"cut short":           {whole[:len(whole)-200], ErrBadBackup},
		"cut in its header":   {whole[:20], ErrBadBackup},
		"cut at its checksum": {whole[:len(whole)-6], ErrBadBackup},
		"a flipped bit":       {flipped, ErrBadBackup},
		"a damaged profile":   {archive(`{"bullpen_backup":1}`, read(t, p.path())[:3*os.Getpagesize()]), ErrBadBackup},
		"a newer one":         {archive(`{"bullpen_backup":2}`, nil), ErrNewerExport},
	} {
		if _, err := OpenBackup(t.Context(), bytes.NewReader(c.file)); !errors.Is(err, c.want) || len(filesIn(t, scratch)) > 0 {
			t.Errorf("%s: got %v, and %q is left", name, err, filesIn(t, scratch))
		}
	}
}

func TestAStoppedRestoreChangesNothing(t *testing.T) {
	p := open(t, t.TempDir())
	check(t, p.SaveGame(daily(40)))
	b, err := OpenBackup(t.Context(), bytes.NewReader(backupOf(t, played(t))))
	check(t, err)
	before, files := others(t, p)+exported(t, p), filesIn(t, p.dir)
	ctx, stop := context.WithCancel(t.Context())
	stop()
	_, err = p.Restore(ctx, b)
	check(t, b.Close())
	if !errors.Is(err, context.Canceled) || others(t, p)+exported(t, p) != before || !slices.Equal(filesIn(t, p.dir), files) {
		t.Errorf("got %v", err)
	}
}

func FuzzBackup(f *testing.F) {
	f.Add(backupOf(f, open(f, f.TempDir())))
	f.Fuzz(func(t *testing.T, file []byte) {
		if b, err := OpenBackup(t.Context(), bytes.NewReader(file)); err == nil {
			check(t, b.Close())
			if b.ID == "" {
				t.Error("a backup of nobody")
			}
		}
	})
}

func TestTheCourseTravelsInABackupAndNothingLearnedHereIsLost(t *testing.T) {
	from, to := open(t, t.TempDir()), open(t, t.TempDir())
	theirs, mine := course.Progress{}.With(course.Read, 5).With(course.Place, 1), course.Progress{}.With(course.Place, 3)
	check(t, from.Set(func(s *Settings) { s.Course = theirs }), to.Set(func(s *Settings) { s.Course = mine }))
	restore(t, to, backupOf(t, from))
	check(t, to.Close())
	if got := open(t, to.dir).Settings().Course; got != theirs.With(course.Place, 3) {
		t.Errorf("the course is at %v", got)
	}
}
