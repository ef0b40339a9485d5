/* Part of driver.c: writes source, step and target of each edge. States are numbered as they are found, from
 * 0, and a failing step has the target -1. The numbers live in pan's own table, so they are exact.
 * Needs -DNOCOMP, for whole states in that table, and no -DSAFETY, for the field D and `ostate`.
 */
#include <stdint.h>

static FILE *edge_file;
static long edge_count, state_count = 1;

static void put_edge(int32_t source, int32_t step, int32_t target)
{
    static int32_t buffer[3 * 4096];
    int32_t *edge = buffer + 3 * (edge_count % 4096);
    size_t full = edge - buffer;
    if (step >= 0) {
        edge[0] = source, edge[1] = step, edge[2] = target;
        if (++edge_count % 4096) return;
        if (edge_count > MOST_EDGES) fatal("out of memory");
        full += 3;
    }
    if (fwrite(buffer, sizeof *buffer, full, edge_file) != full || fflush(edge_file))
        fatal("the state graph could not be written; free some space in the temporary folder");
}

static void on_state(uchar *state, int size)
{
    static int last_was_new = 1;
    Trail *frame = trpt;
    H_el *stored;
    int step;
    if (last_was_new) Lstate->D = state_count - 1; /* pan has stored it since */
    last_was_new = 0;
    pans_hasher(state, size);
    while (frame[-1].tau & 8) frame--; /* to the start of an atomic sequence */
    if ((step = step_of(frame->o_t)) < 0) return;
#ifdef CAN_FAIL
    if (!now.running) {
        put_edge(frame[-1].ostate->D, step, -1);
        return;
    }
#endif
    for (stored = H_tab[K1 & mask]; stored && memcmp(&stored->state, state, size);) stored = stored->nxt;
    last_was_new = !stored;
    put_edge(frame[-1].ostate->D, step, stored ? stored->D : state_count++);
}

static void end_edges(void)
{
    if (!done) return;
    put_edge(0, -1, 0);
    printf("edges %ld\n", edge_count);
}

static void start_edges(void)
{
    if (!(edge_file = fopen(EDGES, "wb"))) fatal("the state graph could not be written");
    hasher = on_state;
    atexit(end_edges);
}
