package racing

import (
	"testing"

	"bullpen/net/race"
)

func TestOnlyConnectedBrowsersCountAsPhones(t *testing.T) {
	o := Organising{Away: map[race.Key]bool{browserKey("away"): true}}
	o.Runners = []race.Runner{
		{Key: browserKey("here")}, {Key: browserKey("away")}, {Key: browserKey("gone"), Gone: true}, {Key: PeerKey("program")},
	}
	if got := o.Phones(); got != 1 {
		t.Errorf("%d phones", got)
	}
}
