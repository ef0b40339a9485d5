/* Part of driver.c: writes source, step and target of each edge to the file EDGES. States are numbered as
 * they are found, from 0, and a failing step has the target -1. The numbers live in pan's own table, so they
 * are exact. Needs -DNOCOMP, for whole states in that table, and no -DSAFETY, for `D` and `ostate`.
 * The numbers below ATOMS stand for conditions. The file TRUTHS gets a row of bits for each state, which says
 * which of them the program printed there.
 *
 * pan also stores states and takes transitions that are no part of the system's graph: before the first step,
 * after the last or a failing one, and where it tests a condition. They are counted, so that the reader can
 * hold the graph against pan's own totals.
 *
 *   edges N S T          the search is complete; the file holds N edges, and leaves out S states and T transitions
 *   dropped room|disk    there are more than MOST_EDGES, or the file cannot be written; the search goes on
 */
#include <stdint.h>

#define BUFFERED 4096

static FILE *edge_file;
static int32_t edge_buffer[BUFFERED][3];
static long edge_count, state_count = 1;
static long other_states, other_transitions;
static long owed_number; /* for the state that pan has stored since the last look, or -1 */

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

static long number_at(Trail *frame)
{
    if (owed_number >= 0) Lstate->D = owed_number;
    owed_number = -1;
    return frame->ostate->D;
}

static void on_state(uchar *state, int size)
{
    Trail *frame = trpt;
    H_el *stored;
    long source;
    int step;
    hash_and_sample(state, size);
    for (step = step_of(frame->o_t); frame[-1].tau & 8;) /* to the start of an atomic sequence */
        if (step_of((--frame)->o_t) >= 0) step = step_of(frame->o_t);
    source = number_at(frame - 1);
    for (stored = H_tab[K1 & mask]; stored && memcmp(&stored->state, state, size);) stored = stored->nxt;
    other_transitions += step < 0;
#ifdef CAN_FAIL
    if (!now.running) {
        other_states += !stored;
        if (step >= 0) put_edge(source, step, -1);
        return;
    }
#endif
    other_states += !stored && step < 0;
    if (!stored) owed_number = step < 0 ? source : state_count++; /* only a step changes the system's state */
    if (step >= 0) put_edge(source, step, stored ? stored->D : owed_number);
}

#if ATOMS
#define ROW ((ATOMS + 7) / 8)

static uchar *truths;

static void make_rows(void)
{
    static size_t rows;
    size_t more = 2 * state_count;
    if (rows >= state_count) return;
    if (!(truths = realloc(truths, more * ROW))) fatal("out of memory");
    memset(truths + rows * ROW, 0, (more - rows) * ROW);
    rows = more;
}

static void note_truth(int atom)
{
    if (!edge_file) return;
    make_rows();
    truths[number_at(trpt) * ROW + atom / 8] |= 1 << atom % 8;
}

static void write_truths(void)
{
    FILE *file = fopen(TRUTHS, "wb");
    make_rows();
    if (!file || fwrite(truths, ROW, state_count, file) != state_count || fclose(file)) drop_edges("disk");
}
#endif

static void end_edges(void)
{
#if ATOMS
    if (done && edge_file) write_truths();
#endif
    if (done && edge_file) write_edges(edge_count % BUFFERED);
    if (done && edge_file) printf("edges %ld %ld %ld\n", edge_count, other_states, other_transitions);
}

static void start_edges(void)
{
    hasher = on_state;
    atexit(end_edges);
    if (!(edge_file = fopen(EDGES, "wb"))) drop_edges("disk");
}
