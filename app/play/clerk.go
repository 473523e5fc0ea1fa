package play

import "sync"

// maxChores is how much work may wait for a slow disk, before try drops what it is given.
const maxChores = 4096

// A clerk does work that nobody waits for, a chore at a time and in order. The arena's does the ladder's
// work on the profile, so no link waits for that, and a duel's save finds at most one of its writes ahead.
type clerk struct {
	mu      sync.Mutex
	chores  []func()
	working bool
	closed  bool
	idle    sync.WaitGroup
}

// try is do for a chore that a peer can bring at will, and that the next meeting makes up for.
func (c *clerk) try(chore func()) {
	c.mu.Lock()
	full := len(c.chores) >= maxChores
	c.mu.Unlock()
	if !full {
		c.do(chore)
	}
}

// do queues a chore. It never waits.
func (c *clerk) do(chore func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	c.chores = append(c.chores, chore)
	if !c.working {
		c.working = true
		c.idle.Go(func() {
			for chore := c.next(); chore != nil; chore = c.next() {
				chore()
			}
		})
	}
}

func (c *clerk) next() (chore func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.chores) == 0 {
		c.chores, c.working = nil, false
		return nil
	}
	chore, c.chores = c.chores[0], c.chores[1:]
	return chore
}

// wait returns once the chores that it has now are done. It must not be closed.
func (c *clerk) wait() {
	done := make(chan struct{})
	c.do(func() { close(done) })
	<-done
}

// close returns once the chores are done, and takes no more.
func (c *clerk) close() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.idle.Wait()
}
