package store

import (
	"bytes"
	"testing"
	"time"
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
