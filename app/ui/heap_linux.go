//go:build cgo

package ui

/*
#include <malloc.h>

static void keep_heap(int bytes) {
#ifdef M_TRIM_THRESHOLD // glibc's
	mallopt(M_TRIM_THRESHOLD, bytes);
#endif
}

static void trim_heap(void) {
#ifdef M_TRIM_THRESHOLD
	malloc_trim(0);
#endif
}
*/
import "C"

// keepHeap stops the C library from handing a frame's memory back to the system. With no
// graphics card, Mesa takes megabytes for each frame and frees them after it, and faulting
// those pages in again took half of the UI thread's time.
func keepHeap() { C.keep_heap(32 << 20) }

// trimHeap hands back what is free, such as all that Mesa has used to compile a shader. The next frame takes its share again.
func trimHeap() { C.trim_heap() }
