package store

import (
	"sync"

	bolt "go.etcd.io/bbolt"
)

// A sharedWrite is a change that waits for a commit which others may share.
type sharedWrite struct {
	change func(*bolt.Tx) error
	err    error
	// leads gets one value: false once err is set, or true if the write is to make the next commit itself.
	leads chan bool
}

// A writeQueue holds the writes that have come while another leads.
type writeQueue struct {
	mu      sync.Mutex
	led     bool
	waiting []*sharedWrite
}

// join queues a write, or has it lead at once if none does.
func (q *writeQueue) join(w *sharedWrite) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.led {
		q.waiting = append(q.waiting, w)
		return
	}
	q.led = true
	w.leads <- true
}

func (q *writeQueue) takeAll() (taken []*sharedWrite) {
	q.mu.Lock()
	defer q.mu.Unlock()
	taken, q.waiting = q.waiting, nil
	return taken
}

// passLead gives the lead to the write that has waited longest, if any has.
func (q *writeQueue) passLead() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.led = len(q.waiting) > 0; q.led {
		q.waiting[0].leads <- true
		q.waiting = q.waiting[1:]
	}
}

// updateTogether is update for a change that is safe to run again. Those that wait for the disk
// share the next commit, in the order in which they came, and one that comes alone waits for nothing.
func (p *Profile) updateTogether(change func(*bolt.Tx) error) error {
	w := &sharedWrite{change: change, leads: make(chan bool, 1)}
	p.queue.join(w)
	if <-w.leads {
		group := p.commitWaiting(w)
		p.queue.passLead()
		for _, follower := range group[1:] {
			follower.leads <- false
		}
	}
	return w.err
}

// commitWaiting makes a write, and all that wait by the time that it has the file. It sets the error of each.
func (p *Profile) commitWaiting(first *sharedWrite) (group []*sharedWrite) {
	group = []*sharedWrite{first}
	err := p.update(func(tx *bolt.Tx) error {
		group = append(group, p.queue.takeAll()...)
		for _, w := range group {
			if err := w.change(tx); err != nil {
				return err
			}
		}
		return nil
	})
	first.err = err
	if err != nil && len(group) > 1 {
		// The fault may be one write's alone, and a full disk may still have room for some.
		for _, w := range group {
			w.err = p.update(w.change)
		}
	}
	return group
}
