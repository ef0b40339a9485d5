/* SPIN's verifier, reporting on standard output while it searches. It only watches: the search is pan's.
 *
 *   found N            the program printed N for the first time
 *   found N: 3 0 7     the same, with the steps that lead there, by their places in the program
 *   cycle 3 0 | 7 2    an acceptance cycle: the steps before it, and those in it
 *
 * Compile with -DPRINTF and -DPROV='"driver.c"', which makes pan include this file again as it starts.
 *   STEPS      how many options are steps
 *   GROUPS     how many groups they are in, if the program takes turns
 *   REPORTS    how many numbers the program can print; the first TRACED need their steps
 *   MEGABYTES  the memory limit
 *   SAMPLES    a file for a sample of the states
 *   EDGES      see edges.c
 * With never claims, the last argument is the number of the one to follow.
 */
#ifdef DRIVER
start();
#else
#define DRIVER

#include <stdarg.h>
#include <stdio.h>

#include "memory.c"

static FILE *diverted;

static void print(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vfprintf(diverted ? diverted : stdout, format, values);
    va_end(values);
}

static void start(void), report(int number), note_truth(int atom);
#undef vprintf
#define vprintf(format, arguments) report(va_arg(arguments, int))
#undef printf
#define printf print
#define malloc allocate
#define main pans_main
#include "pan.c"
#undef main

static void fatal(const char *message)
{
    printf("pan: error: %s\n", message);
    exit(1);
}

static int places[sizeof t_id_lkup / sizeof *t_id_lkup];

static int numbered;

static void number_options(Trans *option)
{
    for (; option && numbered < STEPS; option = option->nxt) places[option->t_id] = ++numbered;
}

/* Where pan keeps the options of a process's loop, which is labelled `end`. */
static Trans **loop_of(int process)
{
    int type = ((P0 *)pptr(process))->_t, state = 0;
    while (!stopstate[type][state]) state++;
    return &trans[type][state];
}

static void number_steps(void)
{
    int count;
#ifdef GROUPS /* The loop has an option for each group, which leads to the group's steps. */
    Trans *group = *loop_of(0);
    for (count = 0; count < GROUPS; count++, group = group->nxt) number_options(trans[0][group->st]);
#else /* The steps are the first options of the processes. */
    for (count = BASE; count < now._nr_pr; count++) number_options(*loop_of(count));
#endif
    if (numbered < STEPS) fatal("the program has fewer options than steps");
}

/* The place of a transition among the steps, or -1. */
static int step_of(Trans *transition)
{
    return transition ? places[transition->t_id] - 1 : -1;
}

static void print_step(Trail *frame)
{
    if (step_of(frame->o_t) >= 0) printf(" %d", step_of(frame->o_t));
}

#ifdef BFS
static void print_path(Trail *frame)
{
    if (frame->ostate && (Trail *)frame->ostate != frame) print_path((Trail *)frame->ostate);
    print_step(frame);
}

static void print_run(void)
{
    print_path(trpt);
    print_step(ntrpt);
}
#else
static void print_frames(long first, long last)
{
    while (first <= last) print_step(&trail[first++]);
}

static void print_run(void)
{
    print_frames(1, depth + 1); /* the last is the transition under way */
}
#endif

static int is_watching; /* pan has handed us a state, and its Printf has reached `report` */

static void report(int number)
{
    static char seen[REPORTS + 1];
    if (number < 0) {
        is_watching = 1;
        return;
    }
#if ATOMS
    if (number < ATOMS) {
        note_truth(number);
        return;
    }
#endif
    if (seen[number]) return;
    seen[number] = 1;
    printf("found %d", number);
    if (number < TRACED) {
        printf(":");
        print_run();
    }
    printf("\n");
}

/* Assertions are switched off, so any error but a cycle is a fault of the search and not of the design. */
static void on_error(char *message)
{
#ifdef VERI
    if (!strcmp(message, "acceptance cycle")) {
        printf("cycle");
        print_frames(1, depthfound);
        printf(" |");
        print_frames(depthfound + 1, depth);
        printf("\n");
        exit(0);
    }
#endif
    fatal(message);
}

static int chosen_claim;

static void on_first_state(void)
{
    number_steps();
    Printf("found %d\n", -1);
#ifdef VERI
    if (!(formula = chosen_claim)) fatal("no claim is chosen");
#endif
}

#ifdef BITSTATE
#include "swarm.c"
#else
static void (*pans_hasher)(uchar *, int);

/* pan calls `hasher` with each state that it reaches, just before it looks the state up and stores it. */
static void hash_and_sample(uchar *state, int size)
{
    static long long count, next = 20000;
    static FILE *samples;
    pans_hasher(state, size);
    if (++count < next) return;
    next += 997 + count / 64;
    if (!samples) samples = fopen(SAMPLES, "w");
    if (!(diverted = samples)) return;
    c_globals();
    fflush(samples);
    diverted = NULL;
}

#ifdef EDGES
#include "edges.c"
#endif

static void on_first_hash(uchar *state, int size)
{
    on_first_state();
    hasher = hash_and_sample;
    hasher(state, size);
#ifdef EDGES
    start_edges();
#endif
}

static void start_exhaustive(void)
{
    pans_hasher = hasher;
    hasher = on_first_hash;
#ifdef BFS
    maxdepth = 10000; /* print_path recurses this deep */
#else
    /* A stack as large as the memory limit. Unlike pan's own it is not cleared, so only its used part costs. */
    maxdepth = (long)MEGABYTES * 1048576 / sizeof(Trail);
    while (!(trail = (Trail *)reserve((maxdepth + 3) * sizeof(Trail), HUGE_PAGE)))
        if (!(maxdepth /= 2)) fatal("out of memory");
    trpt = ++trail;
#endif
}
#endif

static void start(void)
{
    setvbuf(stdout, NULL, _IOLBF, 1 << 16);
    uerror = Uerror = on_error;
#ifdef BITSTATE
    start_swarm();
#else
    start_exhaustive();
#endif
}

/* Another version of pan might compile and yet bypass our hooks. It would then seem to have found nothing. */
static void confirm_hooks(void)
{
    if (!is_watching) printf("pan: error: this version of pan does not report to hanrei; install SPIN 6.5\n");
}

int main(int count, char **arguments)
{
    atexit(confirm_hooks);
#ifdef VERI
    chosen_claim = atoi(arguments[--count]);
    arguments[count] = NULL;
#endif
    return pans_main(count, arguments);
}
#endif
