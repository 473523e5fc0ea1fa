package store

import (
	"cmp"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"

	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// The reasons for which a class is not read or changed.
var (
	ErrNoClass     = errors.New("no such class")
	ErrClassRacing = errors.New("the class is in a race")
	ErrNameTaken   = errors.New("another pupil of the class has that name")
)

// unblamed returns one of those as it is, since it is no fault of the profile's.
func unblamed(err error) error {
	for _, refusal := range []error{ErrNoClass, ErrClassRacing, ErrNameTaken} {
		if errors.Is(err, refusal) {
			return refusal
		}
	}
	return err
}

// A Class is a list of pupils, and the races that they have had.
type Class struct {
	race.Class

	// Lessons has every race that was opened for it. History lacks those that had no round, or were deleted.
	Lessons []GameID `json:"lessons"`
}

func getClass(tx *bolt.Tx, id race.ClassID) (Class, error) {
	return getOr[Class](tx.Bucket(classesBucket), []byte(id), ErrNoClass)
}

// getIdleClass refuses one whose race is open, since the next save of that would undo a change.
func getIdleClass(tx *bolt.Tx, id race.ClassID) (Class, error) {
	var open race.Opening
	c, err := getClass(tx, id)
	if get(tx.Bucket(raceBucket), openingKey, &open) == nil && slices.Contains(c.Lessons, raceID(open.ID)) {
		return c, ErrClassRacing
	}
	return c, err
}

func putClass(tx *bolt.Tx, c Class) error { return put(tx.Bucket(classesBucket), []byte(c.ID), c) }

func (c *Class) addLessons(lessons ...GameID) {
	for _, id := range lessons {
		if !slices.Contains(c.Lessons, id) {
			c.Lessons = append(c.Lessons, id)
		}
	}
}

// addLesson gives a race to a class, unless there is no such class.
func addLesson(tx *bolt.Tx, id race.ClassID, lesson GameID) error {
	c, err := getClass(tx, id)
	if errors.Is(err, ErrNoClass) {
		return nil
	}
	c.addLessons(lesson)
	if err != nil {
		return err
	}
	return putClass(tx, c)
}

// SaveClass stores a class's name and list. It keeps its lessons, and gains any that are given.
func (p *Profile) SaveClass(list race.Class, lessons ...GameID) error {
	return p.update(func(tx *bolt.Tx) error {
		c, err := getClass(tx, list.ID)
		if err != nil && !errors.Is(err, ErrNoClass) {
			return err
		}
		c.Class = list
		c.addLessons(lessons...)
		return putClass(tx, c)
	})
}

// Classes lists them by name.
func (p *Profile) Classes() (classes []Class, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		classes, err = all[Class](tx.Bucket(classesBucket))
		return err
	})
	slices.SortStableFunc(classes, func(a, b Class) int { return cmp.Compare(a.Name, b.Name) })
	return classes, err
}

// ClassOf returns the one of some classes that had a race, or the zero one.
func ClassOf(classes []Class, lesson GameID) Class {
	if i := slices.IndexFunc(classes, func(c Class) bool { return slices.Contains(c.Lessons, lesson) }); i >= 0 {
		return classes[i]
	}
	return Class{}
}

func lessonsOf(tx *bolt.Tx, c Class) (races []Game, err error) {
	for _, id := range c.Lessons {
		switch g, err := getGame(tx, id); {
		case errors.Is(err, ErrNoGame):
		case err != nil:
			return nil, err
		case g.Race != nil:
			races = append(races, g)
		}
	}
	slices.SortStableFunc(races, func(a, b Game) int { return a.Started.Compare(b.Started) })
	return races, nil
}

// Lessons returns a class with its races, the oldest first.
func (p *Profile) Lessons(id race.ClassID) (c Class, races []Game, err error) {
	err = p.view(func(tx *bolt.Tx) error {
		if c, err = getClass(tx, id); err == nil {
			races, err = lessonsOf(tx, c)
		}
		return err
	})
	return c, races, unblamed(err)
}

// RenamePupil changes a name in a class's list and in all its races. With the name of another pupil the two become
// one, unless they have been in a race together.
func (p *Profile) RenamePupil(id race.ClassID, old, name lobby.Name) error {
	return unblamed(p.update(func(tx *bolt.Tx) error {
		c, err := getIdleClass(tx, id)
		if err != nil {
			return err
		}
		races, err := lessonsOf(tx, c)
		if err != nil {
			return err
		}
		name = c.rename(old, name)
		for _, g := range races {
			if !g.Race.Rename(old, name) {
				return ErrNameTaken
			}
			if err := putRecord(tx, g); err != nil {
				return err
			}
		}
		return putClass(tx, c)
	}))
}

// rename changes the list, and returns the new name as that spells it.
func (c *Class) rename(old, name lobby.Name) lobby.Name {
	looks := seats.LooksOf(name)
	for _, other := range c.Pupils {
		if other != old && looks.Like(seats.LooksOf(other)) {
			c.Pupils = slices.DeleteFunc(c.Pupils, func(pupil lobby.Name) bool { return pupil == old })
			return other
		}
	}
	if i := slices.Index(c.Pupils, old); i >= 0 {
		c.Pupils[i] = name
	}
	return name
}

// DeleteClass deletes a class, and its races from History.
func (p *Profile) DeleteClass(id race.ClassID) error {
	return unblamed(p.update(func(tx *bolt.Tx) error {
		c, err := getIdleClass(tx, id)
		if err != nil {
			return err
		}
		return errors.Join(deleteGames(tx, c.Lessons), tx.Bucket(classesBucket).Delete([]byte(id)))
	}))
}

// mergeClasses takes another file's. One that both have keeps its list, and gains the other's lessons.
func mergeClasses(into, from *bolt.Tx) error {
	classes, err := all[Class](from.Bucket(classesBucket))
	if err != nil {
		return err
	}
	for _, theirs := range classes {
		mine, err := getClass(into, theirs.ID)
		if errors.Is(err, ErrNoClass) {
			mine, err = theirs, nil
		}
		if err != nil {
			return err
		}
		mine.addLessons(theirs.Lessons...)
		if err := putClass(into, mine); err != nil {
			return err
		}
	}
	return nil
}
