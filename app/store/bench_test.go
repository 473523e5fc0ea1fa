package store

import (
	"bytes"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"bullpen/board"
	"bullpen/board/solo"
)

// BenchmarkImport times a duel's share of an import, in a file of 2,000 and of 20,000.
func BenchmarkImport(b *testing.B) {
	perDuel := func(duels int) float64 {
		var file bytes.Buffer
		e := newExporter(&file)
		for n := range duels {
			var last Duel
			playDuel(seed{7}.key(), n, wholeDuel, func(d Duel, _ int) { last = d })
			check(b, e.add(last))
		}
		check(b, e.finish())
		p, start := open(b, b.TempDir()), time.Now()
		if n, err := p.Import(file.Bytes()); err != nil || n.Added != duels {
			b.Fatal(n, err)
		}
		return time.Since(start).Seconds() * 1000 / float64(duels)
	}
	few, many := perDuel(2_000), perDuel(20_000)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(few, "ms/duel")
	b.ReportMetric(many/few, "x-at-20000")
	if many/few > 1.5 {
		b.Errorf("a duel takes %.2f ms among 2,000, and %.2f ms among 20,000", few, many)
	}
}

// BenchmarkLargeProfile times what a start and History read of ten years of dailies and 2,000 duels.
func BenchmarkLargeProfile(b *testing.B) {
	p := open(b, b.TempDir())
	var games []Duel
	for day := solo.Day(1); day <= 3650; day++ {
		games = append(games, Duel{Game: daily(day, "0123", "4567", "8901", "2345", day.Secret())})
	}
	for n := range 2000 {
		var last Duel
		playDuel(p.Key(), n, wholeDuel, func(d Duel, _ int) { last = d })
		games = append(games, last)
	}
	check(b, p.update(func(tx *bolt.Tx) error { return putAll(b.Context(), tx, games) }))
	b.Run("audit", func(b *testing.B) {
		for b.Loop() {
			check(b, checkFile(p.path()))
		}
	})
	b.Run("filter", func(b *testing.B) {
		for b.Loop() {
			_, err := p.Stamps(Filter{Modes: []Mode{ModeDuel}, Results: []board.Outcome{board.Win, board.Loss}})
			check(b, err)
		}
	})
	b.Run("salvage", func(b *testing.B) {
		for b.Loop() {
			_, err := salvageFile(p.path())
			check(b, err)
		}
	})
}
