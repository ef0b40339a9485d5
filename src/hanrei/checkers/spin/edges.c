/* Part of driver.c: writes source, step and target of each edge to the file EDGES. States are numbered as
 * they are found, from 0, and a failing step has the target -1. The numbers live in pan's own table, so they
 * are exact. Needs -DNOCOMP, for whole states in that table, and no -DSAFETY, for `D` and `ostate`.
 *
 *   edges N              the search is complete, and the file holds its N edges
 *   dropped room|disk    there are more than MOST_EDGES, or the file cannot be written; the search goes on
 */
#include <stdint.h>

#define BUFFERED 4096

static FILE *edge_file;
static int32_t edge_buffer[BUFFERED][3];
static long edge_count, state_count = 1;

static void drop_edges(const char *cause)
{
    printf("dropped %s\n", cause);
    hasher = hash_and_sample;
    if (edge_file) fclose(edge_file);
    edge_file = NULL;
    unlink(EDGES);
}

static void write_edges(size_t count)
{
    if (edge_count > MOST_EDGES)
        drop_edges("room");
    else if (fwrite(edge_buffer, sizeof *edge_buffer, count, edge_file) != count || fflush(edge_file))
        drop_edges("disk");
}

static void put_edge(int32_t source, int32_t step, int32_t target)
{
    int32_t *edge = edge_buffer[edge_count % BUFFERED];
    edge[0] = source, edge[1] = step, edge[2] = target;
    if (++edge_count % BUFFERED == 0) write_edges(BUFFERED);
}

static void on_state(uchar *state, int size)
{
    static int last_was_new = 1;
    Trail *frame = trpt;
    H_el *stored;
    int step;
    if (last_was_new) Lstate->D = state_count - 1; /* pan has stored it since */
    last_was_new = 0;
    hash_and_sample(state, size);
    for (step = step_of(frame->o_t); frame[-1].tau & 8;) /* to the start of an atomic sequence */
        if (step_of((--frame)->o_t) >= 0) step = step_of(frame->o_t);
    if (step < 0) {
        last_was_new = !edge_count; /* what comes before the first step is all state 0 */
        return;
    }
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
    if (done && edge_file) write_edges(edge_count % BUFFERED);
    if (done && edge_file) printf("edges %ld\n", edge_count);
}

static void start_edges(void)
{
    hasher = on_state;
    atexit(end_edges);
    if (!(edge_file = fopen(EDGES, "wb"))) drop_edges("disk");
}
