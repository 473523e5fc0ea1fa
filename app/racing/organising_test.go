package racing

import (
	"testing"

	"bullpen/net/race"
	"bullpen/net/seats"
)

func TestOnlyConnectedBrowsersCountAsPhones(t *testing.T) {
	o := Organising{Away: map[seats.Key]bool{browserKey("away"): true}}
	for _, s := range []seats.Listed{{Key: browserKey("here")}, {Key: browserKey("away")}, {Key: browserKey("gone"), Gone: true}, {Key: seats.KeyOf("program")}} {
		o.Runners = append(o.Runners, race.Runner{Listed: s})
	}
	if got := o.Phones(); got != 1 {
		t.Errorf("%d phones", got)
	}
}
