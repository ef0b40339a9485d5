/* Part of driver.c: makes each bit-state search of a swarm try the steps in another order, drawn from its
 * hash seed (-h). The seed also says for how many states an order is kept. One that is kept long starves
 * some objects, and one that changes often wanders. pan's own -DT_RAND leaves a loop with an `else` alone.
 */
#define ORDERS 64

static Trans **loops[MAXPROC], *orders[MAXPROC][ORDERS];
static const int periods[] = {30, 1 << 30, 300, 1, 3000, 5};
static int loop_count, period;
static int (*pans_store)(char *, int);

/* A copy of the options in a random order, but for an `else`, which stays last. */
static Trans *shuffled(Trans *options)
{
    Trans *option, *copies, other;
    int count = 0, place;
    for (option = options; option; option = option->nxt) count++;
    if (!count) return NULL;
    copies = (Trans *)emalloc(count * sizeof(Trans));
    for (option = options, place = 0; option; option = option->nxt, place++) {
        int swap = strcmp(option->tp, "else") ? rand() % (place + 1) : place;
        other = *option, copies[place] = copies[swap], copies[swap] = other;
    }
    for (place = 0; place < count; place++) copies[place].nxt = place + 1 < count ? &copies[place + 1] : NULL;
    return copies;
}

static int wander(char *state, int size)
{
    static int kept;
    if (kept++ % period == 0) {
        int loop, order = rand() % ORDERS;
        for (loop = 0; loop < loop_count; loop++) *loops[loop] = orders[loop][order];
    }
    return pans_store(state, size);
}

static int on_first_bits(char *state, int size)
{
    int process, order;
    on_first_state();
    srand(HASH_NR + 1);
    for (process = BASE; process < now._nr_pr; process++, loop_count++) {
        loops[loop_count] = loop_of(process);
        for (order = 0; order < ORDERS; order++) orders[loop_count][order] = shuffled(*loops[loop_count]);
    }
    period = periods[HASH_NR % (sizeof periods / sizeof *periods)];
    b_store = wander;
    return wander(state, size);
}

static void start_swarm(void)
{
    pans_store = b_store;
    b_store = on_first_bits;
}
