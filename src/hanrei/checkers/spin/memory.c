/* Part of driver.c: pan's memory. Looking a state up costs mostly the processor's address translation, so
 * all but the first few megabytes come in huge pages, where the system has them. pan frees nothing.
 */
#include <stdint.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#define HUGE_PAGE ((size_t)2 << 20)
#define REGION (16 * HUGE_PAGE)

/* Zeroed, and costing only as far as it is used. */
static char *reserve(size_t size, size_t in_small_pages)
{
    char *start = calloc(size + 2 * HUGE_PAGE, 1);
    if (!start) return NULL;
    start += -(uintptr_t)start % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    if (size > in_small_pages) madvise(start + in_small_pages, size - in_small_pages, MADV_HUGEPAGE);
#endif
    return start;
}

static void *allocate(size_t size)
{
    static char *next;
    static size_t room;
    size += -size % 16;
    if (size >= HUGE_PAGE) return reserve(size, 0);
    if (size > room) {
        char *region = reserve(REGION, next ? 0 : HUGE_PAGE);
        if (!region) return NULL;
        next = region, room = REGION;
    }
    next += size, room -= size;
    return next - size;
}
