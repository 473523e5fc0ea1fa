package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"

	"bullpen/board/solver"
)

// ComputerName returns the name of a computer opponent's subprofile.
func ComputerName(level solver.Level) SubprofileName { return SubprofileName("computer-" + level) }

// computerFolders lists the folders in which, up to version 1.1, the computer
// opponents had whole profiles. Each is named as its subprofile is.
func (p *Profile) computerFolders() (names []SubprofileName) {
	for _, level := range solver.Levels {
		name := ComputerName(level)
		if info, err := os.Stat(p.computerFolder(name)); err == nil && info.IsDir() {
			names = append(names, name)
		}
	}
	return names
}

func (p *Profile) computerFolder(name SubprofileName) string {
	return filepath.Join(p.dir, string(name))
}

// moveComputersIn makes subprofiles of the computer folders, and deletes each folder once that is on the disk.
// One that cannot be moved now stays for the next opening, since the player's own games do not need it.
func (p *Profile) moveComputersIn() {
	for _, name := range p.computerFolders() {
		if p.takeInComputer(name) == nil {
			_ = os.RemoveAll(p.computerFolder(name)) // to take it in again changes nothing
		}
	}
}

// takeInComputer copies the key of a computer folder, and the duels that either side has not settled.
func (p *Profile) takeInComputer(name SubprofileName) error {
	computer, err := OpenReadOnly(p.computerFolder(name))
	if errors.Is(err, ErrDamaged) {
		computer, err = openCopy(filepath.Join(p.computerFolder(name), fileName))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer computer.Close() //nolint:errcheck // it was only read
	if computer.foreign {
		return nil // damage has taken its key, and no duel can go on without that
	}
	open, err := computer.OpenDuels()
	if err != nil {
		return err
	}
	return p.commit(func(tx *bolt.Tx) error {
		openHere, err := all[OpenDuel](tx.Bucket(openBucket))
		if err != nil {
			return err
		}
		theirs := subprofileCopy{subprofileRecord: subprofileRecord{Name: name, Seed: *computer.seed.Load()}}
		for _, unsettled := range append(open, openHere...) {
			switch d, err := computer.Duel(unsettled.ID); {
			case errors.Is(err, ErrNoGame) || theirs.has(unsettled.ID):
			case err != nil:
				return err
			default:
				theirs.duels = append(theirs.duels, d)
			}
		}
		_, err = merger{}.mergeSubprofile(tx, theirs)
		return err
	})
}
