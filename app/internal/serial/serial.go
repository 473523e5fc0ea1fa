// Package serial does work that nobody waits for, a job at a time and in order.
package serial

import "sync"

// maxWaiting is how many jobs may wait for a slow disk, before Try drops what it is given.
const maxWaiting = 4096

// A Queue has a goroutine only while it has jobs. Its zero value is ready for use.
type Queue struct {
	mu      sync.Mutex
	jobs    []func()
	working bool
	closed  bool
	idle    sync.WaitGroup
}

// Do adds a job, and never waits. A closed queue drops it.
func (q *Queue) Do(job func()) { q.add(job) }

// Try adds a job unless too many are waiting. Use it for one that a peer can bring at will.
func (q *Queue) Try(job func()) {
	q.mu.Lock()
	full := len(q.jobs) >= maxWaiting
	q.mu.Unlock()
	if !full {
		q.add(job)
	}
}

func (q *Queue) add(job func()) (added bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return false
	}
	q.jobs = append(q.jobs, job)
	if !q.working {
		q.working = true
		q.idle.Go(func() {
			for job := q.next(); job != nil; job = q.next() {
				job()
			}
		})
	}
	return true
}

func (q *Queue) next() (job func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) == 0 {
		q.jobs, q.working = nil, false
		return nil
	}
	job, q.jobs = q.jobs[0], q.jobs[1:]
	return job
}

// Flush returns once the jobs that the queue has now are done.
func (q *Queue) Flush() {
	done := make(chan struct{})
	if q.add(func() { close(done) }) {
		<-done
	}
}

// Close returns once every job is done, and takes no more.
func (q *Queue) Close() {
	q.mu.Lock()
	q.closed = true
	q.mu.Unlock()
	q.idle.Wait()
}
