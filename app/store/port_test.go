package store

import (
	"net/netip"
	"reflect"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"bullpen/net/duel"
	"bullpen/net/race"
)

func TestARaceOfVersion1_1HandsItsAddressToTheWebPort(t *testing.T) {
	const site = `{"code":"k7mq","host":"127.0.0.1","port":24281,"shown":"10.8.0.2",` +
		`"started":"2026-10-01T09:00:00Z","touched":"2026-10-01T09:30:00Z"}`
	p, started := open(t, t.TempDir()), time.Date(2026, 10, 1, 9, 0, 0, 0, time.UTC)
	check(t, p.OpenRace(Organised{Opening: race.Opening{ID: duel.Hash{1}}}))
	check(t, p.update(func(tx *bolt.Tx) error { return tx.Bucket(raceBucket).Put(timesKey, seal(timesKey, []byte(site))) }))
	check(t, p.update(func(tx *bolt.Tx) error { return putFormat(tx, formatOfV11) }), p.Close())

	p = open(t, p.dir)
	port, portErr := p.WebPort()
	organised, raceErr := p.Organised()
	check(t, portErr, raceErr)
	want := WebPort{
		Code:    "k7mq",
		Host:    netip.MustParseAddr("127.0.0.1"),
		Port:    24281,
		Shown:   netip.MustParseAddr("10.8.0.2"),
		Kinds:   []string{"race"},
		Touched: started.Add(30 * time.Minute),
	}
	if !reflect.DeepEqual(port, want) || organised.Times != (RaceTimes{Started: started, Touched: want.Touched}) {
		t.Errorf("got %+v and %+v", port, organised.Times)
	}
}

func TestARestoreBringsNoWebPort(t *testing.T) {
	from, to := open(t, t.TempDir()), open(t, t.TempDir())
	check(t, from.SaveWebPort(&WebPort{Code: "k7mq", Kinds: []string{"duel"}, Touched: time.Now()}))
	restore(t, to, backupOf(t, from))
	if port, err := to.WebPort(); err != nil || port.Code != "" {
		t.Errorf("got %+v, %v", port, err)
	}
}
