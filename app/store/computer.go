package store

import (
	"context"
	"errors"
	"path/filepath"

	"bullpen/board/solver"
)

func computerFolder(level solver.Level) string { return "computer-" + string(level) }

// OpenComputer opens the profile of a computer opponent. That holds nothing that the
// player would miss, so a damaged one is rescued with no question asked.
func (p *Profile) OpenComputer(level solver.Level) (*Profile, error) {
	return OpenRescued(context.Background(), filepath.Join(p.dir, computerFolder(level)))
}

// OpenRescued is Open, after a Rescue if the profile needs one.
func OpenRescued(ctx context.Context, dir string) (*Profile, error) {
	p, err := Open(dir)
	if !errors.Is(err, ErrDamaged) {
		return p, err
	}
	if _, err := Rescue(ctx, dir); err != nil {
		return nil, err
	}
	return Open(dir)
}
