//go:build cgo

package ui

/*
#include <malloc.h>

static void keep_heap(int bytes) {
#ifdef M_TRIM_THRESHOLD // glibc's
	mallopt(M_TRIM_THRESHOLD, bytes);
#endif
}
*/
import "C"

// keepHeap stops the C library from handing a frame's memory back to the system. With no
// graphics card, Mesa takes megabytes for each frame and frees them after it, and faulting
// those pages in again took half of the UI thread's time.
func keepHeap() { C.keep_heap(32 << 20) }
